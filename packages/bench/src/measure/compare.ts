import type { BackendInfo } from '../backend-info.js';
import type { Observation } from '../quality/observer.js';
import { judge, type Rival } from '../quality/verdict.js';
import type { Preference } from '../ranking/criteria.js';
import { recommend } from '../ranking/recommend.js';
import { whyUnsupported } from '../scenes/needs.js';
import type { SceneInfo } from '../scenes/types.js';
import { tune } from '../tuning/tune.js';
import type { Tuning } from '../tuning/types.js';
import type { Comparison, Recording } from './comparison.js';
import type { OnProgress } from './play.js';
import { median, percentile } from './statistics.js';
import type { Loaded, Trial } from './trial.js';
import type { Measured, NotMeasured, Result } from './types.js';

/** What `compare` measures, and how. */
export interface CompareOptions<Scene extends SceneInfo, Backend extends BackendInfo> {
  /** Measured one after another. */
  scenes: readonly Scene[];
  /** They take turns on each scene. */
  backends: readonly Backend[];
  /** `createTrial`, or a stand-in that runs it in another process or worker. */
  createTrial(backend: Backend, scene: Scene): Trial;
  /** The length of a run. Defaults to each scene's own. */
  steps?: number;
  /** Timed runs of each backend. Default 3. */
  repeats?: number;
  /** Default 'speed'. */
  prefer?: Preference;
  /** Seconds to spend, for each scene, on finding each backend's cheapest sound settings, which are then measured. */
  tuneSeconds?: number;
  /** Earlier results. A backend that does far worse than one of them on the same scene has a flaw. */
  baseline?: readonly Result[];
  /** `fraction` is of the whole comparison. The run waits for a promise. */
  onProgress?(progress: { fraction: number; scene: string; backend: string; stage: string }): unknown;
}

/** One backend's progress through one scene. */
interface Entry {
  readonly backend: string;
  readonly trial: Trial;
  readonly tuning?: Tuning;
  readonly runs: Float64Array[];
  warm?: { loaded: Loaded; observation: Observation };
  stopped?: Pick<NotMeasured, 'status' | 'message'>;
}

/** Measures every backend on every scene, one run at a time. A backend that fails is reported, and the rest go on. */
export async function compare<Scene extends SceneInfo, Backend extends BackendInfo>(
  options: CompareOptions<Scene, Backend>,
): Promise<Comparison> {
  const { scenes, backends, repeats = 3, prefer = 'speed', tuneSeconds, baseline = [] } = options;
  const results: Result[] = [];
  const recordings = new Map<Result, Recording>();
  /** Of a scene's progress. */
  const tuningShare = tuneSeconds === undefined ? 0 : 0.6;
  const turns = backends.length * (repeats + 1);

  for (const [index, scene] of scenes.entries()) {
    const steps = options.steps ?? scene.steps;
    const report = (part: number, backend: string, stage: string): unknown =>
      options.onProgress?.({ fraction: (index + part) / scenes.length, scene: scene.name, backend, stage });
    const able = backends.filter((backend) => !whyUnsupported(backend, scene));
    const rivals: Rival[] = baseline.flatMap((each) =>
      each.status === 'ok' && each.scene === scene.name ? [each.quality] : [],
    );
    const tuned =
      tuneSeconds === undefined
        ? undefined
        : await tune({
            backends: able,
            createTrial: (backend) => options.createTrial(backend, scene),
            steps,
            seconds: tuneSeconds,
            rivals,
            onProgress: (part, backend, stage) => report(tuningShare * part, backend, stage),
          });
    let turnsDone = 0;
    const entries = backends.map((backend): Entry => {
      const message = whyUnsupported(backend, scene);
      const stopped = message ? ({ status: 'unsupported', message } as const) : undefined;
      const tuning = tuned?.tunings.get(backend);
      return { backend: backend.name, trial: options.createTrial(backend, scene), tuning, runs: [], stopped };
    });
    try {
      for (let round = 0; round <= repeats; round++) {
        const stage = round === 0 ? 'warming up' : `run ${round} of ${repeats}`;
        // Taking turns, with a new backend first in each round, spreads the machine's noise over them all.
        for (const entry of rotated(entries, round)) {
          await takeTurn(entry, steps, (part) =>
            report(tuningShare + ((1 - tuningShare) * (turnsDone + part)) / turns, entry.backend, stage),
          );
          turnsDone++;
        }
      }
    } finally {
      await Promise.all(entries.map(close));
    }
    // Tuned runs are held to what the search held them to, and not to each other's luck.
    const seen = entries.flatMap(({ warm, stopped, tuning }) =>
      warm && !stopped && !isChanged(tuning) ? [warm.observation.findings] : [],
    );
    results.push(...summarise(scene.name, entries, [...(tuned?.rivals ?? rivals), ...seen], recordings));
  }
  return { scenes, backends, results, recordings, recommendation: recommend(results, { prefer, backends }) };
}

function isChanged(tuning?: Tuning): boolean {
  return tuning?.outcome === 'cheaper' || tuning?.outcome === 'mended';
}

function rotated<T>(items: readonly T[], by: number): T[] {
  return items.map((_, index) => items[(index + by) % items.length]);
}

async function takeTurn(entry: Entry, steps: number, onProgress: OnProgress): Promise<void> {
  if (entry.stopped) return;
  await onProgress(0);
  try {
    if (entry.warm) entry.runs.push(await entry.trial.time(steps, onProgress));
    else {
      const loaded = await entry.trial.load(entry.tuning?.settings);
      entry.warm = { loaded, observation: await entry.trial.warmUp(steps, onProgress) };
    }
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

function summarise(
  scene: string,
  entries: readonly Entry[],
  rivals: readonly Rival[],
  recordings: Map<Result, Recording>,
): Result[] {
  return entries.map(({ backend, runs, warm, stopped, tuning }): Result => {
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
      quality: judge(findings, rivals),
      warnings,
      ...(tuning && { tuning }),
    };
    recordings.set(result, { ...seen, timeline: runs[0].map((_, frame) => median(runs.map((run) => run[frame]))) });
    return result;
  });
}
