import { check, topic } from '../harness/case.js';
import { fillArena } from '../support/arena.js';
import { expectAbove, expectEqual } from '../support/expect.js';
import { logEverything, motionOf } from '../support/recording.js';
import { CUBE } from '../support/shapes.js';
import { runFor } from '../support/stepping.js';

export const determinism = topic('determinism', [
  check('the same calls give the same bits and the same events', async ({ sceneWithFloor }) => {
    const runs: unknown[] = [];
    for (let run = 0; run < 2; run++) {
      const scene = await sceneWithFloor();
      const [boxes, log] = [fillArena(scene), logEverything(scene)];
      runFor(scene, 2);
      boxes[3].dispose();
      scene.createBody({ shape: CUBE, position: [0, 6] });
      runFor(scene, 2);
      expectAbove(log.length, 20, 'the number of events');
      runs.push([scene.checksum(), log, motionOf(scene)]);
    }
    expectEqual(runs[1], runs[0], 'the second run');
  }),

  check('reading and querying change nothing', async ({ sceneWithFloor }) => {
    const [quiet, watched] = [await sceneWithFloor(), await sceneWithFloor()];
    for (const scene of [quiet, watched]) fillArena(scene);
    runFor(quiet, 3);
    runFor(watched, 3, () => {
      motionOf(watched);
      watched.queries.castRayAll({ origin: [0, 20], direction: [0, -1] });
      watched.checksum();
    });
    expectEqual(motionOf(watched), motionOf(quiet), 'the watched run');
  }),

  check('the checksum tells a small difference of position or velocity', async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ shape: CUBE });
    const checksums = [scene.checksum()];
    box.setPosition([1e-4, 0]);
    checksums.push(scene.checksum());
    box.setLinearVelocity([0, 1e-4]);
    checksums.push(scene.checksum());
    expectEqual(new Set(checksums).size, 3, 'the number of different checksums');
  }),
]);
