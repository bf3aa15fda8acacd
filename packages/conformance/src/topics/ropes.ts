import { ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectNear, expectVector } from '../support/expect.js';
import { all, RODS, ROTATION } from '../support/needs.js';
import { CUBE } from '../support/shapes.js';
import { G, measurePeriod, runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const ropes = topic('ropes', [
  check('a bob on a rod swings with period 2π√(L / g)', RODS, async ({ createScene }) => {
    const scene = await createScene();
    const bob = scene.createBody({ shape: CUBE, position: [3 * Math.sin(0.2), -3 * Math.cos(0.2)] });
    const rod = scene.createJoint({ type: 'distance', bodyB: bob, anchor: ZERO });
    const period = 2 * Math.PI * Math.sqrt(3 / G) * (1 + 0.2 ** 2 / 16);
    expectNear(
      measurePeriod(scene, 10, () => bob.getPosition().x),
      period,
      tolerance.period,
      'the period',
    );
    expectNear(rod.getValue(), 3, tolerance.jointGap, 'the length');
  }),

  check('a rod pushes as well as pulls', RODS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const [bodyA, bodyB] = [0, 3].map((x) => scene.createBody({ shape: CUBE, position: [x, 0] }));
    const rod = scene.createJoint({ type: 'distance', bodyA, bodyB });
    for (const [impulse, speed] of [
      [4, 2],
      [-8, -2],
    ]) {
      bodyA.applyImpulse([impulse, 0]);
      runFor(scene, 1);
      expectNear(bodyB.getLinearVelocity().x, speed, tolerance.collision, "B's speed");
      expectNear(rod.getValue(), 3, tolerance.jointGap, 'the length');
    }
  }),

  check('a rope is slack until it is taut, and can be let out and wound in', RODS, async ({ createScene }) => {
    const scene = await createScene();
    const bob = scene.createBody({ shape: CUBE, position: [0, -1] });
    const rope = scene.createJoint({ type: 'distance', bodyB: bob, anchor: ZERO, limits: { min: 0, max: 3 } });
    runFor(scene, 0.5);
    expectNear(bob.getLinearVelocity().y, -G / 2, tolerance.velocity, 'vy while slack');
    runFor(scene, 3);
    expectNear(bob.getPosition().y, -3, tolerance.jointGap, 'y once taut');
    rope.setLimits({ min: 0, max: 4 });
    runFor(scene, 3);
    expectNear(rope.getValue(), 4, tolerance.jointGap, 'the length let out');
    runFor(scene, 2, (time) => rope.setLimits({ min: 0, max: 4 - time }));
    runFor(scene, 2);
    expectNear(rope.getValue(), 2, tolerance.jointGap, 'the length wound in');
  }),

  check('a least length keeps the ends apart', RODS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const bob = scene.createBody({ shape: CUBE, position: [4, 0] });
    const strut = scene.createJoint({ type: 'distance', bodyB: bob, anchor: ZERO, limits: { min: 2, max: Infinity } });
    runFor(scene, 3, () => bob.applyForce([-2, 0]));
    expectNear(strut.getValue(), 2, tolerance.jointGap);
  }),

  check('anchorB is the end on B', all(RODS, ROTATION), async ({ createScene }) => {
    const scene = await createScene();
    const sign = scene.createBody({ shape: CUBE, linearDamping: 3, angularDamping: 3, canSleep: false });
    const rod = scene.createJoint({ type: 'distance', bodyB: sign, anchor: [0.5, 2], anchorB: [0.5, 0] });
    expectNear(rod.getValue(), 2, tolerance.rounding, 'the length');
    runFor(scene, 6);
    expectVector(sign.getPosition(), [0.5, -0.5, 0], tolerance.jointGap, 'the centre, below the end');
  }),
]);
