import { Session } from 'node:inspector/promises';
import { median } from './timing.js';

const SDK_FOLDER = new URL('../../../packages/', import.meta.url).href;

/** The microseconds of a frame that the sampling profiler finds in the core and the adapter, and not in the engine. */
export async function timeInSdk(frame: () => void, frames: number): Promise<number> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: 200 });
  await session.post('Profiler.start');
  for (let i = 0; i < frames; i++) frame();
  const { profile } = await session.post('Profiler.stop');
  session.disconnect();
  const ours = new Set(
    profile.nodes.filter(({ callFrame }) => callFrame.url.startsWith(SDK_FOLDER)).map(({ id }) => id),
  );
  const { samples = [], timeDeltas = [] } = profile;
  return (samples.filter((id) => ours.has(id)).length * median(timeDeltas)) / frames;
}

/** The bytes of JavaScript heap that a frame allocates. A collection before each leaves room for all of it. */
export function garbageOf(frame: () => void, frames: number): number {
  const growth = (run: () => void): number =>
    median(
      Array.from({ length: frames }, () => {
        globalThis.gc?.({ type: 'minor' });
        const before = process.memoryUsage().heapUsed;
        run();
        return process.memoryUsage().heapUsed - before;
      }),
    );
  return Math.max(0, growth(frame) - growth(() => {}));
}
