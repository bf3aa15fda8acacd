import { type Capabilities, nullBackend, type PhysicsAPI } from '@anyphys/core';
import { X, Y, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { brokenBackend } from '../support/broken-backend.js';
import { expectBelow, expectEqual, expectNear, expectRejection, expectVector } from '../support/expect.js';
import { all, CAPSULES, HINGES, HULLS, ROTATION, SLEEPING, SLIDERS } from '../support/needs.js';
import { logEverything, logPairs, motionOf } from '../support/recording.js';
import { expectRefusal } from '../support/refusal.js';
import { CUBE, cube, sampleShape } from '../support/shapes.js';
import { G, runFor, runSteps, runUntilAsleep } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const switching = topic('switching', [
  check('bodies keep their handles, poses and velocities, and fly on', async ({ createScene, peers }) => {
    for (const peer of peers) {
      const scene = await createScene({ unitsPerMeter: 10 });
      const box = scene.createBody({ shape: cube(10), linearVelocity: [30, 0], mass: 2 });
      const lift = scene.createBody({ type: 'kinematic', shape: CUBE, position: [0, 90], linearVelocity: [10, 0] });
      const parked = scene.createBody({ shape: CUBE, position: [0, 50], linearVelocity: Y, enabled: false });
      runFor(scene, 0.5);
      const before = motionOf(scene);
      box.applyForce([1200, 0]);
      await scene.switchBackend(peer);
      expectEqual([scene.backend, scene.bodies, scene.stepCount], [peer, [box, lift, parked], 30], 'the scene');
      expectEqual(motionOf(scene), before, `the motion on ${peer.name}`);
      runFor(scene, 0.5);
      expectVector(box.getLinearVelocity(), [40, -10 * G, 0], tolerance.velocity, `the velocity on ${peer.name}`);
      expectVector(lift.getPosition(), [10, 90, 0], tolerance.rounding, "the lift's position");
      expectEqual(scene.queries.overlapPoint(box.getPosition()), [...box.colliders], 'the overlaps');
    }
  }),

  check('spin and rotation carry over', ROTATION, async ({ sceneWithoutGravity, peers }) => {
    for (const peer of peers) {
      const scene = await sceneWithoutGravity();
      const box = scene.createBody({ colliders: [{ shape: CUBE, offset: X }], angularVelocity: Math.PI });
      runFor(scene, 0.5);
      await scene.switchBackend(peer);
      runFor(scene, 0.5);
      expectVector(box.getPosition(), [2, 0, 0], tolerance.velocity, `the position on ${peer.name}`);
    }
  }),

  check('touching pairs give no false events, and their real exits', async ({ sceneWithFloor, peers }) => {
    for (const peer of peers) {
      const scene = await sceneWithFloor();
      scene.createBody({ type: 'static', shape: cube(6), sensor: true });
      const boxes = [0.5, 1.5].map((y) => scene.createBody({ shape: CUBE, position: [0, y] }));
      const logs = [logPairs(boxes[1], 'contact'), logPairs(boxes[1], 'trigger'), logPairs(scene.bodies[0], 'contact')];
      runFor(scene, 0.3);
      await scene.switchBackend(peer);
      runFor(scene, 1);
      expectEqual(logs, [['enter'], ['enter'], ['enter']], `the events at rest on ${peer.name}`);
      expectNear(boxes[0].getPosition().y, 0.5, tolerance.rest, 'y');
      boxes[1].setLinearVelocity([0, 9]);
      runFor(scene, 0.75);
      expectEqual(logs, [['enter', 'exit'], ['enter', 'exit'], ['enter']], `the events after a jump on ${peer.name}`);
    }
  }),

  check('sleepers sleep on, and still wake', SLEEPING, async ({ sceneWithFloor, peers }) => {
    for (const peer of peers) {
      const scene = await sceneWithFloor();
      const boxes = [0.5, 1.5].map((y) => scene.createBody({ shape: CUBE, position: [0, y] }));
      const log = logEverything(scene);
      runUntilAsleep(...boxes);
      log.length = 0;
      await scene.switchBackend(peer);
      runFor(scene, 0.5);
      expectEqual([boxes.map(({ sleeping }) => sleeping), log], [[true, true], []], `sleep and events on ${peer.name}`);
      scene.bodies[0].dispose();
      runFor(scene, 1);
      expectNear(boxes[1].getLinearVelocity().y, -G, tolerance.velocity, `vy on ${peer.name}`);
    }
  }),

  check('joints keep their values, limits and motors', all(HINGES, SLIDERS), async ({ createScene, peers }) => {
    for (const peer of peers) {
      const scene = await createScene();
      const [arm, piston] = [0, 5].map((y) => scene.createBody({ shape: CUBE, position: [1, y] }));
      const hinge = scene.createJoint({ type: 'hinge', bodyB: arm, anchor: ZERO, limits: { min: -0.8, max: 0.2 } });
      const slider = scene.createJoint({ type: 'slider', bodyB: piston });
      slider.setMotor({ velocity: 1 });
      runFor(scene, 0.25);
      const angle = hinge.getValue();
      await scene.switchBackend(peer);
      expectNear(hinge.getValue(), angle, tolerance.rounding, 'the angle');
      runFor(scene, 2.75);
      expectNear(hinge.getValue(), -0.8, tolerance.hingeLimit, `the settled angle on ${peer.name}`);
      expectNear(slider.getValue(), 3, tolerance.velocity, `the travel on ${peer.name}`);
    }
  }),

  check('shapes, filters and pairs carry over', all(CAPSULES, HULLS), async ({ sceneWithFloor, peers }) => {
    for (const peer of peers) {
      const scene = await sceneWithFloor();
      const kinds = [sampleShape('capsule'), sampleShape('convexMesh')];
      const resting = kinds.map((shape, i) => scene.createBody({ shape, position: [3 * i, 1] }));
      const falling = [{ collidesWith: 0 }, {}].map((filter, i) =>
        scene.createBody({ shape: CUBE, position: [9 + 3 * i, 1], ...filter }),
      );
      scene.setPairCollides(scene.bodies[0], falling[1], false);
      scene.step();
      await scene.switchBackend(peer);
      runFor(scene, 1);
      for (const body of resting) expectNear(body.getPosition().y, 0.5, tolerance.rest, `a resting y on ${peer.name}`);
      for (const body of falling) expectBelow(body.getPosition().y, -3, `a falling y on ${peer.name}`);
    }
  }),

  check('what happens while the switch is pending is kept', async ({ sceneWithFloor, peers }) => {
    for (const peer of peers) {
      const scene = await sceneWithFloor();
      const switched = scene.switchBackend(peer);
      const box = scene.createBody({ shape: CUBE, position: [0, 1] });
      runSteps(scene, 3);
      await switched;
      runFor(scene, 1);
      expectNear(box.getPosition().y, 0.5, tolerance.rest, `y on ${peer.name}`);
    }
  }),

  check('a snapshot from another backend is refused', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const snapshot = scene.snapshot();
    await scene.switchBackend(nullBackend);
    expectRefusal(scene, () => scene.restore(snapshot), 'snapshot');
  }),

  check('a target that lacks something or cannot load is refused, and the scene goes on', async (context) => {
    const { backend, dimensions, createScene } = context;
    const scene = await createScene();
    const box = scene.createBody({ shape: CUBE });
    runFor(scene, 0.5);
    const lacking = (lack: Partial<Capabilities>): PhysicsAPI => brokenBackend({ ...backend.capabilities, ...lack });
    await expectRejection('unsupported', () => scene.switchBackend(lacking({ shapes: ['sphere'] })), 'box');
    await expectRejection('unsupported', () =>
      scene.switchBackend(lacking({ dimensions: [dimensions === 2 ? 3 : 2] })),
    );
    await expectRejection('load-failed', () => scene.switchBackend(lacking({})));
    runFor(scene, 0.5);
    expectEqual(scene.backend, backend, 'the backend');
    expectNear(box.getPosition().y, -G / 2, tolerance.fall, 'y');
  }),
]);
