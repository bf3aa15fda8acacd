// Which settings to try next. The counts mean different things to each engine, so only measured costs are trusted.
import { NEGLIGIBLE_MS } from '../ranking/criteria.js';
import type { SolverSettings } from './types.js';

export interface Attempt {
  readonly settings: SolverSettings;
  readonly isSound: boolean;
  /** The median frame. Infinity for a run that threw. */
  readonly ms: number;
}

const SUBSTEPS = [1, 2, 3, 4, 6, 8, 16];
const ITERATIONS = [1, 2, 4, 8, 16, 32];
const COUNTS = ['velocityIterations', 'positionIterations'] as const;
/** To mend a flaw, roughly from the cheapest. */
const REMEDIES: readonly SolverSettings[] = [
  { substeps: 1 },
  { substeps: 2 },
  { substeps: 4 },
  { substeps: 1, solver: { velocityIterations: 16, positionIterations: 8 } },
  { substeps: 3 },
  { substeps: 8 },
  { substeps: 4, solver: { velocityIterations: 16, positionIterations: 8 } },
  { substeps: 16 },
];
/** Settings must cost under this share of the best so far to take its place, or noise would choose. */
const GAIN = 0.9;

export function keyOf({ substeps, solver }: SolverSettings): string {
  return [substeps, ...COUNTS.map((count) => solver?.[count])].join();
}

/** The cheapest sound attempt. Of those that cost about the same, the earliest. */
export function cheapest(attempts: readonly Attempt[]): Attempt | undefined {
  let best: Attempt | undefined;
  for (const each of attempts) {
    if (each.isSound && (!best || costOf(attempts, each) < GAIN * costOf(attempts, best))) best = each;
  }
  return best;
}

/** Undefined when nothing is left that might be better. The first attempt has the scene's own settings. */
export function nextSettings(attempts: readonly Attempt[]): SolverSettings | undefined {
  const find = (settings: SolverSettings): Attempt | undefined =>
    attempts.findLast((each) => keyOf(each.settings) === keyOf(settings));
  const [own] = attempts;
  const best = cheapest(attempts);
  if (!best) {
    // A scene that sets its iterations may need just those, with more substeps.
    const doubled = { ...own.settings, substeps: Math.min(2 * own.settings.substeps, 256) };
    return [doubled, ...REMEDIES].find((settings) => !find(settings));
  }
  // An engine gets quicker as it warms up, so an early run must not lose to a late one for that alone.
  if (own.isSound && attempts.indexOf(best) > attempts.indexOf(find(own.settings) ?? own)) return own.settings;

  /** A line runs from cheap to dear, so it ends at the first settings that are sound or too dear. */
  const along = (line: readonly SolverSettings[]): SolverSettings | undefined => {
    for (const settings of line) {
      const attempt = find(settings);
      if (!attempt) return settings;
      if (attempt.isSound || (attempt.ms < Infinity && costOf(attempts, attempt) >= costOf(attempts, best))) break;
    }
    return undefined;
  };
  const { substeps, solver } = best.settings;
  const fewer = SUBSTEPS.filter((count) => count < substeps);
  const lines = [
    fewer.map((count) => ({ ...best.settings, substeps: count })),
    // More iterations in fewer substeps may be cheaper, and so may the reverse.
    ...[substeps, ...fewer.slice(0, 2), substeps + 1].flatMap((count) =>
      COUNTS.map((name) => ITERATIONS.map((value) => ({ substeps: count, solver: { ...solver, [name]: value } }))),
    ),
  ];
  return lines.map(along).find((settings) => settings && settings.substeps <= 256);
}

/** A busy machine only ever adds time, so of several runs the quickest counts. */
function costOf(attempts: readonly Attempt[], { settings }: Attempt): number {
  const times = attempts.filter((each) => keyOf(each.settings) === keyOf(settings)).map(({ ms }) => ms);
  return Math.max(Math.min(...times), NEGLIGIBLE_MS);
}
