import { Shapes } from '@anyphys/core';
import { angleBetween, length, fromAxisAngle as turn, X, Y, Z } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectEqual, expectError, expectNear, expectVector } from '../support/expect.js';
import { all, CAPSULES, IN_2D, ROTATION, SPHERES } from '../support/needs.js';
import { collect } from '../support/recording.js';
import { BALL, CUBE, SOLIDS, SURFACES } from '../support/shapes.js';
import { runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const planar = topic('planar', [
  check("every input's z is ignored", IN_2D, async ({ createScene }) => {
    const scene = await createScene({ gravity: [0, -1, 5] });
    const box = scene.createBody({ shape: CUBE, position: [1, 2, 3], linearVelocity: [1, 0, 4] });
    box.applyImpulse([0, 0, 9]);
    runFor(scene, 0.5, () => box.applyForce([0, 0, 9]));
    expectEqual([scene.getGravity().z, box.getPosition().z, box.getLinearVelocity().z], [0, 0, 0], 'z');
    expectVector(box.getLinearVelocity(), [1, -0.5, 0], tolerance.velocity, 'the velocity');
  }),

  check('tilt is ignored', all(IN_2D, ROTATION), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, rotation: turn(X, 0.7), angularVelocity: [3, 4, 1] });
    box.applyImpulse(X, [0, 0, 5]);
    runFor(scene, 1, () => box.applyTorque([5, 5, 0]));
    expectVector(box.getAngularVelocity(), Z, tolerance.rounding, 'the spin');
    expectNear(angleBetween(box.getRotation(), turn(Z, 1)), 0, tolerance.direction, 'the tilt');
  }),

  check('shapes meet whatever their depth and z', IN_2D, async ({ createScene }) => {
    const scene = await createScene();
    scene.createBody({ type: 'static', colliders: [{ shape: Shapes.box(4, 1, 0.01), offset: [0, 0, 50] }] });
    const box = scene.createBody({ shape: Shapes.box(1, 1, 30), position: [0, 1.5, -50] });
    runFor(scene, 1);
    expectNear(box.mass, 1, tolerance.mass, 'the mass');
    expectVector(box.getPosition(), Y, tolerance.rest, 'the position');
    expectEqual(scene.queries.castRay({ origin: [0, 5, 99], direction: [0, -1, 7] })?.body, box, "a ray's hit");
  }),

  check('a tumbling pile stays in the plane', all(IN_2D, ROTATION, SPHERES, CAPSULES), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const contacts = collect(scene, 'contactEnter');
    const kinds = [CUBE, BALL, Shapes.capsule(0.3, 1)];
    for (let i = 0; i < 18; i++)
      scene.createBody({ shape: kinds[i % 3], position: [Math.sin(i), 1 + 1.2 * i], rotation: i });
    runFor(scene, 4);
    for (const body of scene.bodies.slice(1)) {
      const [rotation, spin] = [body.getRotation(), body.getAngularVelocity()];
      const outOfPlane = [body.getPosition().z, body.getLinearVelocity().z, rotation.x, rotation.y, spin.x, spin.y];
      expectEqual(outOfPlane, [0, 0, 0, 0, 0, 0], 'what is out of the plane');
      expectAbove(body.getPosition().y, 0.25, 'y');
    }
    expectAbove(contacts.length, 17, 'the number of contacts');
    for (const { point, normal } of contacts) {
      expectEqual([point.z, normal.z], [0, 0], "a contact's z");
      expectNear(length(normal), 1, tolerance.rounding, "a normal's length");
    }
  }),

  check('a small body made inside a large one is pushed out sideways', IN_2D, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    scene.createBody({ type: 'static', shape: Shapes.box(4, 4, 0.1) });
    const box = scene.createBody({ shape: Shapes.box(0.5, 0.5, 0.1), position: [1, 0] });
    runFor(scene, 3);
    expectAbove(box.getPosition().x, 2.2);
  }),

  check('two capsules made crossing come apart', all(IN_2D, CAPSULES, ROTATION), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const shape = Shapes.capsule(0.25, 1);
    const first = scene.createBody({ shape });
    const second = scene.createBody({ shape, position: [0.2, 0.3], rotation: Math.PI / 2 });
    runFor(scene, 3);
    expectAbove(scene.queries.nearest(first, second)?.distance ?? NaN, -tolerance.rest.absolute, 'the gap');
  }),

  check('a getter adds no z to a point that has none', IN_2D, async ({ createScene }) => {
    const scene = await createScene();
    expectEqual(scene.createBody({ position: [1, 2] }).getPosition({ x: 0, y: 0 }), { x: 1, y: 2 });
  }),

  check('shapes and joints of the other dimension are unsupported', async ({ createScene, dimensions }) => {
    const scene = await createScene();
    for (const { shape, needs } of [...SOLIDS, ...SURFACES]) {
      if ((needs.dimensions ?? dimensions) === dimensions) continue;
      expectError('unsupported', () => scene.createBody({ type: 'static', shape }));
    }
    expectEqual(scene.bodies, [], 'the bodies');
    if (dimensions === 3) return;
    const bodyB = scene.createBody({ shape: CUBE });
    expectError('unsupported', () => scene.createJoint({ type: 'ball', bodyB }));
    expectError('unsupported', () => scene.createJoint({ type: 'sixDof', bodyB, axes: {} }));
  }),
]);
