import type { BodyDesc } from '@anyphys/core';
import { angleBetween, fromAxisAngle as turn, X, Z } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear } from '../support/expect.js';
import { ROTATION } from '../support/needs.js';
import { collect } from '../support/recording.js';
import { CUBE } from '../support/shapes.js';
import { DT } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

/** Moves 1 m a step. */
const RUNNER: BodyDesc = { shape: CUBE, linearVelocity: [1 / DT, 0] };

export const clock = topic('clock', [
  check('update runs the steps that are due, and carries the rest', async ({ createScene }) => {
    const scene = await createScene({ timestep: 0.01 });
    expectEqual(
      [0.004, 0.004, 0.004, 0.029, 0].map((elapsed) => scene.update(elapsed)),
      [0, 0, 1, 3, 0],
    );
    expectEqual(scene.stepCount, 4, 'stepCount');
  }),

  check('a frame of exactly one timestep always runs one step', async ({ createScene }) => {
    const scene = await createScene();
    expectEqual([...new Set(Array.from({ length: 600 }, () => scene.update(DT)))], [1]);
  }),

  check('update drops the time beyond maxStepsPerUpdate, with a warning', async ({ createScene }) => {
    const scene = await createScene({ maxStepsPerUpdate: 3 });
    const warnings = collect(scene, 'warning');
    expectEqual([scene.update(10), scene.update(0)], [3, 0], 'the steps run');
    expectEqual(
      warnings.map(({ code }) => code),
      ['time-dropped'],
    );
  }),

  check('dynamic and kinematic bodies are drawn between the last two steps', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const runners = [scene.createBody(RUNNER), scene.createBody({ ...RUNNER, type: 'kinematic', position: [0, 5] })];
    scene.update(2.25 * DT);
    for (const runner of runners) {
      expectNear(runner.getRenderPosition().x, 1.25, tolerance.rounding, `the drawn x of a ${runner.type} body`);
      expectNear(runner.getPosition().x, 2, tolerance.rounding, 'x');
    }
    const hit = scene.queries.castRay({ origin: [9, 0], direction: [-1, 0] });
    expectNear(hit?.distance ?? NaN, 6.5, tolerance.ray, "a ray's distance");
    scene.update(0.5 * DT);
    const matrices = new Float32Array(32);
    scene.readRenderMatrices(runners, matrices);
    expectNear(matrices[12], 1.75, tolerance.rounding, "the matrix's x, after an update with no step");
    expectEqual(scene.movedBodies.length, 2, 'the number of movedBodies');
  }),

  check('rotation is drawn along the shortest arc', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, rotation: Math.PI - 0.05, angularVelocity: 0.2 / DT });
    scene.update(1.5 * DT);
    expectNear(box.getRenderAngle(), 0.05 - Math.PI, tolerance.direction, 'the drawn angle');
    expectNear(angleBetween(box.getRenderRotation(), turn(Z, Math.PI + 0.05)), 0, tolerance.direction, 'the error');
  }),

  check('a teleport or a new body is not smeared', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const runner = scene.createBody(RUNNER);
    scene.update(1.5 * DT);
    runner.setPosition([50, 0]);
    expectNear(runner.getRenderPosition().x, 50, tolerance.rounding, 'the drawn x');
    expectNear(scene.createBody({ position: [7, 7] }).getRenderPosition().x, 7, tolerance.rounding, 'a new drawn x');
    scene.update(DT);
    expectNear(runner.getRenderPosition().x, 50.5, tolerance.rounding, 'the drawn x a step later');
  }),

  check('step, interpolate and the interpolation switch set what is drawn', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const runner = scene.createBody(RUNNER);
    scene.step();
    expectNear(runner.getRenderPosition().x, 1, tolerance.rounding, 'the drawn x after step');
    scene.interpolate(0.3);
    expectNear(runner.getRenderPosition().x, 0.3, tolerance.rounding, 'the drawn x after interpolate');
    scene.interpolation = false;
    scene.update(1.5 * DT);
    expectNear(runner.getRenderPosition().x, 2, tolerance.rounding, 'the drawn x without interpolation');
  }),

  check('a body that stops is drawn where it stopped', async ({ createScene }) => {
    const scene = await createScene();
    const lift = scene.createBody({ type: 'kinematic', shape: CUBE });
    lift.moveTo(X);
    scene.update(1.5 * DT);
    scene.update(DT);
    expectNear(lift.getRenderPosition().x, 1, tolerance.rounding, 'the drawn x');
    expectEqual(scene.movedBodies, [lift], 'movedBodies as it arrives');
  }),

  check('while paused, update banks neither time nor force, and step still works', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, mass: 1, linearVelocity: X });
    scene.paused = true;
    for (let frame = 0; frame < 10; frame++) {
      box.applyForce([100, 0]);
      expectEqual(scene.update(DT), 0, 'the steps run while paused');
    }
    scene.paused = false;
    expectEqual(scene.update(1.5 * DT), 1, 'the steps run afterwards');
    expectNear(box.getLinearVelocity().x, 1, tolerance.velocity, 'vx');
    scene.paused = true;
    scene.step();
    expectNear(box.getPosition().x, 2 * DT, tolerance.rounding, 'x after a step');
  }),
]);
