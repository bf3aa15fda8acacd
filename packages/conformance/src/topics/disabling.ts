import { X } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectVector } from '../support/expect.js';
import { ROTATION } from '../support/needs.js';
import { logPairs } from '../support/recording.js';
import { CUBE } from '../support/shapes.js';
import { G, runFor, runSteps } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const disabling = topic('disabling', [
  check('a disabled body stands still, and keeps its velocity for later', async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ shape: CUBE, linearVelocity: [2, 0] });
    runFor(scene, 0.5);
    box.enabled = false;
    const [position, velocity] = [box.getPosition(), box.getLinearVelocity()];
    runFor(scene, 1);
    expectVector(box.getPosition(), position, tolerance.rounding, 'the position');
    expectVector(box.getLinearVelocity(), velocity, tolerance.rounding, 'the velocity');
    box.enabled = true;
    runFor(scene, 0.5);
    expectVector(box.getLinearVelocity(), [2, -G, 0], tolerance.velocity, 'the velocity once enabled');
  }),

  check('a disabled body takes velocities, impulses and teleports', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, mass: 2, enabled: false });
    box.setLinearVelocity([1, 0]);
    box.applyImpulse([0, 6]);
    box.setPosition([5, 0]);
    runFor(scene, 0.5);
    expectVector(box.getLinearVelocity(), [1, 3, 0], tolerance.mass, 'the velocity');
    box.enabled = true;
    runFor(scene, 1);
    expectVector(box.getPosition(), [6, 3, 0], tolerance.velocity, 'the position');
  }),

  check('a disabled body keeps its spin', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, mass: 6, angularVelocity: 1 });
    box.enabled = false;
    box.applyAngularImpulse(1);
    runFor(scene, 1);
    box.enabled = true;
    runFor(scene, 1);
    expectNear(box.getAngle(), 2, tolerance.velocity);
  }),

  check('a disabled kinematic body waits', async ({ createScene }) => {
    const scene = await createScene();
    const lift = scene.createBody({ type: 'kinematic', shape: CUBE, linearVelocity: X, enabled: false });
    runFor(scene, 1);
    lift.enabled = true;
    runFor(scene, 1);
    expectVector(lift.getPosition(), X, tolerance.rounding);
  }),

  ...(['enabled', 'canCollide'] as const).map((flag) =>
    check(`with ${flag} off, nothing touches or finds a body`, async ({ sceneWithFloor }) => {
      const scene = await sceneWithFloor();
      const table = scene.createBody({ type: 'static', shape: CUBE, position: [0, 2], [flag]: false });
      const box = scene.createBody({ shape: CUBE, position: [0, 3.2] });
      const contacts = logPairs(table, 'contact');
      runFor(scene, 2);
      expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y');
      expectEqual([contacts, scene.queries.overlapPoint([0, 2])], [[], []], 'the contacts and overlaps');
      table[flag] = true;
      expectEqual(scene.queries.overlapPoint([0, 2]), [...table.colliders], 'the overlaps once it is on');
      box.setPosition([0, 3.2]);
      runFor(scene, 1);
      expectNear(box.getPosition().y, 3, tolerance.rest, 'y once it is on');
    }),
  ),

  check('with canCollide off, a body keeps its mass and keeps moving', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, density: 5, position: [0, 0.5] });
    runSteps(scene, 5);
    box.canCollide = false;
    runFor(scene, 1, () => box.applyForce([5, 0]));
    expectVector(box.getLinearVelocity(), [1, -G, 0], tolerance.velocity);
  }),
]);
