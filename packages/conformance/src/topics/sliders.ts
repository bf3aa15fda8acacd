import type { JointLimits, Motor, PhysicsJoint, PhysicsScene, Vec3Like as Point } from '@anyphys/core';
import { scale, Y } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectNear, expectVector } from '../support/expect.js';
import { all, ROTATION, SLIDERS } from '../support/needs.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, runFor } from '../support/stepping.js';
import { inUnits, tolerance } from '../tolerances.js';

/** A 2 kg box at the origin. */
function createSlider(
  scene: PhysicsScene,
  options: { axis?: Point; limits?: JointLimits; motor?: Motor },
): PhysicsJoint {
  const bodyB = scene.createBody({ shape: cube(scene.unitsPerMeter), mass: 2 });
  return scene.createJoint({ type: 'slider', bodyB, ...options });
}

export const sliders = topic('sliders', [
  check('a body slides down a slanted axis at g sin θ', SLIDERS, async ({ createScene }) => {
    const scene = await createScene();
    const slider = createSlider(scene, { axis: [4, 3, 0] });
    expectNear(slider.getValue(), 0, tolerance.rounding, 'the value at first');
    runFor(scene, 1);
    expectNear(slider.getValue(), (-0.6 * G) / 2, tolerance.fall, 'the value');
    expectVector(slider.bodyB.getLinearVelocity(), scale([0.8, 0.6], -0.6 * G), tolerance.velocity, 'the velocity');
  }),

  check("the value is B's travel relative to A, along A's axis", all(SLIDERS, ROTATION), async (context) => {
    const scene = await context.sceneWithoutGravity();
    const bodyA = scene.createBody({ shape: CUBE, rotation: 1, linearVelocity: [0.5, 0] });
    const bodyB = scene.createBody({ shape: CUBE, position: [3, 0], rotation: -0.5, linearVelocity: [-1, 0] });
    const slider = scene.createJoint({ type: 'slider', bodyA, bodyB });
    runFor(scene, 1);
    expectNear(slider.getValue(), -1.5, tolerance.velocity, 'the value');
    runFor(scene, 0.5, () => bodyB.applyTorque(1));
    expectNear(bodyB.getAngle() - bodyA.getAngle(), -1.5, tolerance.direction, 'the angle between them');
  }),

  check('limits hold a load, and can be moved and removed', SLIDERS, async ({ createScene }) => {
    const scene = await createScene();
    const slider = createSlider(scene, { axis: Y, limits: { min: -1, max: 0.5 } });
    runFor(scene, 3);
    expectNear(slider.getValue(), -1, tolerance.sliderLimit, 'the value at the lower limit');
    scene.setGravity([0, G]);
    runFor(scene, 3);
    expectNear(slider.getValue(), 0.5, tolerance.sliderLimit, 'the value at the upper limit');
    slider.setLimits({ min: -Infinity, max: 2 });
    runFor(scene, 3);
    expectNear(slider.bodyB.getPosition().y, 2, tolerance.sliderLimit, 'y at the new limit');
    slider.setLimits(null);
    runFor(scene, 1);
    expectNear(slider.bodyB.getLinearVelocity().y, G, tolerance.velocity, 'vy with no limits');
  }),

  check('limits need not contain 0', SLIDERS, async ({ createScene }) => {
    const scene = await createScene();
    const slider = createSlider(scene, { axis: Y, limits: { min: 0.25, max: 0.5 } });
    runFor(scene, 3);
    expectNear(slider.getValue(), 0.25, tolerance.sliderLimit);
  }),

  check('a motor lifts a load at its velocity, up to the limit', SLIDERS, async ({ createScene }) => {
    const scene = await createScene();
    const slider = createSlider(scene, { axis: Y, limits: { min: 0, max: 2 }, motor: { velocity: 1, maxForce: 50 } });
    runFor(scene, 1);
    expectNear(slider.bodyB.getLinearVelocity().y, 1, tolerance.velocity, 'vy');
    runFor(scene, 2);
    expectNear(slider.getValue(), 2, tolerance.sliderLimit, 'the value');
  }),

  check("a motor's force is capped at maxForce", SLIDERS, async ({ createScene }) => {
    const scene = await createScene();
    const slider = createSlider(scene, { motor: { velocity: -20, maxForce: 8 } });
    runFor(scene, 1);
    expectNear(slider.bodyB.getLinearVelocity().x, -4, tolerance.jointForce, 'vx');
    slider.setMotor({ position: 50, stiffness: 100, damping: 0, maxForce: 12 });
    runFor(scene, 1);
    expectNear(slider.bodyB.getLinearVelocity().x, 2, tolerance.jointForce, 'vx under a position motor');
  }),

  check('a position motor is a spring, which a load stretches by mg / k', SLIDERS, async ({ createScene }) => {
    const scene = await createScene();
    const slider = createSlider(scene, { axis: Y, motor: { position: 1, stiffness: 50, damping: 15 } });
    runFor(scene, 4);
    expectNear(slider.getValue(), 1 - (2 * G) / 50, tolerance.jointForce);
  }),

  check('values, limits and motors are in game units', SLIDERS, async ({ createScene }) => {
    const scene = await createScene({ unitsPerMeter: 100 });
    const slider = createSlider(scene, { limits: { min: 0, max: 250 }, motor: { velocity: 200, maxForce: 400 } });
    runFor(scene, 0.5);
    expectNear(slider.bodyB.getLinearVelocity().x, 100, tolerance.jointForce, 'vx while capped');
    runFor(scene, 1);
    expectNear(slider.bodyB.getLinearVelocity().x, 200, tolerance.velocity, 'vx at speed');
    runFor(scene, 2);
    expectNear(slider.getValue(), 250, inUnits(100, tolerance.sliderLimit), 'the value');
  }),
]);
