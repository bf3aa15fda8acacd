import type { Quality } from '../quality/types.js';
import type { Tuning } from '../tuning/types.js';
import type { Loaded } from './trial.js';

export interface FrameTimes {
  median: number;
  p95: number;
}

export interface Measured extends Loaded {
  scene: string;
  backend: string;
  status: 'ok';
  steps: number;
  /** At the end of the run. */
  bodies: number;
  /** The median of each figure over the repeats. */
  frameMs: FrameTimes;
  repeats: FrameTimes[];
  /** The most that was seen in use. */
  engineBytes: number;
  quality: Quality;
  warnings: string[];
  /** Only in a tuned comparison: the settings that these figures were measured with. */
  tuning?: Tuning;
}

export interface NotMeasured {
  scene: string;
  backend: string;
  status: 'unsupported' | 'failed';
  /** What the backend lacks, or what went wrong. */
  message: string;
}

export type Result = Measured | NotMeasured;
