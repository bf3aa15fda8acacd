import type { PhysicsAPI } from '@anyphys/core';
import { runChecks } from '../quality/checks.js';
import { type Observation, Observer } from '../quality/observer.js';
import type { BenchScene, LiveScene } from '../scenes/types.js';
import { type OnProgress, play, withScene } from './play.js';
import { median } from './statistics.js';

export interface Loaded {
  /** From nothing to a first, empty scene. */
  loadMs: number;
  /** Such as 'simd'. */
  build: string;
  /** Gzipped. Null where the engine's files cannot be read. */
  downloadBytes: number | null;
}

/** One backend on one scene. The methods are called in this order, and `time` once for each repeat. */
export interface Trial {
  load(): Promise<Loaded>;
  /** Watches one run for quality, then keeps running until the engine is at full speed. */
  warmUp(steps: number, onProgress?: OnProgress): Promise<Observation>;
  /** A run with nothing watching it. Returns each frame's time in ms. */
  time(steps: number, onProgress?: OnProgress): Promise<Float64Array>;
  /** If this throws, the backend is reported as failed. */
  close(): void | Promise<void>;
}

const MIN_WARM_UP_MS = 700;
const MAX_WARM_UP_MS = 3000;

/** A trial in this thread. `measureDownload` gives the gzipped size of the files that the loaded build names. */
export function createTrial(
  backend: PhysicsAPI,
  source: BenchScene,
  measureDownload?: (files: readonly string[]) => number | null | Promise<number | null>,
): Trial {
  const time = (steps: number, onProgress?: OnProgress): Promise<Float64Array> =>
    withScene(backend, source, (live) => {
      // The warm-up has recorded the warnings. Without a listener, they would go to the console.
      live.scene.on('warning', () => {});
      return play(live, steps, onProgress);
    });

  async function load(): Promise<Loaded> {
    const start = performance.now();
    const scene = await backend.createScene({ dimensions: source.requires.dimensions });
    const loadMs = performance.now() - start;
    scene.dispose();
    const { name = 'default', files = [] } = backend.build ?? {};
    return { loadMs, build: name, downloadBytes: (await measureDownload?.(files)) ?? null };
  }

  async function observe(live: LiveScene, steps: number, onProgress?: OnProgress): Promise<Observation> {
    const observer = new Observer(live.scene, source, steps);
    await play(live, steps, onProgress, (framesDone) => observer.afterFrame(framesDone));
    return observer.finish(await runChecks(live));
  }

  async function warmUp(steps: number, onProgress?: OnProgress): Promise<Observation> {
    const start = performance.now();
    const observation = await withScene(backend, source, (live) => observe(live, steps, onProgress));
    // Hot wasm is compiled again in the background, so go on for as long as the runs still get faster.
    let best = Infinity;
    while (performance.now() - start < MAX_WARM_UP_MS) {
      const latest = median(await time(steps, () => onProgress?.(1)));
      if (latest >= 0.95 * best && performance.now() - start > MIN_WARM_UP_MS) break;
      best = Math.min(best, latest);
    }
    return observation;
  }

  return { load, warmUp, time, close: () => {} };
}
