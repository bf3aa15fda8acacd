import { type PhysicsSnapshot, saveScene } from '@anyphys/core';
import { X, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { fillArena } from '../support/arena.js';
import { expectEqual, expectError, expectNear, expectVector } from '../support/expect.js';
import { HINGES, SLEEPING } from '../support/needs.js';
import { logEverything, logPairs, motionOf } from '../support/recording.js';
import { expectRefusal } from '../support/refusal.js';
import { CUBE, cube } from '../support/shapes.js';
import { DT, G, runFor, runSteps } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const snapshots = topic('snapshots', [
  check('restore brings back motion, the step count and the checksum, again and again', async (context) => {
    const scene = await context.sceneWithFloor();
    fillArena(scene);
    runFor(scene, 1);
    const snapshot = scene.snapshot();
    const saved = [motionOf(scene), scene.checksum(), 60, 60];
    for (let round = 0; round < 3; round++) {
      runFor(scene, 0.5 * round);
      scene.restore(snapshot);
      expectEqual([motionOf(scene), scene.checksum(), scene.stepCount, snapshot.stepCount], saved, `restore ${round}`);
    }
  }),

  check('a restored scene plays on, and queries see it at once', async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ shape: CUBE, linearVelocity: [3, 0] });
    const snapshot = scene.snapshot();
    runFor(scene, 2);
    scene.restore(snapshot);
    expectEqual(scene.queries.overlapPoint(ZERO), [...box.colliders], 'the overlaps');
    expectEqual(scene.movedBodies, [box], 'movedBodies');
    expectVector(box.getRenderPosition(), ZERO, tolerance.rounding, 'the drawn position');
    runFor(scene, 1);
    expectVector(box.getPosition(), [3, -G / 2, 0], tolerance.fall, 'the position');
  }),

  check('bodies disposed since come back with their listeners, and those made since go', async (context) => {
    const scene = await context.sceneWithFloor();
    const old = scene.createBody({ shape: CUBE, position: [0, 2] });
    const log = logPairs(old, 'contact');
    const snapshot = scene.snapshot();
    old.dispose();
    const young = scene.createBody({ shape: cube(2), position: [0, 1] });
    scene.step();
    expectEqual({ ...scene.restore(snapshot) }, { revived: [old], disposed: [young] }, 'the result');
    expectEqual([old.disposed, young.disposed, scene.bodies.length], [false, true, 2], 'who is disposed');
    expectError('disposed', () => young.getPosition());
    expectEqual(scene.createBody({ position: [9, 9] }).id, young.id, 'the next id');
    runFor(scene, 1.5);
    expectNear(old.getPosition().y, 0.5, tolerance.rest, 'y');
    expectEqual(log, ['enter'], 'the events');
  }),

  check('properties, colliders, layers, pairs and gravity come back, but not userData', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, { layers: { names: ['crates'] } });
    const box = scene.createBody({ shape: CUBE, position: [0, 2], layer: 'crates' });
    const [saved, snapshot, [collider]] = [JSON.stringify(saveScene(scene)), scene.snapshot(), box.colliders];
    const added = box.addCollider({ shape: cube(3) });
    collider.setShape(cube(2));
    collider.dispose();
    Object.assign(box, { mass: 9, gravityScale: 0, linearDamping: 5, type: 'kinematic', userData: 'later' });
    scene.bodies[0].enabled = false;
    scene.layers.setCollides('crates', 'default', false);
    scene.setPairCollides(scene.bodies[0], box, false);
    scene.setGravity([5, 5]);
    runSteps(scene, 3);
    scene.restore(snapshot);
    expectEqual([box.colliders, added.disposed, box.userData], [[collider], true, 'later']);
    box.userData = undefined;
    expectEqual(JSON.stringify(saveScene(scene)), saved, 'the scene');
    runFor(scene, 1.5);
    expectVector(box.getPosition(), [0, 0.5, 0], tolerance.rest, 'the position');
  }),

  check("pending forces and targets come back, but not the clock's remainder", async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, mass: 1 });
    const lift = scene.createBody({ type: 'kinematic', shape: CUBE, position: [0, 5] });
    box.applyForce([60, 0]);
    lift.moveTo([1, 5]);
    const snapshot = scene.snapshot();
    scene.update(2.75 * DT);
    box.applyForce([0, 60]);
    lift.moveTo([9, 9]);
    scene.restore(snapshot);
    scene.step();
    expectVector(box.getLinearVelocity(), X, tolerance.velocity, 'the velocity');
    expectVector(lift.getPosition(), [1, 5, 0], tolerance.rounding, "the lift's position");
    expectEqual(scene.update(0.5 * DT), 1, 'the steps run by half a frame');
  }),

  check('touching pairs come back, with no events', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    scene.createBody({ type: 'static', shape: cube(3), sensor: true });
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    const logs = [logPairs(scene, 'contact'), logPairs(scene, 'trigger')];
    runFor(scene, 0.25);
    const snapshot = scene.snapshot();
    for (const round of [1, 2]) {
      runSteps(scene, 5);
      box.setLinearVelocity([0, 9]);
      runFor(scene, 0.5);
      scene.restore(snapshot);
      expectEqual(logs, Array(2).fill(['enter', ...Array(round).fill('exit')]), `the events of round ${round}`);
    }
  }),

  check('sleep comes back, with no events', SLEEPING, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const sleeper = scene.createBody({ shape: CUBE, sleeping: true });
    const runner = scene.createBody({ shape: CUBE, position: [0, 5], linearVelocity: X });
    const snapshot = scene.snapshot();
    sleeper.applyImpulse(X);
    runner.sleep();
    runSteps(scene, 3);
    const log = logEverything(scene);
    scene.restore(snapshot);
    runSteps(scene, 3);
    expectEqual([sleeper.sleeping, runner.sleeping, log], [true, false, []]);
  }),

  check('joints come back with their limits, and those made since go', HINGES, async ({ createScene }) => {
    const scene = await createScene();
    const bodyB = scene.createBody({ shape: CUBE, position: X });
    const old = scene.createJoint({ type: 'hinge', bodyB, anchor: ZERO, limits: { min: -0.5, max: 0.5 } });
    const snapshot = scene.snapshot();
    old.setLimits(null);
    old.dispose();
    const young = scene.createJoint({ type: 'hinge', bodyB });
    runSteps(scene, 3);
    scene.restore(snapshot);
    runFor(scene, 2);
    expectEqual([scene.joints, young.disposed], [[old], true], 'the joints');
    expectNear(old.getValue(), -0.5, tolerance.hingeLimit);
  }),

  check('snapshots can be restored in any order, and reused', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, linearVelocity: [1 / DT, 0] });
    const ring: PhysicsSnapshot[] = [];
    for (let step = 0; step < 5; step++) {
      ring[step % 3] = scene.snapshot(ring[step % 3]);
      scene.step();
    }
    for (const step of [3, 2, 4]) {
      scene.restore(ring[step % 3]);
      scene.step();
      expectNear(box.getPosition().x, step + 1, tolerance.rounding, `x a step after snapshot ${step}`);
    }
  }),

  check("another scene's or another scale's snapshot is refused", async ({ sceneWithFloor }) => {
    const [scene, other] = [await sceneWithFloor(), await sceneWithFloor()];
    const [own, foreign] = [scene.snapshot(), other.snapshot()];
    scene.step();
    expectRefusal(scene, () => scene.restore(foreign), 'snapshot');
    expectRefusal(scene, () => scene.snapshot(foreign));
    expectRefusal(scene, () => scene.restore({ stepCount: 0, byteLength: 0 }), 'snapshot');
    scene.setUnitsPerMeter(2);
    expectRefusal(scene, () => scene.restore(own), 'snapshot');
  }),
]);
