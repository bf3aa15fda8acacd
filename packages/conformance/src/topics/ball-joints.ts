import { type JointLimits, type PhysicsJoint, type PhysicsScene, Shapes } from '@anyphys/core';
import { angleBetween, rotate, scale, fromAxisAngle as turn, X, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectNear, expectVector } from '../support/expect.js';
import { BALL_JOINTS } from '../support/needs.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, measurePeriod, runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

/** A damped arm that reaches 2 m along X from a ball joint at the origin. */
function createArm(scene: PhysicsScene, options: { swing?: number; twist?: JointLimits }): PhysicsJoint {
  const bodyB = scene.createBody({ shape: Shapes.box(2, 0.5, 0.5), position: X, mass: 2, angularDamping: 1 });
  return scene.createJoint({ type: 'ball', bodyB, anchor: ZERO, ...options });
}

export const ballJoints = topic('ball joints', [
  check('a ball joint holds a point and leaves every turn free', BALL_JOINTS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const bodyB = scene.createBody({ shape: CUBE, angularVelocity: [1, -2, 1.5], linearVelocity: [1, 1, 1] });
    scene.createJoint({ type: 'ball', bodyB });
    runFor(scene, 3);
    expectVector(bodyB.getAngularVelocity(), [1, -2, 1.5], tolerance.velocity, 'the spin');
    expectVector(bodyB.getPosition(), ZERO, tolerance.jointGap, 'the position');
  }),

  check('a conical pendulum circles with period 2π√(h / g)', BALL_JOINTS, async ({ createScene }) => {
    const scene = await createScene();
    const rate = Math.sqrt(G / 4);
    const bodyB = scene.createBody({
      shape: cube(0.5),
      position: [1, -4, 0],
      linearVelocity: [0, 0, -rate],
      angularVelocity: [0, rate, 0],
    });
    scene.createJoint({ type: 'ball', bodyB, anchor: ZERO });
    expectNear(
      measurePeriod(scene, 9, () => bodyB.getPosition().z),
      (2 * Math.PI) / rate,
      tolerance.period,
    );
  }),

  check('swing is the half-angle of a round cone about the axis', BALL_JOINTS, async ({ createScene }) => {
    const scene = await createScene();
    const { bodyB } = createArm(scene, { swing: 0.6 });
    for (const down of [
      [0, -1, 0],
      [0, 0, 1],
      [0, 0.6, -0.8],
    ]) {
      scene.setGravity(scale(down, G));
      runFor(scene, 4);
      expectNear(Math.acos(rotate(bodyB.getRotation(), X).x), 0.6, tolerance.hingeLimit, `the swing toward ${down}`);
      expectVector(bodyB.localToWorld([-1, 0, 0]), ZERO, tolerance.jointGap, 'the anchor');
    }
  }),

  check('twist is limited about the axis, right-handed', BALL_JOINTS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const { bodyB } = createArm(scene, { swing: 0.5, twist: { min: -0.3, max: 0.9 } });
    for (const limit of [0.9, -0.3]) {
      runFor(scene, 3, () => bodyB.applyTorque([0.2 * Math.sign(limit), 0, 0]));
      expectNear(angleBetween(bodyB.getRotation(), turn(X, limit)), 0, tolerance.hingeLimit, `the miss of ${limit}`);
    }
  }),

  check('the cone follows a given axis, and swing alone leaves twist free', BALL_JOINTS, async ({ createScene }) => {
    const scene = await createScene();
    const bodyB = scene.createBody({ shape: CUBE, position: [0, -1], angularVelocity: [0, 3, 0] });
    scene.createJoint({ type: 'ball', bodyB, anchor: ZERO, axis: [0, -1, 0], swing: 0.3 });
    runFor(scene, 3);
    expectVector(bodyB.getAngularVelocity(), [0, 3, 0], tolerance.velocity);
  }),
]);
