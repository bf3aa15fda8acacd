import { type JointLimits, type Motor, type PhysicsJoint, type PhysicsScene, Shapes } from '@anyphys/core';
import { X, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectBelow, expectNear, expectVector } from '../support/expect.js';
import { all, HINGES, IN_3D, SLEEPING } from '../support/needs.js';
import { collect } from '../support/recording.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, measurePeriod, runFor, runUntilAsleep, trace } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const ARM = Shapes.box(2, 0.2, 0.2);

/** A level arm of 1 kg that reaches 2 m along X from a hinge at the origin. */
function createArm(scene: PhysicsScene, options: { limits?: JointLimits; motor?: Motor }): PhysicsJoint {
  const bodyB = scene.createBody({ shape: ARM, position: X, mass: 1 });
  return scene.createJoint({ type: 'hinge', bodyB, anchor: ZERO, ...options });
}

/** A wheel with a moment of 1 on a hinge through its centre. */
function createWheel(scene: PhysicsScene, motor?: Motor): PhysicsJoint {
  return scene.createJoint({ type: 'hinge', bodyB: scene.createBody({ shape: CUBE, mass: 6 }), motor });
}

export const hinges = topic('hinges', [
  check("a pendulum's period is 2π√(I / mgL)", HINGES, async ({ createScene }) => {
    const scene = await createScene();
    const [arm, swing] = [2, 0.2];
    const bob = scene.createBody({ shape: CUBE, position: [arm * Math.sin(swing), -arm * Math.cos(swing)] });
    scene.createJoint({ type: 'hinge', bodyB: bob, anchor: ZERO });
    const period = 2 * Math.PI * Math.sqrt((arm ** 2 + 1 / 6) / (G * arm)) * (1 + swing ** 2 / 16);
    expectNear(
      measurePeriod(scene, 9, () => bob.getPosition().x),
      period,
      tolerance.period,
    );
  }),

  check('an arm whose inertia lets it turn only across the axis stays level', HINGES, async ({ createScene }) => {
    const scene = await createScene();
    collect(scene, 'warning');
    const arm = scene.createBody({ shape: ARM, position: X, inertia: [1, 0, 0], angularVelocity: [1, 2, 3] });
    scene.createJoint({ type: 'hinge', bodyB: arm, anchor: ZERO });
    runFor(scene, 1);
    expectVector(arm.getPosition(), X, tolerance.rest);
  }),

  check("the value starts at 0, is B's turn relative to A, and wraps", HINGES, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const bodyA = scene.createBody({ shape: CUBE, rotation: 0.7, angularVelocity: -1 });
    const bodyB = scene.createBody({ shape: CUBE, rotation: -2, angularVelocity: 1 });
    const hinge = scene.createJoint({ type: 'hinge', bodyA, bodyB });
    expectNear(hinge.getValue(), 0, tolerance.rounding, 'the value at first');
    runFor(scene, 1);
    expectNear(hinge.getValue(), 2, tolerance.velocity, 'the value at 1 s');
    runFor(scene, 1);
    expectNear(hinge.getValue(), 4 - 2 * Math.PI, tolerance.velocity, 'the value at 2 s');
  }),

  check('a hinge turns about its axis only, right-handed', all(HINGES, IN_3D), async ({ createScene }) => {
    const scene = await createScene();
    const door = scene.createBody({ shape: Shapes.box(1, 2, 0.2), position: [0.5, 0, 0] });
    const hinge = scene.createJoint({
      type: 'hinge',
      bodyB: door,
      anchor: ZERO,
      axis: [0, 5, 0],
      motor: { velocity: 1 },
    });
    runFor(scene, 1.5);
    const angle = hinge.getValue();
    expectNear(angle, 1.5, tolerance.hingeLimit, 'the value');
    expectVector(
      door.localToWorld([0.5, 0, 0]),
      [Math.cos(angle), 0, -Math.sin(angle)],
      tolerance.jointGap,
      'the edge',
    );
  }),

  check(
    'an axis along -Z reverses the value, the limits and the motor',
    all(HINGES, IN_3D),
    async ({ sceneWithoutGravity }) => {
      const scene = await sceneWithoutGravity();
      const bodyB = scene.createBody({ shape: CUBE, mass: 6 });
      const [limits, motor] = [
        { min: -0.2, max: 0.8 },
        { velocity: 1, maxForce: 10 },
      ];
      const hinge = scene.createJoint({ type: 'hinge', bodyB, axis: [0, 0, -1], limits, motor });
      runFor(scene, 2);
      expectNear(hinge.getValue(), 0.8, tolerance.hingeLimit, 'the value');
      expectNear(bodyB.getAngle(), -0.8, tolerance.hingeLimit, 'the angle');
    },
  ),

  check('a level arm settles on the limit it was made with', HINGES, async ({ createScene }) => {
    const scene = await createScene();
    const hinge = createArm(scene, { limits: { min: -0.5, max: 0.5 } });
    runFor(scene, 2);
    // A free arm swings through the same angle now and then.
    for (const value of trace(scene, 1, () => hinge.getValue())) expectNear(value, -0.5, tolerance.hingeLimit);
    expectNear(hinge.bodyB.getAngle(), -0.5, tolerance.hingeLimit, 'the angle');
  }),

  check('limits can be uneven, moved and removed while the arm rests on them', HINGES, async ({ createScene }) => {
    const scene = await createScene({ gravity: [0, G] });
    const hinge = createArm(scene, { limits: { min: -1, max: 0.3 } });
    runFor(scene, 3);
    expectNear(hinge.getValue(), 0.3, tolerance.hingeLimit, 'the value at first');
    hinge.setLimits({ min: 0.2, max: 0.9 });
    runFor(scene, 3);
    expectNear(hinge.getValue(), 0.9, tolerance.hingeLimit, 'the value after the change');
    hinge.setLimits(null);
    expectAbove(Math.max(...trace(scene, 2, () => hinge.getValue())), 2, 'the widest swing with no limits');
  }),

  check('limits need not contain 0, and equal ones lock', HINGES, async ({ createScene }) => {
    const scene = await createScene();
    const hinge = createArm(scene, { limits: { min: 0.3, max: 1 } });
    runFor(scene, 4);
    expectNear(hinge.getValue(), 0.3, tolerance.hingeLimit, 'the value');
    hinge.setLimits({ min: -0.2, max: -0.2 });
    runFor(scene, 2);
    expectNear(hinge.getValue(), -0.2, tolerance.hingeLimit, 'the locked value');
  }),

  check('a motor drives to its velocity, can be reversed, and lets go', HINGES, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const hinge = createWheel(scene, { velocity: 2 });
    const spin = (): number => hinge.bodyB.getAngularVelocity().z;
    runFor(scene, 0.5);
    expectNear(spin(), 2, tolerance.velocity, 'the spin');
    hinge.setMotor({ velocity: -3, maxForce: 1000 });
    runFor(scene, 0.5);
    expectNear(spin(), -3, tolerance.velocity, 'the reversed spin');
    hinge.setMotor(null);
    runFor(scene, 1, () => hinge.bodyB.applyTorque(1));
    expectNear(spin(), -2, tolerance.velocity, 'the free spin');
  }),

  check("a motor's torque is capped at maxForce, in any units", HINGES, async ({ sceneWithoutGravity }) => {
    for (const [unitsPerMeter, substeps] of [
      [1, 1],
      [100, 3],
    ]) {
      const scene = await sceneWithoutGravity({ unitsPerMeter, substeps });
      const bodyB = scene.createBody({ shape: cube(unitsPerMeter), mass: 6 });
      scene.createJoint({ type: 'hinge', bodyB, motor: { velocity: 20, maxForce: 3 * unitsPerMeter ** 2 } });
      runFor(scene, 1);
      expectNear(bodyB.getAngularVelocity().z, 3, tolerance.jointForce, `the spin at ${unitsPerMeter} units a metre`);
    }
  }),

  check('a motor holds an arm only if its cap exceeds the load', HINGES, async ({ createScene }) => {
    const scene = await createScene();
    const hinge = createArm(scene, { motor: { velocity: 0, maxForce: 1.2 * G } });
    runFor(scene, 2);
    expectNear(hinge.getValue(), 0, tolerance.hingeLimit, 'the value with a strong motor');
    hinge.setMotor({ velocity: 0, maxForce: 0.5 * G });
    runFor(scene, 1);
    expectBelow(hinge.getValue(), -0.8, 'the value with a weak one');
  }),

  check('a motor turns its two bodies against each other', HINGES, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const [bodyA, bodyB] = [18, 6].map((mass) => scene.createBody({ shape: CUBE, mass }));
    scene.createJoint({ type: 'hinge', bodyA, bodyB, motor: { velocity: 4 } });
    runFor(scene, 0.5);
    expectNear(bodyA.getAngularVelocity().z, -1, tolerance.velocity, "A's spin");
    expectNear(bodyB.getAngularVelocity().z, 3, tolerance.velocity, "B's spin");
  }),

  check('a position motor is a spring to its angle', HINGES, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const hinge = createWheel(scene, { position: 0.5, stiffness: 4 * Math.PI ** 2, damping: 0 });
    expectNear(
      measurePeriod(scene, 3, () => hinge.getValue() - 0.5),
      1,
      tolerance.period,
      'the period',
    );
    hinge.setMotor({ position: -1, stiffness: 100, damping: 20 });
    runFor(scene, 2, () => hinge.bodyB.applyTorque(30));
    expectNear(hinge.getValue(), -1 + 30 / 100, tolerance.jointForce, 'the value under a torque');
  }),

  check('a motor wakes a sleeper', all(HINGES, SLEEPING), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const hinge = createWheel(scene);
    runUntilAsleep(hinge.bodyB);
    hinge.setMotor({ velocity: 1 });
    runFor(scene, 1);
    expectNear(hinge.getValue(), 1, tolerance.hingeLimit);
  }),
]);
