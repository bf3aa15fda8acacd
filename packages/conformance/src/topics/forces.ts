import { Shapes } from '@anyphys/core';
import { X, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectNear, expectVector } from '../support/expect.js';
import { all, IN_3D, ROTATION } from '../support/needs.js';
import { CUBE } from '../support/shapes.js';
import { DT, G, runFor, runSteps } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const forces = topic('forces', [
  check('a force gives F / m, and is spent by its step', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, mass: 1 });
    runFor(scene, 1, () => box.applyForce([4, 0]));
    expectVector(box.getLinearVelocity(), [4, 0, 0], tolerance.velocity, 'the velocity');
    expectVector(box.getPosition(), [2, 0, 0], tolerance.fall, 'the position');
    runFor(scene, 1);
    expectVector(box.getLinearVelocity(), [4, 0, 0], tolerance.velocity, 'the velocity a second later');
  }),

  check('forces add to each other and to gravity', async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ shape: CUBE, mass: 50 });
    runFor(scene, 2, () => {
      box.applyForce([150, 0]);
      box.applyForce([-50, 0]);
    });
    expectNear(box.getLinearVelocity().x, 4, tolerance.velocity, 'vx');
    expectNear(box.getLinearVelocity().y, -2 * G, tolerance.velocity, 'vy');
  }),

  check('a force lasts through every substep', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity({ substeps: 4 });
    const box = scene.createBody({ shape: CUBE, mass: 2 });
    box.applyForce([60, 0]);
    scene.step(0.04);
    expectNear(box.getLinearVelocity().x, 1.2, tolerance.velocity);
  }),

  check('1 N on 1 kg every frame gives 1 m/s at 30, 60 and 144 Hz', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    for (const rate of [30, 60, 144]) {
      const box = scene.createBody({ shape: CUBE, mass: 1, position: [0, rate], linearVelocity: [0, 1] });
      for (let frame = 0; frame < rate; frame++) {
        box.applyForce(X);
        scene.update(1 / rate);
      }
      // Uses up the time and forces that the last frames left over.
      scene.update(2 * DT);
      expectNear(box.getLinearVelocity().x, 1, tolerance.velocity, `the speed at ${rate} Hz`);
    }
  }),

  check('a force from a listener acts as soon as its phase allows', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const early = ['acquisition', 'control', 'beforeSolve'] as const;
    for (const [i, phase] of [...early, ...(['afterSolve', 'validation', 'export'] as const)].entries()) {
      const box = scene.createBody({ shape: CUBE, mass: 1, position: [0, 3 * i] });
      const stop = scene.on(phase, () => box.applyForce([60, 0]));
      scene.step();
      stop();
      expectNear(box.getLinearVelocity().x, i < early.length ? 1 : 0, tolerance.velocity, `vx from ${phase}`);
      runSteps(scene, 2);
      expectNear(box.getLinearVelocity().x, 1, tolerance.velocity, `the later vx from ${phase}`);
    }
  }),

  check('a force from beforeSolve acts for that substep only', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity({ substeps: 4 });
    const box = scene.createBody({ shape: CUBE, mass: 1 });
    scene.on('beforeSolve', () => box.applyForce([3, 0]));
    runFor(scene, 1);
    expectNear(box.getLinearVelocity().x, 3, tolerance.velocity);
  }),

  check('an impulse gives J / m at once', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, mass: 4, linearVelocity: [1, 0] });
    box.applyImpulse([2, 8]);
    expectVector(box.getLinearVelocity(), [1.5, 2, 0], tolerance.mass, 'the velocity before a step');
    scene.step();
    expectVector(box.getLinearVelocity(), [1.5, 2, 0], tolerance.mass, 'the velocity after a step');
  }),

  check('an impulse at a point also gives r × J / I', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, mass: 6, position: [10, 5] });
    box.applyImpulse([0, 3], [10.5, 5]);
    box.applyAngularImpulse(1);
    for (const when of ['before', 'after']) {
      expectVector(box.getLinearVelocity(), [0, 0.5, 0], tolerance.mass, `the velocity ${when} a step`);
      expectVector(box.getAngularVelocity(), [0, 0, 2.5], tolerance.mass, `the spin ${when} a step`);
      scene.step();
    }
  }),

  check('a torque gives τ / I', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const plank = scene.createBody({ shape: Shapes.box(3, 1, 1), mass: 6 });
    runFor(scene, 1, () => plank.applyTorque(-10));
    runFor(scene, 0.5);
    expectVector(plank.getAngularVelocity(), [0, 0, -2], tolerance.velocity, 'the spin');
    expectVector(plank.getLinearVelocity(), ZERO, tolerance.rounding, 'the velocity');
  }),

  check('a force at a point turns about the centre of mass', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ colliders: [{ shape: CUBE, offset: [2, 0] }], mass: 6 });
    box.applyForce([0, 60], [1, 0]);
    scene.step();
    expectVector(box.getLinearVelocity(), [0, 1 / 6, 0], tolerance.velocity, 'the velocity');
    expectVector(box.getAngularVelocity(), [0, 0, -1], tolerance.velocity, 'the spin');
  }),

  check('a torque meets the inertia of the body as it is turned', all(ROTATION, IN_3D), async (context) => {
    const scene = await context.sceneWithoutGravity();
    const [pushed, struck] = [0, 5].map((x) =>
      scene.createBody({ shape: CUBE, position: [x, 0], rotation: Math.PI / 2, inertia: [2, 4, 5] }),
    );
    struck.applyAngularImpulse([4, 0, 0]);
    runFor(scene, 1, () => pushed.applyTorque([4, 0, 0]));
    expectVector(pushed.getAngularVelocity(), X, tolerance.velocity, 'the spin from a torque');
    expectVector(struck.getAngularVelocity(), X, tolerance.mass, 'the spin from an impulse');
  }),

  check('a kinematic body feels no gravity, force or impulse', async ({ createScene }) => {
    const scene = await createScene();
    const lift = scene.createBody({ type: 'kinematic', shape: CUBE });
    lift.applyImpulse([5, 0]);
    runFor(scene, 0.5, () => lift.applyForce([100, 0]));
    expectVector(lift.getPosition(), ZERO, tolerance.rounding);
  }),
]);
