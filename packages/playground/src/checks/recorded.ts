// A stopped comparison keeps what it has measured: the worker sends each result as it comes, and the page ranks them.
import { type Comparison, compare, type Preference, type SceneInfo, type Trial } from '@anyphys/bench';
import { whyUnsupported } from '@anyphys/bench/internal';
import { backends } from '../backends.js';
import { messageOf } from '../errors.js';

type Stage = 'load' | 'warmUp' | 'time';

/** What one call of a backend's trial came to. */
export interface Outcome {
  backend: string;
  stage: Stage;
  value?: unknown;
  error?: { code: unknown; message: string };
}

export function recorded(backend: string, trial: Trial, onOutcome: (outcome: Outcome) => void): Trial {
  async function record<Value>(stage: Stage, pending: Promise<Value>): Promise<Value> {
    try {
      onOutcome({ backend, stage, value: await pending });
    } catch (error) {
      onOutcome({ backend, stage, error: { code: Object(error).code, message: messageOf(error) } });
    }
    return pending;
  }
  return {
    ...trial,
    load: (...args) => record('load', trial.load(...args)),
    warmUp: (...args) => record('warmUp', trial.warmUp(...args)),
    time: (...args) => record('time', trial.time(...args)),
  };
}

/** Ranks the backends that were timed, on as many runs as they all had. Undefined if none was. */
export async function compareRecorded(
  scene: SceneInfo,
  outcomes: readonly Outcome[],
  options: { prefer: Preference; steps?: number },
): Promise<{ comparison: Comparison; repeats: number; missing: string[] } | undefined> {
  const of = (name: string): Outcome[] => outcomes.filter(({ backend }) => backend === name);
  const hasFailed = (name: string): boolean => of(name).some(({ error }) => error);
  const runs = (name: string): number =>
    hasFailed(name) ? 0 : of(name).filter(({ stage }) => stage === 'time').length;
  const known = backends.filter((each) => whyUnsupported(each, scene) || hasFailed(each.name) || runs(each.name) > 0);
  const repeats = Math.min(...backends.map(({ name }) => runs(name) || Infinity));
  if (repeats === Infinity) return undefined;

  const createTrial = ({ name }: { name: string }): Trial => {
    const queue = of(name);
    const failure = queue.find(({ error }) => error)?.error;
    const next = () => (failure ? Promise.reject(failure) : Promise.resolve(queue.shift()?.value as never));
    return { load: next, warmUp: next, time: next, close: () => {} };
  };
  const comparison = await compare({ ...options, scenes: [scene], backends: known, repeats, createTrial });
  return { comparison, repeats, missing: backends.filter((each) => !known.includes(each)).map(({ name }) => name) };
}
