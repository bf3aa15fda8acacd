import { X, Y } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectVector } from '../support/expect.js';
import { all, RODS, SLIDERS } from '../support/needs.js';
import { expectHit } from '../support/queries.js';
import { logPairs, motionOf } from '../support/recording.js';
import { expectRefusal } from '../support/refusal.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, runFor } from '../support/stepping.js';
import { inUnits, tolerance } from '../tolerances.js';

export const rescaling = topic('rescaling', [
  check('poses, velocities and gravity keep their numbers', async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ shape: CUBE, linearVelocity: [3, 0] });
    const lift = scene.createBody({ type: 'kinematic', shape: CUBE, position: [0, 9], linearVelocity: X });
    runFor(scene, 0.5);
    const before = motionOf(scene);
    scene.setUnitsPerMeter(4);
    expectEqual([scene.unitsPerMeter, motionOf(scene)], [4, before]);
    expectVector(scene.getGravity(), [0, -G, 0], tolerance.rounding, 'gravity');
    runFor(scene, 0.5);
    expectVector(box.getLinearVelocity(), [3, -G, 0], tolerance.velocity, 'the velocity');
    expectVector(box.getPosition(), [3, -G / 2, 0], tolerance.fall, 'the position');
    expectVector(lift.getPosition(), [1, 9, 0], tolerance.rounding, "the lift's position");
  }),

  check('mass from density is recomputed, and a given mass is kept', async ({ sceneWithoutGravity, dimensions }) => {
    const scene = await sceneWithoutGravity();
    const computed = scene.createBody({ shape: cube(4) });
    const given = scene.createBody({ shape: cube(4), position: [0, 9], mass: 5 });
    scene.setUnitsPerMeter(2);
    expectNear(computed.mass, 2 ** dimensions, tolerance.mass, 'the computed mass');
    expectNear(given.mass, 5, tolerance.mass, 'the given mass');
    runFor(scene, 1, () => computed.applyForce([2 ** dimensions, 0]));
    expectVector(computed.getLinearVelocity(), X, tolerance.velocity, 'the velocity');
  }),

  check('resting bodies stay put, with no false events', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    scene.createBody({ type: 'static', shape: cube(6), sensor: true });
    const box = scene.createBody({ shape: cube(2), position: [0, 1] });
    const logs = [logPairs(scene, 'contact'), logPairs(scene, 'trigger')];
    runFor(scene, 0.25);
    for (const unitsPerMeter of [2, 0.5, 1]) {
      scene.setUnitsPerMeter(unitsPerMeter);
      runFor(scene, 1.5);
      expectNear(box.getPosition().y, 1, inUnits(2, tolerance.rest), `y at ${unitsPerMeter} units a metre`);
    }
    expectEqual(logs, [['enter'], ['enter']], 'the events');
    expectHit(scene.queries.castRay({ origin: [9, 5], direction: [0, -1] }), 5, Y, tolerance.ray);
  }),

  check('joints keep their anchors and limits', all(SLIDERS, RODS), async ({ createScene }) => {
    const scene = await createScene();
    const [piston, bob] = [0, 9].map((x) => scene.createBody({ shape: cube(2), position: [x, 0] }));
    scene.createJoint({ type: 'slider', bodyB: piston, axis: Y, limits: { min: -2, max: 0 } });
    scene.createJoint({ type: 'distance', bodyB: bob, anchor: [9, 4] });
    runFor(scene, 0.25);
    scene.setUnitsPerMeter(2);
    runFor(scene, 3);
    expectVector(piston.getPosition(), [0, -2, 0], inUnits(2, tolerance.sliderLimit), "the piston's position");
    expectVector(bob.getPosition(), [9, 0, 0], inUnits(2, tolerance.jointGap), "the bob's position");
  }),

  check('a scale that is not a positive number is refused', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    for (const bad of [0, -1, NaN, Infinity]) expectRefusal(scene, () => scene.setUnitsPerMeter(bad), 'unitsPerMeter');
  }),
]);
