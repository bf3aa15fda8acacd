import type { Phase, PhysicsScene } from '@anyphys/core';
import { X } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectError, expectNear, expectRejection, thrownBy } from '../support/expect.js';
import { motionOf } from '../support/recording.js';
import { CUBE, cube } from '../support/shapes.js';
import { tolerance } from '../tolerances.js';

const PHASES = ['acquisition', 'control', 'physics', 'validation', 'export'] as const;

function logPhases(scene: PhysicsScene): string[] {
  const log: string[] = [];
  for (const type of [...PHASES, 'beforeSolve', 'afterSolve'] as const) {
    scene.on(type, (seconds) => log.push(`${type} ${Math.round(seconds * 1000)}`));
  }
  return log;
}

export const phases = topic('phases', [
  check('a step runs five phases in order, with a solve for each substep', async ({ createScene }) => {
    const scene = await createScene({ substeps: 2, timestep: 0.02 });
    const log = logPhases(scene);
    scene.step();
    const substep = ['beforeSolve 10', 'afterSolve 10'];
    expectEqual(log, [
      'acquisition 20',
      'control 20',
      'physics 20',
      ...substep,
      ...substep,
      'validation 20',
      'export 20',
    ]);
    expectEqual(scene.stepCount, 1, 'stepCount');
  }),

  check('afterSolve sees the result of each substep', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity({ substeps: 4 });
    const box = scene.createBody({ shape: CUBE, linearVelocity: [10, 0] });
    const path: number[] = [];
    scene.on('afterSolve', () => path.push(box.getPosition().x));
    scene.step(0.04);
    expectEqual(path.length, 4, 'the number of substeps');
    for (const [i, x] of path.entries()) expectNear(x, 0.1 * (i + 1), tolerance.rounding, `x after substep ${i + 1}`);
  }),

  check('runPhase, five times, is a step', async ({ sceneWithFloor }) => {
    const [whole, byPhase] = [await sceneWithFloor(), await sceneWithFloor()];
    for (const scene of [whole, byPhase]) scene.createBody({ shape: CUBE, position: [0, 1], linearVelocity: X });
    for (let step = 0; step < 40; step++) {
      whole.step();
      for (const phase of PHASES) byPhase.runPhase(phase);
    }
    expectEqual([byPhase.stepCount, motionOf(byPhase)], [40, motionOf(whole)]);
  }),

  check('contact and trigger listeners run in validation', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    scene.createBody({ colliders: [{ shape: CUBE }, { shape: cube(2), sensor: true }], position: [0, 0.6] });
    const heard: string[] = [];
    let current: Phase;
    for (const type of ['triggerEnter', 'contactEnter'] as const)
      scene.on(type, () => heard.push(`${type} ${current}`));
    for (let step = 0; step < 30; step++) for (current of PHASES) scene.runPhase(current);
    expectEqual(heard, ['triggerEnter validation', 'contactEnter validation']);
  }),

  check('a phase out of order is refused', async ({ createScene }) => {
    const scene = await createScene();
    expectError('invalid-argument', () => scene.runPhase('physics'));
    scene.runPhase('acquisition');
    expectError('invalid-argument', () => scene.runPhase('acquisition'));
    expectError('invalid-argument', () => scene.step());
    for (const phase of PHASES.slice(1)) scene.runPhase(phase);
    scene.step();
    expectEqual(scene.stepCount, 2, 'stepCount');
  }),

  check('mid-step, stepping, snapshots and rebuilds are refused', async ({ createScene, backend }) => {
    const scene = await createScene();
    const snapshot = scene.snapshot();
    const switches: Promise<void>[] = [];
    for (const phase of [...PHASES, 'afterSolve'] as const) {
      scene.on(phase, () => {
        switches.push(expectRejection('invalid-argument', async () => scene.switchBackend(backend)));
        expectError('invalid-argument', () => scene.step());
        expectError('invalid-argument', () => scene.update(1));
        expectError('invalid-argument', () => scene.runPhase('acquisition'));
        expectError('invalid-argument', () => scene.snapshot());
        expectError('invalid-argument', () => scene.restore(snapshot));
        expectError('invalid-argument', () => scene.setUnitsPerMeter(10));
      });
    }
    const error = thrownBy(() => scene.step());
    await Promise.all(switches);
    if (error) throw error;
    expectEqual([switches.length, scene.stepCount, scene.unitsPerMeter], [6, 1, 1]);
  }),
]);
