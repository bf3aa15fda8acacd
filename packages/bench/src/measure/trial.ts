import type { PhysicsAPI } from '@anyphys/core';
import { runChecks } from '../quality/checks.js';
import { type Observation, Observer } from '../quality/observer.js';
import type { BenchScene, LiveScene } from '../scenes/types.js';
import { withSettings } from '../tuning/settings.js';
import type { Probe, SolverSettings } from '../tuning/types.js';
import { type OnProgress, play, withScene } from './play.js';
import { median } from './statistics.js';

/** What loading a backend cost. */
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
  /** With `settings`, `warmUp` and `time` use those in place of the scene's own. */
  load(settings?: SolverSettings): Promise<Loaded>;
  /**
   * Only for tuning. Watches and times one run with these settings, or else the scene's own. Gives up with null after
   * `limitMs`.
   */
  probe?(
    steps: number,
    settings: SolverSettings | undefined,
    limitMs: number,
    onProgress?: OnProgress,
  ): Promise<Probe | null>;
  /** Watches one run for quality, then keeps running until the engine is at full speed. */
  warmUp(steps: number, onProgress?: OnProgress): Promise<Observation>;
  /** A run with nothing watching it. Returns each frame's time in ms. */
  time(steps: number, onProgress?: OnProgress): Promise<Float64Array>;
  /** If this throws, the backend is reported as failed. */
  close(): void | Promise<void>;
}

const MIN_WARM_UP_MS = 700;
const MAX_WARM_UP_MS = 3000;
/** A probe runs again until it has taken this long, since one short run is mostly noise. */
const MIN_PROBE_MS = 200;

/** A trial in this thread. `measureDownload` gives the gzipped size of the files that the loaded build names. */
export function createTrial(
  backend: PhysicsAPI,
  source: BenchScene,
  measureDownload?: (files: readonly string[]) => number | null | Promise<number | null>,
): Required<Trial> {
  let configured = backend;
  const time = (steps: number, onProgress?: OnProgress, on = configured): Promise<Float64Array> =>
    withScene(on, source, (live) => {
      // The warm-up has recorded the warnings. Without a listener, they would go to the console.
      live.scene.on('warning', () => {});
      return play(live, steps, onProgress);
    });

  async function load(settings?: SolverSettings): Promise<Loaded> {
    configured = withSettings(backend, settings);
    const start = performance.now();
    const scene = await backend.createScene({ dimensions: source.requires.dimensions });
    const loadMs = performance.now() - start;
    scene.dispose();
    const { name = 'default', files = [] } = backend.build ?? {};
    return { loadMs, build: name, downloadBytes: (await measureDownload?.(files)) ?? null };
  }

  async function observe(live: LiveScene, steps: number, onProgress?: OnProgress): Promise<Observation> {
    const observer = new Observer(live.scene, source, steps);
    await play(live, steps, onProgress, observer);
    return observer.finish(await runChecks(live));
  }

  async function warmUp(steps: number, onProgress?: OnProgress): Promise<Observation> {
    const start = performance.now();
    const observation = await withScene(configured, source, (live) => observe(live, steps, onProgress));
    // Hot wasm is compiled again in the background, so go on for as long as the runs still get faster.
    let best = Infinity;
    while (performance.now() - start < MAX_WARM_UP_MS) {
      const latest = median(await time(steps, () => onProgress?.(1)));
      if (latest >= 0.95 * best && performance.now() - start > MIN_WARM_UP_MS) break;
      best = Math.min(best, latest);
    }
    return observation;
  }

  async function probe(
    steps: number,
    wanted: SolverSettings | undefined,
    limitMs: number,
    onProgress?: OnProgress,
  ): Promise<Probe | null> {
    const start = performance.now();
    const timeIsUp = new Error('time is up');
    const checkTime = (fraction: number): unknown => {
      if (performance.now() - start > limitMs) throw timeIsUp;
      return onProgress?.(fraction);
    };
    let settings: SolverSettings = { substeps: 1 };
    const tried = withSettings(backend, wanted, (used) => (settings = used));
    try {
      let ms = Infinity;
      const findings = await withScene(tried, source, async (live) => {
        const observer = new Observer(live.scene, source, steps);
        ms = median(await play(live, steps, checkTime, observer));
        return observer.findings(await runChecks(live));
      });
      // Watching slows a run, so only runs of one kind can be set against each other.
      while (performance.now() - start < Math.min(MIN_PROBE_MS, limitMs / 2)) {
        await withScene(tried, source, async (live) => {
          ms = Math.min(
            ms,
            median(await play(live, steps, () => onProgress?.(1), new Observer(live.scene, source, steps))),
          );
        });
      }
      return { settings, findings, ms };
    } catch (error) {
      if (error === timeIsUp) return null;
      throw error;
    }
  }

  return { load, probe, warmUp, time, close: () => {} };
}
