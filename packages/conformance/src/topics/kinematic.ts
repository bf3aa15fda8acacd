import { Shapes } from '@anyphys/core';
import { fromAxisAngle as turn, X, Y, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectVector } from '../support/expect.js';
import { all, FRICTION, IN_3D, ROTATION } from '../support/needs.js';
import { expectRefusal } from '../support/refusal.js';
import { CUBE, cube } from '../support/shapes.js';
import { DT, runFor, runSteps } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const PLATFORM = Shapes.box(8, 1, 8);

export const kinematic = topic('kinematic', [
  check('a kinematic body keeps its velocity, however slow, through anything', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const sinking = scene.createBody({ type: 'kinematic', shape: CUBE, position: [0, 1], linearVelocity: [1, -1] });
    const creeping = scene.createBody({ type: 'kinematic', shape: CUBE, position: [0, 5], linearVelocity: [0.004, 0] });
    runFor(scene, 5);
    expectVector(sinking.getPosition(), [5, -4, 0], tolerance.rounding, 'the fast position');
    expectVector(creeping.getPosition(), [0.02, 5, 0], tolerance.rounding, 'the slow position');
  }),

  check('a kinematic body turns by its angular velocity or to a target', ROTATION, async ({ createScene }) => {
    const scene = await createScene();
    const wheel = scene.createBody({ type: 'kinematic', shape: CUBE, angularVelocity: 2 });
    runFor(scene, 1);
    expectNear(wheel.getAngle(), 2, tolerance.velocity, 'the angle');
    wheel.moveTo(ZERO, 1.8);
    runSteps(scene, 3);
    expectNear(wheel.getAngle(), 1.8, tolerance.rounding, 'the angle at the target');
  }),

  check('moveTo arrives at the end of the step, and stops there', async ({ createScene }) => {
    const scene = await createScene({ substeps: 2 });
    const lift = scene.createBody({ type: 'kinematic', shape: CUBE });
    lift.moveTo([9, 9]);
    lift.moveTo([0.5, 0.25]);
    expectVector(lift.getPosition(), ZERO, tolerance.rounding, 'the position before the step');
    scene.step();
    expectVector(lift.getPosition(), [0.5, 0.25, 0], tolerance.rounding, 'the position after it');
    runSteps(scene, 5);
    expectVector(lift.getPosition(), [0.5, 0.25, 0], tolerance.rounding, 'the later position');
    expectVector(lift.getLinearVelocity(), ZERO, tolerance.rounding, 'the later velocity');
  }),

  check('moveTo spreads over the steps of the next update that runs any', async ({ createScene }) => {
    const scene = await createScene();
    const lift = scene.createBody({ type: 'kinematic', shape: CUBE });
    const path: number[] = [];
    scene.on('export', () => path.push(lift.getPosition().x));
    lift.moveTo([0.9, 0]);
    expectEqual([scene.update(0.25 * DT), scene.update(3 * DT)], [0, 3], 'the steps run');
    for (const [i, x] of path.entries()) expectNear(x, 0.3 * (i + 1), tolerance.rounding, `x after step ${i + 1}`);
  }),

  ...(['moveTo', 'velocity'] as const).map((way) =>
    check(`a platform led by ${way} carries a box`, FRICTION, async ({ createScene }) => {
      const scene = await createScene({ gravity: [0, -10] });
      const platform = scene.createBody({ type: 'kinematic', shape: PLATFORM, position: [0, -0.5] });
      const box = scene.createBody({ shape: CUBE, position: [0, 0.5] });
      runFor(scene, 2, (time) => (way === 'moveTo' ? platform.moveTo([time, -0.5]) : platform.setLinearVelocity(X)));
      expectNear(box.getLinearVelocity().x, 1, tolerance.velocity, 'vx');
      // It trails by the v² / 2μg that it slipped while catching up.
      expectNear(box.getPosition().x, 1.9, tolerance.point, 'x');
    }),
  ),

  check('a box stops when the platform under it reaches its last target', FRICTION, async ({ createScene }) => {
    const scene = await createScene();
    const platform = scene.createBody({ type: 'kinematic', shape: PLATFORM, position: [0, -0.5] });
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    runFor(scene, 1, (time) => platform.moveTo([time, -0.5]));
    runFor(scene, 1);
    expectVector(box.getLinearVelocity(), ZERO, tolerance.still, 'the velocity');
    expectVector(box.getPosition(), [1, 0.5, 0], tolerance.point, 'the position');
  }),

  check('a lift carries its load up and down, even at a crawl', async ({ createScene }) => {
    const scene = await createScene();
    const lift = scene.createBody({ type: 'kinematic', shape: PLATFORM, position: [0, -0.5] });
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5], mass: 100 });
    runFor(scene, 2);
    for (const speed of [1, -0.02, 0.02, -1]) {
      lift.setLinearVelocity([0, speed]);
      runFor(scene, 4);
      expectNear(box.getPosition().y - lift.getPosition().y, 1, tolerance.rest, `the load's height at ${speed} m/s`);
    }
  }),

  check('a turntable carries its load round', all(IN_3D, FRICTION, ROTATION), async ({ createScene }) => {
    const scene = await createScene();
    const table = scene.createBody({ type: 'kinematic', shape: PLATFORM, position: [0, -0.5] });
    const box = scene.createBody({ shape: CUBE, position: [2, 0.5, 0], linearVelocity: [0, 0, -0.5] });
    runFor(scene, 4, (time) => table.moveTo([0, -0.5], turn(Y, time / 4)));
    expectVector(box.getPosition(), [2 * Math.cos(1), 0.5, -2 * Math.sin(1)], tolerance.point);
  }),

  check('a kinematic body pushes a heavy box without slowing', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const ram = scene.createBody({ type: 'kinematic', shape: cube(2), position: [-3, 0], linearVelocity: X });
    const box = scene.createBody({ shape: CUBE, mass: 1000 });
    runFor(scene, 3);
    expectVector(ram.getPosition(), ZERO, tolerance.rounding, "the ram's position");
    expectNear(box.getLinearVelocity().x, 1, tolerance.collision, "the box's speed");
  }),

  check('a teleported kinematic body throws nothing', async ({ createScene }) => {
    const scene = await createScene();
    const platform = scene.createBody({ type: 'kinematic', shape: PLATFORM, position: [0, -0.5] });
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    runFor(scene, 0.25);
    platform.setPosition([2, -0.5]);
    runFor(scene, 0.5);
    expectVector(box.getPosition(), [0, 0.5, 0], tolerance.rest);
  }),

  check('only a kinematic body takes moveTo', async ({ createScene }) => {
    const scene = await createScene();
    for (const type of ['static', 'dynamic'] as const) {
      const body = scene.createBody({ type, shape: CUBE });
      expectRefusal(scene, () => body.moveTo(X), 'kinematic');
    }
  }),
]);
