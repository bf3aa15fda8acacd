import { check, topic } from '../harness/case.js';
import { watchConsole } from '../support/console.js';
import { expectEqual, expectNear } from '../support/expect.js';
import { CUBE } from '../support/shapes.js';
import { G, runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

interface NodeProcess {
  eventNames(): (string | symbol)[];
  listenerCount(name: string | symbol): number;
}

/** The page's or the process's globals and handlers. */
function footprint(): string[] {
  const { process } = globalThis as { process?: Partial<NodeProcess> };
  const handlers = process?.eventNames?.().map((name) => `${String(name)} × ${process.listenerCount?.(name)}`);
  return [...Object.getOwnPropertyNames(globalThis), ...(handlers ?? [])];
}

export const loading = topic('loading', [
  check('shutdown disposes every scene, and the next load leaves nothing behind', async ({ backend, createScene }) => {
    const earlier = await createScene();
    backend.shutdown();
    expectEqual(earlier.disposed, true, 'whether an earlier scene is disposed');
    const [before, printed] = [footprint(), watchConsole()];
    const [scene] = await Promise.all([createScene(), backend.preload()]).finally(printed.stop);
    expectEqual(printed.lines, [], 'what was printed');
    expectEqual(
      footprint().filter((item) => !before.includes(item)),
      [],
      'what was left behind',
    );
    const box = scene.createBody({ shape: CUBE });
    runFor(scene, 1);
    expectNear(box.getLinearVelocity().y, -G, tolerance.velocity, 'vy');
    expectEqual([scene.backend, scene.native() !== undefined], [backend, true], 'the backend and its native world');
  }),
]);
