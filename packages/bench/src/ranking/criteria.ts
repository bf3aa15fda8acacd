import { geometricMean, percentile, sum } from '../measure/statistics.js';
import type { FrameTimes, Measured } from '../measure/types.js';
import { bytes, count, length, milliseconds } from '../report/format.js';

export const preferences = ['speed', 'accuracy', 'size', 'memory'] as const;
/** What to rank by, among backends that are equally sound. */
export type Preference = (typeof preferences)[number];

/** Lower is better. Two scores whose ranges overlap are a tie. */
export interface Score {
  value: number;
  low: number;
  high: number;
}

/** One way to rank backends. Each method gets one backend's results, a scene apiece. */
export interface Criterion {
  /** As in "they tie on …". */
  readonly name: string;
  /** As in "it has …". */
  readonly best: string;
  /** As in "two figures tie …". */
  readonly tie: string;
  score(results: readonly Measured[]): Score;
  show(results: readonly Measured[]): string;
}

/** Each score is widened by this fraction either way, so figures within about 5% of each other always tie. */
const MARGIN = 0.025;
/** No game notices a frame cheaper than this, in ms, and no timer measures it well. */
export const NEGLIGIBLE_MS = 0.02;
/** Likewise for an error, in metres. */
const NEGLIGIBLE_ERROR = 0.005;

const CLOSE = `within ${200 * MARGIN}%`;
const NEGLIGIBLE = `both under ${NEGLIGIBLE_MS} ms`;

function around(value: number, low = value, high = value): Score {
  return { value, low: Math.min(low, value * (1 - MARGIN)), high: Math.max(high, value * (1 + MARGIN)) };
}

function frameTime(figure: keyof FrameTimes, name: string): Criterion {
  // A geometric mean, so that a heavy scene counts no more than a light one.
  const overall = (values: number[]): number => geometricMean(values.map((ms) => Math.max(ms, NEGLIGIBLE_MS)));
  const ofRepeats = ({ repeats }: Measured): number[] => repeats.map((run) => run[figure]);
  const across = (results: readonly Measured[], fraction: number): number =>
    overall(results.map(ofRepeats).map((times) => percentile(times, fraction)));
  return {
    name,
    best: `the lowest ${name}`,
    tie: `when their repeats overlap, or they are ${CLOSE} or ${NEGLIGIBLE}`,
    // A busy machine only ever adds time, so the slowest repeat says less than the fastest.
    score: (results) => around(across(results, 0.5), across(results, 0), across(results, 0.85)),
    show: (results) => milliseconds(geometricMean(results.map(({ frameMs }) => frameMs[figure]))),
  };
}

function size(name: string, best: string, measure: (results: readonly Measured[]) => number | null): Criterion {
  return {
    name,
    best,
    tie: `when ${CLOSE}`,
    score: (results) => around(measure(results) ?? Infinity),
    show: (results) => bytes(measure(results)),
  };
}

const misplacedBodies = (results: readonly Measured[]): number =>
  sum(results.map(({ quality }) => quality.lost + (quality.stack?.fallen ?? 0)));

const errorOf = (results: readonly Measured[]): number =>
  sum(
    results.map(
      ({ quality: { stack, jointStretch } }) =>
        Math.abs(stack?.sank ?? 0) + (stack?.drifted ?? 0) + (jointStretch ?? 0),
    ),
  );

const median = frameTime('median', 'median frame time');
/** However noisy the repeats were, the times as measured are still the best guess. */
const medianAsMeasured: Criterion = {
  ...median,
  name: 'median frame time as measured',
  tie: `when ${CLOSE} or ${NEGLIGIBLE}`,
  score: (results) => around(median.score(results).value),
};
const p95 = frameTime('p95', 'p95 frame time');
const download = size('download size', 'the smallest download', (results) => results[0].downloadBytes);
const memory = size('engine memory', 'the least engine memory', (results) =>
  Math.max(...results.map((each) => each.engineBytes)),
);
const misplaced: Criterion = {
  name: 'bodies lost or fallen',
  best: 'the fewest bodies lost or fallen',
  tie: `when ${CLOSE}`,
  score: (results) => around(misplacedBodies(results)),
  show: (results) => count(misplacedBodies(results)),
};
const error: Criterion = {
  name: 'sinking, drift and joint stretch',
  best: 'the least sinking, drift and joint stretch',
  tie: `when ${CLOSE} or ${1000 * NEGLIGIBLE_ERROR} mm`,
  score: (results) => around(errorOf(results), errorOf(results), errorOf(results) + NEGLIGIBLE_ERROR),
  show: (results) => length(errorOf(results)),
};

/** What each preference ranks by, and then what settles a tie. */
export const rankings: Record<Preference, { by: readonly Criterion[]; tieBreaks: readonly Criterion[] }> = {
  speed: { by: [median], tieBreaks: [medianAsMeasured, p95, misplaced, error, download] },
  accuracy: { by: [misplaced, error], tieBreaks: [median, download] },
  size: { by: [download], tieBreaks: [median, misplaced, error] },
  memory: { by: [memory], tieBreaks: [median, misplaced, error, download] },
};
