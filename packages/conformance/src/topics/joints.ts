import type { JointDesc } from '@anyphys/core';
import { X, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectBelow, expectEqual, expectError, expectNear, expectVector } from '../support/expect.js';
import { JOINTS } from '../support/joints.js';
import { all, HINGES, RODS, ROTATION, SLIDERS, WELDS } from '../support/needs.js';
import { logPairs } from '../support/recording.js';
import { expectRefusal } from '../support/refusal.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, runFor, runSteps } from '../support/stepping.js';
import { inUnits, tolerance } from '../tolerances.js';

export const joints = topic('joints', [
  ...JOINTS.flatMap(({ name, needs, hang }) => [
    check(`a ${name} holds to the world or to any body, until it is disposed`, needs, async ({ createScene }) => {
      const scene = await createScene();
      const holders = [undefined, 'static', 'kinematic', 'dynamic'] as const;
      const made = holders.map((type, i) => {
        const bodyA = type && scene.createBody({ type, shape: CUBE, position: [5 * i, 2], mass: 2 });
        if (bodyA && type === 'dynamic') hang(bodyA);
        return hang(scene.createBody({ shape: CUBE, position: [5 * i, 0] }), { bodyA });
      });
      runFor(scene, 3);
      for (const [i, { bodyB }] of made.entries()) {
        expectVector(
          bodyB.getPosition(),
          [5 * i, 0, 0],
          tolerance.jointGap,
          `the body on ${holders[i] ?? 'the world'}`,
        );
      }
      for (const joint of made) joint.dispose();
      runFor(scene, 1);
      for (const { bodyB } of made) expectNear(bodyB.getLinearVelocity().y, -G, tolerance.velocity, 'vy once free');
    }),

    check(`a ${name} in pixels follows a moving kinematic body`, needs, async ({ createScene }) => {
      const scene = await createScene({ unitsPerMeter: 100 });
      const crane = scene.createBody({ type: 'kinematic', position: [0, 200] });
      const load = scene.createBody({ colliders: [{ shape: cube(100), offset: [0, -50] }] });
      hang(load, { bodyA: crane });
      runFor(scene, 2);
      crane.setLinearVelocity([0, 50]);
      runFor(scene, 2);
      expectVector(load.getPosition(), [0, 100, 0], inUnits(100, tolerance.jointGap));
    }),

    check(`bodies on a ${name} touch only if asked`, needs, async ({ sceneWithoutGravity }) => {
      const scene = await sceneWithoutGravity();
      const bodyA = scene.createBody({ shape: CUBE, position: [0, 0.99] });
      const joint = hang(scene.createBody({ shape: CUBE }), { bodyA });
      const log = logPairs(scene, 'contact');
      runSteps(scene, 5);
      expectEqual(log, [], 'the events by default');
      joint.collideConnected = true;
      runSteps(scene, 2);
      expectEqual(log, ['enter'], 'the events once asked');
      joint.collideConnected = false;
      runSteps(scene, 2);
      expectEqual(log, ['enter', 'exit'], 'the events once no longer asked');
    }),
  ]),

  check('a fixed joint keeps the relative pose it was made with', all(WELDS, ROTATION), async (context) => {
    const scene = await context.sceneWithoutGravity();
    const bodyA = scene.createBody({ shape: CUBE, rotation: 0.3 });
    const bodyB = scene.createBody({ shape: CUBE, position: [1.5, 0.5], rotation: -0.8 });
    const [offset, axis] = [bodyA.worldToLocal(bodyB.getPosition()), bodyA.worldToLocal(bodyB.localToWorld(X))];
    scene.createJoint({ type: 'fixed', bodyA, bodyB });
    bodyB.applyImpulse([0, 2]);
    runFor(scene, 2);
    expectAbove(bodyA.getAngularVelocity().z, 0.5, "A's spin");
    expectVector(bodyA.worldToLocal(bodyB.getPosition()), offset, tolerance.jointGap, "B's place on A");
    expectVector(bodyA.worldToLocal(bodyB.localToWorld(X)), axis, tolerance.jointGap, "B's axis on A");
  }),

  check('frames pull two bodies together', all(WELDS, ROTATION), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const bodyA = scene.createBody({ type: 'static', position: [5, 0], rotation: Math.PI / 2 });
    const bodyB = scene.createBody({ shape: CUBE, position: [5.2, 2.9], rotation: 1.4 });
    scene.createJoint({ type: 'fixed', bodyA, bodyB, frameA: { position: [2, 0] }, frameB: { position: [-1, 0] } });
    runFor(scene, 2);
    expectVector(bodyB.getPosition(), [5, 3, 0], tolerance.jointGap, 'the position');
    expectNear(bodyB.getAngle(), Math.PI / 2, tolerance.direction, 'the angle');
  }),

  check('bodies collide again once their last joint is gone', SLIDERS, async ({ createScene }) => {
    const scene = await createScene();
    const bodyA = scene.createBody({ type: 'static', shape: cube(4), position: [0, -2] });
    const bodyB = scene.createBody({ shape: CUBE, position: [0, 0.49] });
    const [first, second] = [0, 1].map(() => scene.createJoint({ type: 'slider', bodyA, bodyB }));
    const log = logPairs(scene, 'contact');
    first.dispose();
    runSteps(scene, 5);
    expectEqual(log, [], 'the events with one joint left');
    second.dispose();
    runFor(scene, 1);
    expectNear(bodyB.getPosition().y, 0.5, tolerance.rest, 'y');
  }),

  check('disposing either body disposes the joint', RODS, async ({ createScene }) => {
    const scene = await createScene();
    const [top, middle, bottom] = [4, 2, 0].map((y) =>
      scene.createBody({ type: y === 4 ? 'static' : 'dynamic', shape: CUBE, position: [0, y] }),
    );
    const upper = scene.createJoint({ type: 'distance', bodyA: top, bodyB: middle });
    const lower = scene.createJoint({ type: 'distance', bodyA: middle, bodyB: bottom, name: 'lower' });
    expectEqual([scene.joints, scene.stats().joints], [[upper, lower], 2], 'the joints');
    runFor(scene, 2);
    middle.dispose();
    lower.dispose();
    expectEqual([upper.disposed, lower.disposed, lower.name, scene.joints], [true, true, 'lower', []]);
    expectError('disposed', () => lower.getValue());
    runFor(scene, 1);
    expectNear(bottom.getLinearVelocity().y, -G, tolerance.velocity, 'vy');
  }),

  check("a disabled body's joints wait for it", RODS, async ({ createScene }) => {
    const scene = await createScene();
    const bodyA = scene.createBody({ type: 'static', position: [0, 2], enabled: false });
    const bodyB = scene.createBody({ shape: CUBE });
    scene.createJoint({ type: 'distance', bodyA, bodyB });
    runFor(scene, 0.5);
    expectNear(bodyB.getLinearVelocity().y, -G / 2, tolerance.velocity, 'vy while the joint waits');
    bodyB.setPosition(ZERO);
    bodyB.setLinearVelocity(ZERO);
    bodyA.enabled = true;
    runFor(scene, 1);
    expectVector(bodyB.getPosition(), ZERO, tolerance.jointGap, 'the position once it holds');
  }),

  check("a joint outlasts changes to its bodies' type, mass and colliders", HINGES, async ({ createScene }) => {
    const scene = await createScene();
    const bodyA = scene.createBody({ type: 'static', shape: CUBE });
    const bodyB = scene.createBody({ shape: CUBE, position: [2, 0], linearDamping: 1 });
    scene.createJoint({ type: 'hinge', bodyA, bodyB, anchor: ZERO });
    const changes = [
      () => Object.assign(bodyB, { type: 'kinematic' }),
      () => Object.assign(bodyB, { type: 'dynamic', mass: 5 }),
      () => Object.assign(bodyA, { type: 'kinematic' }),
      () => bodyB.addCollider({ shape: CUBE, offset: X }),
    ];
    for (const change of changes) {
      change();
      runFor(scene, 0.5);
      expectVector(bodyB.localToWorld([-2, 0]), ZERO, tolerance.jointGap, `the anchor after ${change}`);
    }
    expectBelow(bodyB.getPosition().y, -0.1, 'y');
  }),

  check('a listener may create and dispose joints', WELDS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const dart = scene.createBody({ shape: CUBE, position: [-2, 0], linearVelocity: [4, 0] });
    const board = scene.createBody({ shape: CUBE });
    const stop = dart.on('contactEnter', () => {
      stop();
      scene.createJoint({ type: 'fixed', bodyB: board }).dispose();
      scene.createJoint({ type: 'fixed', bodyA: board, bodyB: dart });
    });
    runFor(scene, 1);
    dart.applyImpulse([-6, 0]);
    runFor(scene, 0.5);
    expectNear(board.getLinearVelocity().x, -1, tolerance.collision);
  }),

  check('a bad joint is refused', HINGES, async ({ createScene }) => {
    const [scene, other] = [await createScene(), await createScene()];
    const [bodyB, gone] = [scene.createBody({ shape: CUBE }), scene.createBody({})];
    gone.dispose();
    const hinge = { type: 'hinge', bodyB } as const;
    expectRefusal(scene, () => scene.createJoint({ ...hinge, bodyA: bodyB }), 'body');
    expectRefusal(scene, () => scene.createJoint({ ...hinge, bodyA: other.createBody({}) }), 'bodyA');
    expectRefusal(scene, () => scene.createJoint({ ...hinge, limits: { min: 1, max: -1 } }), 'limits');
    expectRefusal(scene, () => scene.createJoint({ ...hinge, anchor: [NaN, 0] }), 'anchor', 'NaN');
    expectRefusal(scene, () => scene.createJoint({ ...hinge, axis: ZERO }), 'axis');
    expectRefusal(scene, () => scene.createJoint({ ...hinge, anchor: X, frameA: {}, frameB: {} }), 'frame');
    expectRefusal(scene, () => scene.createJoint({ ...hinge, stiffness: 3 } as JointDesc), 'stiffness');
    expectError('disposed', () => scene.createJoint({ ...hinge, bodyA: gone }));
    expectEqual(scene.joints, [], 'the joints');
    const joint = scene.createJoint(hinge);
    expectRefusal(scene, () => joint.setLimits({ min: 0.2, max: 0.1 }), 'limits');
    expectRefusal(scene, () => joint.setLimits({ min: NaN, max: 0.1 }), 'min');
    expectRefusal(scene, () => joint.setMotor({ velocity: Infinity }), 'velocity');
    expectRefusal(scene, () => joint.setMotor({ velocity: 1, maxForce: -1 }), 'maxForce');
    expectRefusal(scene, () => joint.setTarget(X));
  }),
]);
