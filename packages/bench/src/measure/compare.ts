import type { BackendInfo } from '../backend-info.js';
import type { Observation } from '../quality/observer.js';
import { judge } from '../quality/verdict.js';
import type { Preference } from '../ranking/criteria.js';
import { recommend } from '../ranking/recommend.js';
import { whyUnsupported } from '../scenes/needs.js';
import type { SceneInfo } from '../scenes/types.js';
import type { Comparison, Recording } from './comparison.js';
import type { OnProgress } from './play.js';
import { median, percentile } from './statistics.js';
import type { Loaded, Trial } from './trial.js';
import type { Measured, NotMeasured, Result } from './types.js';

export interface CompareOptions<Scene extends SceneInfo, Backend extends BackendInfo> {
  scenes: readonly Scene[];
  backends: readonly Backend[];
  /** `createTrial`, or a stand-in that runs it in another process or worker. */
  createTrial(backend: Backend, scene: Scene): Trial;
  /** The length of a run. Defaults to each scene's own. */
  steps?: number;
  /** Timed runs of each backend. Default 3. */
  repeats?: number;
  /** Default 'speed'. */
  prefer?: Preference;
  /** `fraction` is of the whole comparison. The run waits for a promise. */
  onProgress?(progress: { fraction: number; scene: string; backend: string; stage: string }): unknown;
}

/** One backend's progress through one scene. */
interface Entry {
  readonly backend: string;
  readonly trial: Trial;
  readonly runs: Float64Array[];
  warm?: { loaded: Loaded; observation: Observation };
  stopped?: Pick<NotMeasured, 'status' | 'message'>;
}

/** Measures every backend on every scene, one run at a time. A backend that fails is reported, and the rest go on. */
export async function compare<Scene extends SceneInfo, Backend extends BackendInfo>(
  options: CompareOptions<Scene, Backend>,
): Promise<Comparison> {
  const { scenes, backends, repeats = 3, prefer = 'speed' } = options;
  const results: Result[] = [];
  const recordings = new Map<Result, Recording>();
  const turns = scenes.length * backends.length * (repeats + 1);
  let turnsDone = 0;

  for (const scene of scenes) {
    const steps = options.steps ?? scene.steps;
    const entries = backends.map((backend): Entry => {
      const message = whyUnsupported(backend, scene);
      const stopped = message ? ({ status: 'unsupported', message } as const) : undefined;
      return { backend: backend.name, trial: options.createTrial(backend, scene), runs: [], stopped };
    });
    try {
      for (let round = 0; round <= repeats; round++) {
        const stage = round === 0 ? 'warming up' : `run ${round} of ${repeats}`;
        // Taking turns, with a new backend first in each round, spreads the machine's noise over them all.
        for (const entry of rotated(entries, round)) {
          await takeTurn(entry, steps, (part) =>
            options.onProgress?.({
              fraction: (turnsDone + part) / turns,
              scene: scene.name,
              backend: entry.backend,
              stage,
            }),
          );
          turnsDone++;
        }
      }
    } finally {
      await Promise.all(entries.map(close));
    }
    results.push(...summarise(scene.name, entries, recordings));
  }
  return { scenes, backends, results, recordings, recommendation: recommend(results, { prefer, backends }) };
}

function rotated<T>(items: readonly T[], by: number): T[] {
  return items.map((_, index) => items[(index + by) % items.length]);
}

async function takeTurn(entry: Entry, steps: number, onProgress: OnProgress): Promise<void> {
  if (entry.stopped) return;
  await onProgress(0);
  try {
    if (entry.warm) entry.runs.push(await entry.trial.time(steps, onProgress));
    else entry.warm = { loaded: await entry.trial.load(), observation: await entry.trial.warmUp(steps, onProgress) };
  } catch (error) {
    stop(entry, error);
  }
}

async function close(entry: Entry): Promise<void> {
  try {
    await entry.trial.close();
  } catch (error) {
    stop(entry, error);
  }
}

function stop(entry: Entry, error: unknown): void {
  // By its code, not its class: an outside adapter may bring its own copy of the core.
  const { code, message = String(error) } = Object(error);
  entry.stopped ??= { status: code === 'unsupported' ? 'unsupported' : 'failed', message };
}

function summarise(scene: string, entries: readonly Entry[], recordings: Map<Result, Recording>): Result[] {
  const allFindings = entries.flatMap(({ warm, stopped }) => (warm && !stopped ? [warm.observation.findings] : []));
  return entries.map(({ backend, runs, warm, stopped }): Result => {
    if (stopped || !warm) return { scene, backend, status: 'failed', message: 'it never ran', ...stopped };
    const { findings, bodies, engineBytes, warnings, ...seen } = warm.observation;
    const repeats = runs.map((run) => ({ median: median(run), p95: percentile(run, 0.95) }));
    const result: Measured = {
      scene,
      backend,
      status: 'ok',
      steps: runs[0].length,
      bodies,
      frameMs: { median: median(repeats.map((run) => run.median)), p95: median(repeats.map((run) => run.p95)) },
      repeats,
      ...warm.loaded,
      engineBytes,
      quality: judge(findings, allFindings),
      warnings,
    };
    recordings.set(result, { ...seen, timeline: runs[0].map((_, frame) => median(runs.map((run) => run[frame]))) });
    return result;
  });
}
