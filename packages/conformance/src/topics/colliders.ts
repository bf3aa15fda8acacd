import { Shapes } from '@anyphys/core';
import { ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectVector } from '../support/expect.js';
import { FRICTION, ROTATION } from '../support/needs.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const colliders = topic('colliders', [
  check("a body's material and filter are the defaults of its colliders", FRICTION, async ({ createScene }) => {
    const scene = await createScene();
    const own = { shape: CUBE, friction: 0.9, group: 2, sensor: false };
    const body = scene.createBody({ friction: 0.1, group: -1, sensor: true, colliders: [{ shape: CUBE }, own] });
    expectEqual(
      body.colliders.map((collider) => [collider.friction, collider.getFilter().group, collider.sensor]),
      [
        [0.1, -1, true],
        [0.9, 2, false],
      ],
    );
  }),

  check('a collider sits at its offset, and follows setLocalPose', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const body = scene.createBody({ colliders: [{ shape: CUBE, offset: [0, -2] }], position: [0, 3] });
    runFor(scene, 1.5);
    expectNear(body.getPosition().y, 2.5, tolerance.rest, 'y');
    body.colliders[0].setLocalPose({ position: [0, -1] });
    expectVector(body.colliders[0].getLocalPose().position, [0, -1, 0], tolerance.rounding, 'the local position');
    runFor(scene, 1.5);
    expectNear(body.getPosition().y, 1.5, tolerance.rest, 'y after the move');
  }),

  check('a collider can be turned on its body', ROTATION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const plank = { shape: Shapes.box(0.5, 3, 1), rotation: Math.PI / 2 };
    const body = scene.createBody({ colliders: [plank], position: [0, 0.5] });
    runFor(scene, 1.5);
    expectNear(body.getPosition().y, 0.25, tolerance.rest, 'y');
    expectNear(body.getAngle(), 0, tolerance.direction, 'the angle');
  }),

  check('colliders can be added and disposed while the body runs', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const body = scene.createBody({ shape: CUBE, position: [0, 2] });
    scene.step();
    const leg = body.addCollider({ shape: CUBE, offset: [0, -1] });
    runFor(scene, 1.5);
    expectNear(body.getPosition().y, 1.5, tolerance.rest, 'y on its leg');
    expectNear(body.mass, 2, tolerance.mass, 'the mass with its leg');
    leg.dispose();
    runFor(scene, 1.5);
    expectNear(body.getPosition().y, 0.5, tolerance.rest, 'y without it');
    expectEqual([body.colliders.length, body.mass, leg.disposed], [1, 1, true]);
  }),

  check('a body that loses its last collider falls on, and can get another', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const body = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    runFor(scene, 0.2);
    body.colliders[0].dispose();
    runFor(scene, 1);
    expectNear(body.getLinearVelocity().y, -G, tolerance.velocity, 'vy');
    body.addCollider({ shape: cube(2) });
    body.setPosition([0, 1.5]);
    body.setLinearVelocity(ZERO);
    runFor(scene, 1.5);
    expectNear(body.getPosition().y, 1, tolerance.rest, 'y');
  }),

  check('setShape changes size, mass and bounds, and leaves other users of the shape alone', async (context) => {
    const scene = await context.sceneWithFloor();
    const [changed, same] = [0, 5].map((x) => scene.createBody({ shape: CUBE, position: [x, 0.5] }));
    runFor(scene, 0.2);
    changed.colliders[0].setShape(cube(0.5));
    const { min, max } = changed.getAabb();
    expectNear(max.x - min.x, 0.5, tolerance.ray, 'the width');
    expectNear(changed.mass, 0.5 ** context.dimensions, tolerance.mass, 'the mass');
    runFor(scene, 1);
    expectNear(changed.getPosition().y, 0.25, tolerance.rest, 'y');
    expectNear(same.getPosition().y, 0.5, tolerance.rest, "the other's y");
  }),

  check('a collider can change between solid and sensor', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const table = scene.createBody({ type: 'static', shape: CUBE, position: [0, 2], sensor: true });
    const box = scene.createBody({ shape: CUBE, position: [0, 3.5] });
    table.colliders[0].sensor = false;
    runFor(scene, 1.5);
    expectNear(box.getPosition().y, 3, tolerance.rest, 'y on the solid');
    table.colliders[0].sensor = true;
    runFor(scene, 2);
    expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y below the sensor');
  }),

  check("a body's bounds can leave out its sensors", async ({ createScene }) => {
    const scene = await createScene();
    const body = scene.createBody({ position: [3, 0], colliders: [{ shape: CUBE }, { shape: cube(4), sensor: true }] });
    expectNear(body.getAabb().max.x, 5, tolerance.rounding, 'the edge with sensors');
    expectNear(body.getAabb({ sensors: false }).max.x, 3.5, tolerance.rounding, 'the edge without');
    expectNear(body.colliders[0].getAabb().min.x, 2.5, tolerance.rounding, "the solid's edge");
  }),
]);
