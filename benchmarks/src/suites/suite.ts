import type { Engine } from '../worlds/engines.js';

export interface Figure {
  readonly label: string;
  readonly value: number;
  /** Left out for a ratio, and empty for a count. */
  readonly unit?: string;
}

export interface Plan {
  readonly engine: Engine;
  /** Shrinks a count of bodies or rounds, in a run that only checks that the benchmarks work. */
  size(full: number): number;
}

/** Each suite gets a fresh process for each engine. */
export type Suite = (plan: Plan) => Promise<Figure[]>;

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}
