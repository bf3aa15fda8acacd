import { type PhysicsScene, Shapes } from '@anyphys/core';
import { Y } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { fillArena } from '../support/arena.js';
import { expectEqual, expectTrue } from '../support/expect.js';
import { JOINTS, TARGET_JOINT } from '../support/joints.js';
import { all, CCD, EXACT_ROLLBACK, JOINT_FORCES, RODS } from '../support/needs.js';
import { logEverything, motionOf } from '../support/recording.js';
import { CUBE, cube, SURFACES } from '../support/shapes.js';
import { runSteps } from '../support/stepping.js';

/** Plays from here three times, and expects the same checksum at every step and the same events. */
function expectExactReplay(scene: PhysicsScene, log: string[], steps: number, script?: (step: number) => void): void {
  const snapshot = scene.snapshot();
  const play = (): { checksums: number[]; events: string[]; motion: number[][] } => {
    log.length = 0;
    const checksums = Array.from({ length: steps }, (_, step) => {
      script?.(step);
      scene.step();
      return scene.checksum();
    });
    return { checksums, events: [...log], motion: motionOf(scene) };
  };
  const first = play();
  for (let replay = 0; replay < 2; replay++) {
    scene.restore(snapshot);
    const { checksums, events, motion } = play();
    const firstDifference = checksums.findIndex((checksum, step) => checksum !== first.checksums[step]);
    expectTrue(firstDifference < 0, `the same bits, but step ${firstDifference} of the replay differs`);
    expectEqual(events, first.events, 'the events of the replay');
    expectEqual(motion, first.motion, 'the end of the replay');
  }
}

const BREAKING = all(RODS, JOINT_FORCES, EXACT_ROLLBACK);

export const rollback = topic('rollback', [
  check('a replay from mid-impact is bit-identical', EXACT_ROLLBACK, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    fillArena(scene);
    const log = logEverything(scene);
    runSteps(scene, 90);
    expectExactReplay(scene, log, 270);
  }),

  check(
    'a replay that makes, changes and disposes bodies is bit-identical',
    EXACT_ROLLBACK,
    async ({ sceneWithFloor }) => {
      const scene = await sceneWithFloor();
      const [boxes, log] = [fillArena(scene), logEverything(scene)];
      runSteps(scene, 60);
      boxes[0].applyImpulse([3, 3]);
      boxes[1].setPosition([4, 4]);
      expectExactReplay(scene, log, 120, (step) => {
        if (step % 20 === 5) boxes[(step - 5) / 20].dispose();
        if (step % 20 === 10) scene.createBody({ shape: cube(0.5 + step / 100), position: [0, 7] });
        if (step === 30) boxes[7].colliders[0].setShape(cube(1.2));
        if (step === 40) boxes[8].type = 'static';
        if (step === 50) scene.setPairCollides(boxes[9], boxes[10], false);
        if (step === 60) boxes[11].colliders[0].setFilter({ collidesWith: 0 });
        if (step === 70) scene.setGravity([1, -5]);
      });
    },
  ),

  check('a replay that adds thousands of bodies is bit-identical', EXACT_ROLLBACK, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    fillArena(scene);
    const log = logEverything(scene);
    runSteps(scene, 60);
    expectExactReplay(scene, log, 4, (step) => {
      for (let i = 0; i < 500; i++) scene.createBody({ shape: CUBE, position: [2 * i - 500, 30 + 2 * step] });
    });
  }),

  ...[...JOINTS, TARGET_JOINT].map(({ name, needs, hang }) =>
    check(
      `a replay that makes and disposes a ${name} is bit-identical`,
      all(needs, EXACT_ROLLBACK),
      async (context) => {
        const scene = await context.sceneWithFloor();
        const [boxes, log] = [fillArena(scene), logEverything(scene)];
        const made = [hang(boxes[2]), hang(boxes[5])];
        runSteps(scene, 60);
        expectExactReplay(scene, log, 90, (step) => {
          if (step === 20) made[0].dispose();
          if (step === 40) hang(boxes[7]);
          if (step === 60) boxes[5].dispose();
        });
      },
    ),
  ),

  ...SURFACES.map(({ name, shape, needs }) =>
    check(
      `a replay on a ${name}, with a ledge and a bullet, is bit-identical`,
      all(needs, CCD, EXACT_ROLLBACK),
      async (context) => {
        const scene = await context.createScene();
        const ground = scene.createBody({ type: 'static', shape });
        scene.createBody({
          type: 'static',
          colliders: [{ shape: Shapes.box(2, 0.2, 2), oneWay: Y }],
          position: [8, 2],
        });
        fillArena(scene);
        scene.createBody({ shape: CUBE, position: [8, 0.5], linearVelocity: [0, 7] });
        const log = logEverything(scene);
        runSteps(scene, 15);
        expectExactReplay(scene, log, 120, (step) => {
          if (step === 60)
            scene.createBody({ shape: cube(0.2), position: [0, 12], linearVelocity: [0, -80], ccd: true });
          if (step === 100) ground.dispose();
        });
      },
    ),
  ),

  check('a joint that broke is whole again, and breaks in the same step', BREAKING, async ({ createScene }) => {
    const scene = await createScene();
    const bodyB = scene.createBody({ shape: CUBE, mass: 1 });
    const rod = scene.createJoint({ type: 'distance', bodyB, anchor: Y, breakForce: 30 });
    const log: string[] = [];
    scene.on('jointBreak', () => log.push(`break at ${scene.stepCount}`));
    expectExactReplay(scene, log, 40, (step) => bodyB.applyForce([0, -step]));
    expectEqual([rod.disposed, log.length], [true, 1], 'whether it is broken, and how often it broke');
  }),
]);
