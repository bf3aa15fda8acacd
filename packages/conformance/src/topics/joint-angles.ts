import type { JointLimits, Motor, PhysicsBody, PhysicsJoint, PhysicsScene, Requirements } from '@anyphys/core';
import { Shapes } from '@anyphys/core';
import {
  angleBetween,
  dot,
  fromAxisAngle,
  length,
  multiplyRotations,
  normalize,
  scale,
  X,
  Y,
  Z,
  ZERO,
} from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectVector } from '../support/expect.js';
import { all, BALL_JOINTS, EXACT_ROLLBACK, HINGES, JOINT_FORCES, SIX_DOF, SLIDERS } from '../support/needs.js';
import { CUBE } from '../support/shapes.js';
import { runFor, trace } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const { PI } = Math;
const HALF_TURN = { min: -PI, max: PI };

/** A joint with one angle. */
interface Pivot {
  readonly name: string;
  readonly needs: Requirements;
  readonly direction: typeof X;
  readonly axis?: 'rx' | 'ry' | 'rz';
  join(bodyB: PhysicsBody, options: { limits?: JointLimits; motor?: Motor }): PhysicsJoint;
}

const HINGE: Pivot = {
  name: 'a hinge',
  needs: HINGES,
  direction: Z,
  join: (bodyB, options) => bodyB.scene.createJoint({ type: 'hinge', bodyB, ...options }),
};
const TWIST: Pivot = {
  name: "a ball joint's twist",
  needs: BALL_JOINTS,
  direction: X,
  join: (bodyB, { limits }) => bodyB.scene.createJoint({ type: 'ball', bodyB, twist: limits }),
};
const SIX_DOF_AXES = (['rx', 'ry', 'rz'] as const).map(
  (axis, index): Pivot => ({
    name: axis,
    needs: SIX_DOF,
    direction: [X, Y, Z][index],
    axis,
    join: (bodyB, options) => bodyB.scene.createJoint({ type: 'sixDof', bodyB, axes: { [axis]: options } }),
  }),
);

/** It has a moment of 1. */
const createWheel = (scene: PhysicsScene): PhysicsBody => scene.createBody({ shape: CUBE, mass: 6 });
const servo = (position: number): Motor => ({ position, stiffness: 100, damping: 20 });

/** Steps with a steady torque, and returns how far the body turned, counting whole turns. */
function turnFor(body: PhysicsBody, direction: typeof X, seconds: number, torque = 0): number {
  let turned = 0;
  for (let step = 0; step < seconds * 60; step++) {
    const { x, y, z, w } = body.getRotation();
    if (torque) body.applyTorque(scale(direction, torque));
    body.scene.step();
    const move = multiplyRotations(body.getRotation(), { x: -x, y: -y, z: -z, w });
    turned += 2 * Math.atan(dot(move, direction) / move.w);
  }
  return turned;
}

export const jointAngles = topic('joint angles', [
  ...[HINGE, TWIST, ...SIX_DOF_AXES].map(({ name, needs, direction, axis, join }) =>
    check(`the limits of ${name} hold at half a turn`, needs, async ({ sceneWithoutGravity }) => {
      const scene = await sceneWithoutGravity();
      for (const [min, max, spin] of [
        [-PI, PI, 6],
        [-PI, PI, -60],
        [0, PI, 20],
        [-3.1, 3.1, -20],
      ]) {
        const wheel = createWheel(scene);
        const joint = join(wheel, { limits: { min, max } });
        const end = spin > 0 ? max : min;
        wheel.setAngularVelocity(scale(direction, spin));
        expectNear(turnFor(wheel, direction, 2, 5 * Math.sign(spin)), end, tolerance.hingeLimit, 'the turn');
        expectNear(joint.getValue(axis), end, tolerance.hingeLimit, 'the value');
        wheel.dispose();
      }
    }),
  ),

  ...[HINGE, ...SIX_DOF_AXES].map(({ name, needs, direction, axis, join }) =>
    check(`a servo on ${name} goes the way its limits allow, or else the short way`, needs, async (context) => {
      const scene = await context.sceneWithoutGravity();
      for (const limits of [HALF_TURN, { min: -3, max: 3 }, undefined]) {
        const wheel = createWheel(scene);
        const joint = join(wheel, { limits, motor: servo(2.8) });
        expectNear(turnFor(wheel, direction, 1.5), 2.8, tolerance.hingeLimit, 'the first turn');
        joint.setMotor(servo(-2.8), axis);
        const way = limits ? -5.6 : 2 * PI - 5.6;
        expectNear(turnFor(wheel, direction, 1.5), way, tolerance.hingeLimit, 'the second turn');
        wheel.dispose();
      }
    }),
  ),

  check('a hinge stays on its limit through a switch, and follows a teleport', HINGES, async (context) => {
    const scene = await context.sceneWithoutGravity();
    const wheel = createWheel(scene);
    const hinge = HINGE.join(wheel, { limits: HALF_TURN });
    turnFor(wheel, Z, 1, 50);
    await scene.switchBackend(context.backend);
    expectNear(turnFor(wheel, Z, 1, 50), 0, tolerance.hingeLimit, 'the turn after the switch');
    wheel.setRotation(-2.5);
    runFor(scene, 0.5);
    expectNear(hinge.getValue(), -2.5, tolerance.hingeLimit, 'the value after the teleport');
  }),

  check('a servo replays exactly', all(HINGES, EXACT_ROLLBACK), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const hinge = HINGE.join(createWheel(scene), { limits: HALF_TURN, motor: servo(4) });
    runFor(scene, 1);
    hinge.setMotor(servo(-4));
    const snapshot = scene.snapshot();
    const run = (): number[] => trace(scene, 1, () => hinge.getValue());
    const first = run();
    scene.restore(snapshot);
    expectEqual(run(), first);
  }),

  check('a servo that aims past a limit presses on it', all(HINGES, SLIDERS), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const options = { limits: { min: -1, max: 0.2 }, motor: servo(0.6) };
    const hinge = HINGE.join(createWheel(scene), options);
    const bodyB = scene.createBody({ shape: CUBE, mass: 1, position: [0, 5] });
    const slider = scene.createJoint({ type: 'slider', bodyB, ...options });
    for (const load of [30, 50]) {
      runFor(scene, 1.5, () => {
        hinge.bodyB.applyTorque(-load);
        bodyB.applyForce([-load, 0]);
      });
      for (const joint of [hinge, slider]) {
        expectNear(joint.getValue(), Math.min(0.2, 0.6 - load / 100), tolerance.sliderLimit, `the ${joint.type}`);
      }
    }
  }),

  check('three servos reach one pose: a twist, then a swing', SIX_DOF, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    for (const [rx, ry, rz, limit] of [
      [1.2, -1, 0.6, Infinity],
      [1.2, -1, 0.6, 1.3],
      [-2.8, 0.5, 1.4, Infinity],
      [0.3, 2, -1.5, Infinity],
      [2.5, 1.2, 1.2, 2.7],
    ]) {
      const bodyB = scene.createBody({ shape: Shapes.box(0.3, 0.1, 0.1), mass: 2, position: [0.15, 0, 0] });
      const aim = (position: number, stiffness: number) => ({
        limits: { min: -limit, max: limit },
        motor: { position, stiffness, damping: stiffness / 10 },
      });
      const axes = { rx: aim(rx, 50), ry: aim(ry, 200), rz: aim(rz, 120) };
      const joint = scene.createJoint({ type: 'sixDof', bodyB, anchor: ZERO, axes });
      runFor(scene, 2);
      const values = { x: joint.getValue('rx'), y: joint.getValue('ry'), z: joint.getValue('rz') };
      expectVector(values, [rx, ry, rz], tolerance.direction, 'the values');
      const tangents = [0, Math.tan(ry / 2), Math.tan(rz / 2)];
      const pose = multiplyRotations(
        fromAxisAngle(normalize(tangents), 2 * Math.atan(length(tangents))),
        fromAxisAngle(X, rx),
      );
      expectNear(angleBetween(bodyB.getRotation(), pose), 0, tolerance.direction, "the rotation's error");
      expectVector(bodyB.getAngularVelocity(), ZERO, tolerance.still, 'the spin');
      bodyB.dispose();
    }
  }),

  check('a servo steers a wheel that turns', SIX_DOF, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const axes = { rx: { motor: { velocity: 3 } }, ry: { motor: { position: 0.5, stiffness: 5000, damping: 200 } } };
    const joint = scene.createJoint({ type: 'sixDof', bodyB: createWheel(scene), axes });
    runFor(scene, 0.5);
    for (const steer of trace(scene, 2.5, () => joint.getValue('ry'))) expectNear(steer, 0.5, tolerance.direction);
  }),

  check("a sixDof servo's torque can break it", all(SIX_DOF, JOINT_FORCES), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const bodyB = createWheel(scene);
    const joint = scene.createJoint({ type: 'sixDof', bodyB, axes: { ry: { motor: servo(0) } }, breakTorque: 40 });
    turnFor(bodyB, Y, 1, 30);
    expectEqual(joint.disposed, false, 'broken under 30 N·m');
    turnFor(bodyB, Y, 1, 50);
    expectEqual(joint.disposed, true, 'broken under 50 N·m');
  }),
]);
