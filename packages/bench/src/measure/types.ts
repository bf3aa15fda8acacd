import type { Quality } from '../quality/types.js';
import type { Tuning } from '../tuning/types.js';
import type { Loaded } from './trial.js';

/** How long a run's frames took, in ms. */
export interface FrameTimes {
  /** Half of the frames took no longer. */
  median: number;
  /** 95% of the frames took no longer. */
  p95: number;
}

/** The figures of one backend on one scene. */
export interface Measured extends Loaded {
  /** The scene's name. */
  scene: string;
  /** The backend's name. */
  backend: string;
  /** Tells it from `NotMeasured`. */
  status: 'ok';
  /** The length of each run. */
  steps: number;
  /** At the end of the run. */
  bodies: number;
  /** The median of each figure over the repeats. */
  frameMs: FrameTimes;
  /** One for each timed run. */
  repeats: FrameTimes[];
  /** The most that was seen in use. */
  engineBytes: number;
  /** From a run that was watched and not timed. */
  quality: Quality;
  /** Those that the scene raised in that run. */
  warnings: string[];
  /** Only in a tuned comparison: the settings that these figures were measured with. */
  tuning?: Tuning;
}

/** A backend that could not run a scene. */
export interface NotMeasured {
  /** The scene's name. */
  scene: string;
  /** The backend's name. */
  backend: string;
  /** 'failed' is one that threw, crashed or hung. */
  status: 'unsupported' | 'failed';
  /** What the backend lacks, or what went wrong. */
  message: string;
}

/** One backend on one scene. Check `status` first. */
export type Result = Measured | NotMeasured;
