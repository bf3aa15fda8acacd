import type { Engine } from '../worlds/engines.js';

export interface Figure {
  readonly label: string;
  readonly value: number;
  /** Left out for a ratio. */
  readonly unit?: string;
  /** The goal, if there is one. */
  readonly atMost?: number;
  readonly atLeast?: number;
}

export interface Plan {
  readonly engine: Engine;
  /** Shrinks a count of bodies or rounds, in a run that only checks that the benchmarks work. */
  size(full: number): number;
}

/** Each suite gets a fresh process for each engine. */
export type Suite = (plan: Plan) => Promise<Figure[]>;

export function grouped(count: number): string {
  return count.toLocaleString('en-US');
}
