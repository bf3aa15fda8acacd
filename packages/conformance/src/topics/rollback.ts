import { type PhysicsScene, type PhysicsSnapshot, Shapes } from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { fillArena } from '../support/arena.js';
import { expectAbove, expectEqual, expectTrue } from '../support/expect.js';
import { JOINTS, TARGET_JOINT } from '../support/joints.js';
import { all, CCD, EXACT_ROLLBACK } from '../support/needs.js';
import { logEverything, motionOf } from '../support/recording.js';
import { CUBE, cube, SURFACES } from '../support/shapes.js';
import { runSteps } from '../support/stepping.js';
import { Y } from '../support/vectors.js';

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

/** What the other player did in a frame: mostly nothing. */
function applyInput(scene: PhysicsScene, frame: number): void {
  const boxes = scene.bodies.filter(({ type }) => type === 'dynamic');
  const box = boxes[frame % boxes.length];
  const { x } = box.getPosition();
  if (frame % 55 === 0) scene.createBody({ shape: CUBE, position: [Math.sin(frame), 6] });
  else if (frame % 55 === 25) box.dispose();
  else box.applyImpulse([-Math.sign(x) * 2, 5]);
}

const hasInput = (frame: number): boolean => frame % 5 === 0;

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

  check(
    'two scenes agree for 1,000 frames, though inputs reach one up to 8 frames late',
    EXACT_ROLLBACK,
    async (context) => {
      const [frames, longestDelay] = [1000, 8];
      const createPeer = async () => {
        const scene = await context.sceneWithFloor({}, { maxBodies: 64 });
        fillArena(scene);
        const [log, history] = [logEverything(scene), [] as string[]];
        const advance = (frame: number, withInput: boolean): void => {
          log.length = 0;
          if (withInput) applyInput(scene, frame);
          scene.step();
          history[frame] = `${scene.checksum()} ${log}`;
        };
        return { scene, history, advance };
      };
      const [host, guest] = [await createPeer(), await createPeer()];
      const arrival = (frame: number): number => frame + ((frame / 5) % (longestDelay + 1));
      const ring: PhysicsSnapshot[] = [];
      for (let now = 0; now < frames + longestDelay; now++) {
        host.advance(now, hasInput(now));
        let frame = Math.max(0, now - longestDelay);
        while (frame < now && !(hasInput(frame) && arrival(frame) === now)) frame++;
        if (frame < now) guest.scene.restore(ring[frame % (longestDelay + 1)]);
        for (; frame <= now; frame++) {
          const slot = frame % (longestDelay + 1);
          ring[slot] = guest.scene.snapshot(ring[slot]);
          guest.advance(frame, hasInput(frame) && arrival(frame) <= now);
        }
      }
      for (let frame = 0; frame < frames; frame++)
        expectEqual(guest.history[frame], host.history[frame], `frame ${frame}`);
      expectAbove(
        host.history.filter((entry) => entry.includes('Enter')).length,
        100,
        'the number of frames with an enter',
      );
    },
  ),
]);
