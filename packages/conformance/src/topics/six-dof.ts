import type { JointDesc, PhysicsJoint, PhysicsScene } from '@anyphys/core';
import { angleBetween, scale, fromAxisAngle as turn, X, Y, Z } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectNear, expectVector } from '../support/expect.js';
import { SIX_DOF } from '../support/needs.js';
import { CUBE } from '../support/shapes.js';
import { G, runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

type Axes = Extract<JointDesc, { type: 'sixDof' }>['axes'];

const DIRECTIONS = { x: X, y: Y, z: Z, rx: X, ry: Y, rz: Z };

/** A box of 6 kg with a moment of 1, at the origin. */
function createJoint(scene: PhysicsScene, axes: Axes): PhysicsJoint {
  const bodyB = scene.createBody({ shape: CUBE, mass: 6 });
  return scene.createJoint({ type: 'sixDof', bodyB, axes, frameA: {}, frameB: {} });
}

export const sixDof = topic('six degrees of freedom', [
  ...(['x', 'y', 'z', 'rx', 'ry', 'rz'] as const).flatMap((axis) => {
    const [direction, turns] = [DIRECTIONS[axis], axis.startsWith('r')];
    const expectAt = (joint: PhysicsJoint, value: number): void => {
      const within = turns ? tolerance.hingeLimit : tolerance.sliderLimit;
      const miss = angleBetween(joint.bodyB.getRotation(), turn(direction, turns ? value : 0));
      expectNear(joint.getValue(axis), value, within, 'the value');
      expectVector(joint.bodyB.getPosition(), scale(direction, turns ? 0 : value), tolerance.jointGap, 'the position');
      expectNear(miss, 0, tolerance.hingeLimit, "the rotation's error");
    };
    return [
      check(`${axis} moves between its limits, and the rest are locked`, SIX_DOF, async ({ sceneWithoutGravity }) => {
        const scene = await sceneWithoutGravity();
        const joint = createJoint(scene, { [axis]: { limits: { min: -0.3, max: 0.7 } } });
        const push = (sign: number): void =>
          runFor(scene, 3, () => {
            joint.bodyB.applyForce(scale([1, 1, 1], 12 * sign));
            joint.bodyB.applyTorque(scale([1, 1, 1], 2 * sign));
          });
        push(1);
        expectAt(joint, 0.7);
        push(-1);
        expectAt(joint, -0.3);
        joint.setLimits({ min: -0.9, max: 0.1 }, axis);
        push(-1);
        expectAt(joint, -0.9);
      }),

      check(`${axis} takes a velocity motor, then a position motor`, SIX_DOF, async ({ sceneWithoutGravity }) => {
        const scene = await sceneWithoutGravity();
        const joint = createJoint(scene, { [axis]: { motor: { velocity: 5, maxForce: turns ? 1 : 6 } } });
        runFor(scene, 1);
        const velocity = turns ? joint.bodyB.getAngularVelocity() : joint.bodyB.getLinearVelocity();
        expectVector(velocity, direction, tolerance.jointForce, 'the velocity under a capped motor');
        joint.setMotor({ position: -0.5, stiffness: turns ? 100 : 600, damping: turns ? 20 : 120 }, axis);
        runFor(scene, 3);
        expectAt(joint, -0.5);
      }),
    ];
  }),

  check('with every axis free, it holds nothing', SIX_DOF, async ({ createScene }) => {
    const scene = await createScene();
    const { bodyB } = createJoint(scene, { x: {}, y: {}, z: {}, rx: {}, ry: {}, rz: {} });
    bodyB.applyAngularImpulse([1, 2, 3]);
    runFor(scene, 1);
    expectVector(bodyB.getLinearVelocity(), [0, -G, 0], tolerance.velocity, 'the velocity');
    expectVector(bodyB.getAngularVelocity(), [1, 2, 3], tolerance.velocity, 'the spin');
  }),

  check("the axes are frame A's", SIX_DOF, async ({ createScene }) => {
    const scene = await createScene();
    const [bodyB, frame] = [scene.createBody({ shape: CUBE }), { rotation: Math.PI / 2 }];
    const axes = { x: { limits: { min: -1, max: 3 } } };
    const joint = scene.createJoint({ type: 'sixDof', bodyB, axes, frameA: frame, frameB: frame });
    runFor(scene, 3);
    expectNear(joint.getValue('x'), -1, tolerance.sliderLimit, 'the value');
    expectVector(bodyB.getPosition(), [0, -1, 0], tolerance.jointGap, 'the position');
  }),
]);
