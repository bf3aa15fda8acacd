import { ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectNear, expectVector } from '../support/expect.js';
import { TARGET_JOINT } from '../support/joints.js';
import { all, ROTATION, SPRINGS, TARGETS } from '../support/needs.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, measurePeriod, runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const springs = topic('springs', [
  check("a spring's period is 2π√(m / k), at 0.5, 1 and 2 Hz", SPRINGS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    for (const hertz of [0.5, 1, 2]) {
      const bodyB = scene.createBody({ shape: CUBE, mass: 3, position: [4, 0] });
      const stiffness = 3 * (2 * Math.PI * hertz) ** 2;
      const spring = scene.createJoint({ type: 'spring', bodyB, anchor: ZERO, restLength: 3, stiffness });
      const period = measurePeriod(scene, 3 / hertz, () => spring.getValue() - 3);
      expectNear(period, 1 / hertz, tolerance.period, `the period at ${hertz} Hz`);
      bodyB.dispose();
    }
  }),

  check('between two free bodies, it is that of the reduced mass', SPRINGS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const [bodyA, bodyB] = [3, 6].map((mass) => scene.createBody({ shape: CUBE, mass, position: [mass, 0] }));
    const spring = scene.createJoint({
      type: 'spring',
      bodyA,
      bodyB,
      restLength: 4,
      stiffness: 2 * (2 * Math.PI) ** 2,
    });
    expectNear(
      measurePeriod(scene, 3, () => spring.getValue() - 4),
      1,
      tolerance.period,
    );
  }),

  check('a load stretches a spring from its starting length by mg / k, in any units', SPRINGS, async (context) => {
    for (const meter of [1, 100]) {
      const scene = await context.createScene({ unitsPerMeter: meter });
      const bodyB = scene.createBody({ shape: cube(meter), mass: 2, position: [0, -2 * meter] });
      const spring = scene.createJoint({ type: 'spring', bodyB, anchor: ZERO, stiffness: 20, damping: 9 });
      runFor(scene, 5);
      expectNear(
        spring.getValue() / meter - 2,
        (2 * G) / 20,
        tolerance.jointForce,
        `the stretch at ${meter} units a metre`,
      );
    }
  }),

  check('damping is a force per unit of speed', SPRINGS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const bodyB = scene.createBody({ shape: CUBE, mass: 4, position: [2, 0], linearVelocity: [3, 0] });
    scene.createJoint({ type: 'spring', bodyB, anchor: ZERO, stiffness: 1e-3, damping: 4 });
    runFor(scene, 1);
    expectNear(bodyB.getLinearVelocity().x, 3 * Math.exp(-1), tolerance.jointForce);
  }),

  check('a target joint pulls light and heavy bodies alike', TARGETS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const [light, heavy] = [0.1, 500].map((mass, i) => {
      const bodyB = scene.createBody({ shape: CUBE, mass, position: [0, 5 * i] });
      scene.createJoint({ type: 'target', bodyB, frequency: 1, dampingRatio: 1 }).setTarget([2, 5 * i]);
      return bodyB;
    });
    runFor(scene, 0.25);
    // Critical damping: x = 2(1 - (1 + ωt)e^(-ωt)).
    expectNear(
      light.getPosition().x,
      2 * (1 - (1 + Math.PI / 2) * Math.exp(-Math.PI / 2)),
      tolerance.point,
      'x on the way',
    );
    expectNear(heavy.getPosition().x, light.getPosition().x, tolerance.velocity, 'the heavy x on the way');
    runFor(scene, 2);
    for (const body of [light, heavy]) expectNear(body.getPosition().x, 2, tolerance.jointGap, 'x at the end');
  }),

  check('a target joint lifts a resting body by its anchor', all(TARGETS, ROTATION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5], linearDamping: 4, angularDamping: 4 });
    const grip = TARGET_JOINT.hang(box, { anchor: [0.5, 1] });
    runFor(scene, 2);
    grip.setTarget([2, 4]);
    runFor(scene, 5);
    expectVector(box.localToWorld([0.5, 0.5]), [2, 4, 0], tolerance.jointGap, 'the anchor');
    expectVector(box.getPosition(), [2, 4 - Math.SQRT1_2, 0], tolerance.point, 'the centre');
  }),

  check("a target joint's force is capped at maxForce", TARGETS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const bodyB = scene.createBody({ shape: CUBE, mass: 2 });
    scene.createJoint({ type: 'target', bodyB, maxForce: 10 }).setTarget([60, 80]);
    runFor(scene, 1);
    expectVector(bodyB.getLinearVelocity(), [3, 4, 0], tolerance.jointForce);
  }),
]);
