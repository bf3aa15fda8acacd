import { addToScene, debugLines, loadScene, type SceneFile, saveScene } from '@anyphys/core';
import { X, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectBelow, expectEqual, expectError, expectNear, expectVector } from '../support/expect.js';
import { HINGES } from '../support/needs.js';
import { CUBE, cube } from '../support/shapes.js';
import { runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const files = topic('files', [
  check('a saved scene loads, saves the same, and plays on', async ({ sceneWithFloor, backend, adopt }) => {
    const scene = await sceneWithFloor(
      {},
      { unitsPerMeter: 2, layers: { names: ['ghost'], ignore: [['ghost', 'default']] } },
    );
    scene.createBody({ name: 'crate', shape: cube(2), position: [0, 6], mass: 5 });
    scene.createBody({ name: 'ghost', shape: CUBE, position: [9, 6], layer: 'ghost', linearVelocity: X });
    runFor(scene, 0.25);
    const text = JSON.stringify(saveScene(scene));
    const loaded = adopt(await loadScene(backend, text));
    expectEqual(JSON.stringify(saveScene(loaded)), text, 'the second save');
    for (const each of [scene, loaded]) runFor(each, 1.5);
    for (const [i, body] of scene.bodies.entries()) {
      expectVector(loaded.bodies[i].getPosition(), body.getPosition(), tolerance.rest, `the position of ${body.name}`);
    }
  }),

  check('a file with joints comes back with its limits and motors', HINGES, async ({ createScene, backend, adopt }) => {
    const scene = await createScene();
    const [limited, driven] = [0, 5].map((y) => scene.createBody({ shape: CUBE, position: [1, y] }));
    scene.createJoint({ type: 'hinge', bodyB: limited, anchor: ZERO, limits: { min: -0.5, max: 0.5 } });
    scene.createJoint({ type: 'hinge', bodyB: driven, motor: { velocity: 1, maxForce: Infinity } });
    runFor(scene, 0.25);
    const loaded = adopt(await loadScene(backend, JSON.stringify(saveScene(scene))));
    runFor(loaded, 2);
    expectNear(loaded.joints[0].getValue(), -0.5, tolerance.hingeLimit, 'the limited angle');
    expectNear(loaded.joints[1].getValue(), 2.25, tolerance.velocity, 'the driven angle');
  }),

  check('pair rules survive a save, and wake nothing', async ({ sceneWithFloor, backend, adopt }) => {
    const scene = await sceneWithFloor();
    const [a, b] = [0, 0.2].map((x) => scene.createBody({ shape: CUBE, position: [x, 0.5] }));
    scene.setPairCollides(a, b, false);
    runFor(scene, 3);
    const loaded = adopt(await loadScene(backend, JSON.stringify(saveScene(scene))));
    const copies = loaded.bodies.slice(1);
    loaded.step();
    expectEqual([copies[0].sleeping, copies[1].sleeping], [a.sleeping, b.sleeping], 'whether they sleep');
    for (const body of copies) body.wake();
    runFor(loaded, 1);
    expectNear(copies[1].getPosition().x - copies[0].getPosition().x, 0.2, tolerance.rest, 'the distance between them');
  }),

  check('a body that has fallen further than one can be placed is saved and loaded', async (context) => {
    const { createScene, backend, adopt } = context;
    const scene = await createScene();
    const speed = Math.min(400, 0.9 * backend.capabilities.maxLinearSpeed);
    const body = scene.createBody({ shape: CUBE, position: [0, -9_999_990], linearVelocity: [0, -speed] });
    runFor(scene, 1);
    expectBelow(body.getPosition().y, -1e7, 'y');
    const loaded = adopt(await loadScene(backend, JSON.stringify(saveScene(scene))));
    expectEqual(loaded.bodies[0].getPosition(), body.getPosition(), 'the position');
    expectError('capacity', () => loaded.createBody({ position: body.getPosition() }), 'position');
  }),

  check('addToScene adds everything or nothing', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const fileOf = (...bodies: SceneFile['bodies']): SceneFile => ({ format: 'anyphys-scene', version: 1, bodies });
    expectError(
      'invalid-file',
      () => addToScene(scene, fileOf({ shape: CUBE }, { shape: CUBE, density: -1 })),
      'density',
    );
    expectEqual(scene.bodies.length, 1, 'the number of bodies');
    const { bodies } = addToScene(scene, fileOf({ shape: CUBE, position: [0, 1] }));
    runFor(scene, 1);
    expectNear(bodies[0].getPosition().y, 0.5, tolerance.rest, 'y');
  }),

  check('debug lines outline a body where it is', async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ shape: cube(2), position: [7, 0] });
    runFor(scene, 1);
    const { positions, colors } = debugLines(scene);
    const heights = positions.filter((_, i) => i % 3 === 1);
    expectEqual([positions.length % 6, colors.length / 4], [0, heights.length], 'the lengths of the arrays');
    expectNear(Math.max(...heights), box.getPosition().y + 1, tolerance.rounding, 'the top');
    expectNear(Math.min(...heights), box.getPosition().y - 1, tolerance.rounding, 'the bottom');
  }),
]);
