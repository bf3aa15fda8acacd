import { type JointDesc, loadScene, type PhysicsScene, Shapes, saveScene } from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { expectError, expectNear, expectVector } from '../support/expect.js';
import { all, FRICTION, IN_3D, JOINT_FORCES, SPHERES, WHEELS } from '../support/needs.js';
import { CUBE } from '../support/shapes.js';
import { G, measurePeriod, runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

/** A box of 6 kg with a moment of 1, hung from the world at the origin. */
function hang(scene: PhysicsScene, desc: Partial<Extract<JointDesc, { type: 'wheel' }>>) {
  const bodyB = scene.createBody({ shape: CUBE, mass: 6, canSleep: false });
  return scene.createJoint({ type: 'wheel', bodyB, stiffness: 600, damping: 120, ...desc });
}

export const wheels = topic('wheel joints', [
  check('the spring bears the weight, as far as the limits', WHEELS, async ({ createScene }) => {
    const scene = await createScene();
    const joint = hang(scene, {});
    runFor(scene, 2, () => joint.bodyB.applyForce([50, 0]));
    expectNear(-100 * joint.getValue(), G, tolerance.jointForce, 'the force of the spring for each kilogram');
    expectVector(joint.bodyB.getPosition(), [0, -G / 100, 0], tolerance.jointGap, 'the position');
    joint.setLimits({ min: -0.04, max: 0.2 });
    runFor(scene, 2);
    expectNear(joint.getValue(), -0.04, tolerance.sliderLimit, 'the travel');
  }),

  check('it bounces at the period of its spring', WHEELS, async ({ createScene }) => {
    const scene = await createScene();
    const joint = hang(scene, { damping: 0 });
    const period = measurePeriod(scene, 3, () => joint.getValue() + G / 100);
    expectNear(period, 0.2 * Math.PI, tolerance.period, 'the period');
  }),

  check('the motor turns it, within its cap', WHEELS, async ({ createScene }) => {
    const scene = await createScene();
    const joint = hang(scene, { motor: { velocity: -20, maxForce: 2 } });
    runFor(scene, 1);
    expectVector(joint.bodyB.getAngularVelocity(), [0, 0, -2], tolerance.jointForce, 'the spin under the cap');
    joint.setMotor({ velocity: 9 });
    runFor(scene, 1);
    joint.setMotor(null);
    runFor(scene, 1);
    expectVector(joint.bodyB.getAngularVelocity(), [0, 0, 9], tolerance.jointForce, 'the spin as it coasts');
    expectNear(joint.getValue('rz'), joint.bodyB.getAngle(), tolerance.hingeLimit, 'the angle');
    expectError('invalid-argument', () => joint.setMotor({ position: 1, stiffness: 1, damping: 1 }), 'motor');
  }),

  check('it turns about the axle that it is given', all(WHEELS, IN_3D), async ({ createScene }) => {
    const scene = await createScene();
    const { bodyB } = hang(scene, { axle: [-1, 0, 0], motor: { velocity: 3 } });
    runFor(scene, 1, () => bodyB.applyTorque([0, 2, 2]));
    expectVector(bodyB.getAngularVelocity(), [-3, 0, 0], tolerance.jointForce, 'the spin');
    expectError('invalid-argument', () => hang(scene, { axle: [0, 1, 0] }), 'axle');
  }),

  check('it reports its load', all(WHEELS, JOINT_FORCES), async ({ createScene }) => {
    const scene = await createScene();
    const joint = hang(scene, {});
    runFor(scene, 2, () => joint.bodyB.applyForce([50, 0]));
    expectVector(joint.getReactionForce(), [-50, 6 * G, 0], tolerance.jointForce, 'the force');
  }),

  check('a cart rides level, at the speed of its wheels', all(WHEELS, SPHERES, FRICTION), async (context) => {
    const built = await context.sceneWithFloor();
    const bodyA = built.createBody({ shape: Shapes.box(3, 0.4, 1), position: [-20, 1], mass: 200, name: 'cart' });
    for (const z of context.dimensions === 2 ? [0] : [-1, 1]) {
      for (const x of [-21, -19]) {
        const bodyB = built.createBody({ shape: Shapes.sphere(0.4), position: [x, 0.4, z], mass: 15 });
        built.createJoint({ type: 'wheel', bodyA, bodyB, motor: { velocity: -10, maxForce: 80 } });
      }
    }
    const scene = context.adopt(await loadScene(context.backend, saveScene(built)));
    runFor(scene, 5);
    const sag = G / (scene.joints.length * 9 * Math.PI * Math.PI);
    expectNear(scene.joints[0].bodyA?.getLinearVelocity().x ?? 0, 4, tolerance.jointForce, 'the speed');
    for (const joint of scene.joints) expectNear(joint.getValue(), sag, tolerance.sliderLimit, 'the travel');
  }),
]);
