import { PhysicsError } from '@anyphys/core';
import type { BackendInfo } from '../backend-info.js';
import type { Trial } from '../measure/trial.js';
import { isSuspect, judge, type Rival } from '../quality/verdict.js';
import * as format from '../report/format.js';
import { type Attempt, cheapest, keyOf, nextSettings } from './search.js';
import type { Probe, SolverSettings, Tuning } from './types.js';

interface TuneOptions<Backend> {
  backends: readonly Backend[];
  createTrial(backend: Backend): Trial;
  steps: number;
  /** For all the backends together. */
  seconds: number;
  rivals: readonly Rival[];
  onProgress(fraction: number, backend: string, stage: string): unknown;
}

/** One backend's search. */
interface Search<Backend> {
  readonly backend: Backend;
  /** In order, with the scene's own settings first. A run that threw has no findings. */
  readonly probes: (Omit<Probe, 'findings'> & Partial<Probe>)[];
  trial?: Trial;
  spentMs: number;
}

/**
 * Searches each backend's settings for the cheapest that are sound. Also returns the runs that soundness was judged
 * against. A backend gets no tuning if the scene's own settings throw on it, or outlast the time.
 */
export async function tune<Backend extends BackendInfo>(
  options: TuneOptions<Backend>,
): Promise<{ tunings: Map<Backend, Tuning>; rivals: Rival[] }> {
  const budgetMs = 1000 * options.seconds;
  const deadline = performance.now() + budgetMs;
  const timeLeft = (): number => deadline - performance.now();
  const rivals = [...options.rivals];

  async function run(search: Search<Backend>, settings?: SolverSettings): Promise<Probe | null> {
    if (timeLeft() <= 0) return null;
    const start = performance.now();
    const stage = `trying ${settings ? format.settings(settings) : "the scene's own settings"}`;
    const report = (): unknown =>
      options.onProgress(Math.min(1 - timeLeft() / budgetMs, 1), search.backend.name, stage);
    await report();
    const isNew = !search.trial;
    search.trial ??= options.createTrial(search.backend);
    const { trial } = search;
    if (!trial.probe) throw new PhysicsError('invalid-argument', 'createTrial must give a trial with probe, to tune');
    try {
      if (isNew) await trial.load();
      const probe = await trial.probe(options.steps, settings, timeLeft(), report);
      if (probe) search.probes.push(probe);
      return probe;
    } catch {
      // Too few iterations may well wreck a game. If its own settings do, the measuring will report how.
      if (settings) search.probes.push({ settings, ms: Infinity });
      await close(search);
      return null;
    } finally {
      search.spentMs += performance.now() - start;
    }
  }

  const attemptsOf = ({ probes }: Search<Backend>): Attempt[] =>
    probes.map(({ settings, findings, ms }) => ({
      settings,
      ms,
      isSound: findings !== undefined && judge(findings, rivals).flaws.length === 0,
    }));
  const nextFor = (search: Search<Backend>): SolverSettings | undefined => {
    const own = search.probes[0]?.findings;
    const isHopeless = !own || judge(own, rivals).details.some(({ kind }) => kind === 'rotation');
    return isHopeless ? undefined : nextSettings(attemptsOf(search));
  };

  const searches = options.backends.map((backend): Search<Backend> => ({ backend, probes: [], spentMs: 0 }));
  try {
    const firsts: [Search<Backend>, Probe][] = [];
    for (const search of searches) {
      const probe = await run(search);
      if (probe) firsts.push([search, probe]);
    }
    rivals.push(...firsts.map(([, { findings }]) => findings));
    // What goes wrong on every backend may be meant to. A more careful run shows whether it is.
    if (firsts.every(([, { findings }]) => isSuspect(findings))) {
      for (const [search, { settings }] of firsts) {
        const careful = await run(search, { substeps: Math.min(4 * settings.substeps, 256) });
        if (careful) rivals.push(careful.findings);
      }
    }
    while (timeLeft() > 0) {
      const [search] = searches.filter(nextFor).sort((a, b) => a.spentMs - b.spentMs);
      if (!search) break;
      await run(search, nextFor(search));
    }
  } finally {
    await Promise.all(searches.map(close));
  }
  const tunings = searches
    .filter(({ probes }) => probes.length > 0)
    .map((search) => [search.backend, tuningOf(attemptsOf(search), !nextFor(search))] as const);
  return { tunings: new Map(tunings), rivals };
}

function tuningOf(attempts: readonly Attempt[], finished: boolean): Tuning {
  const [own] = attempts;
  const best = cheapest(attempts);
  const outcome = !best ? 'flawed' : best === own ? 'kept' : own.isSound ? 'cheaper' : 'mended';
  // Pasted over the scene's own, the settings must also clear its `solver`.
  const settings = { ...(own.settings.solver && { substeps: 1, solver: {} }), ...(best ?? own).settings };
  return { settings, outcome, tried: new Set(attempts.map((each) => keyOf(each.settings))).size, finished };
}

async function close(search: Search<unknown>): Promise<void> {
  const { trial } = search;
  search.trial = undefined;
  try {
    await trial?.close();
  } catch {
    // The measuring runs the scene again, and reports what it leaves behind.
  }
}
