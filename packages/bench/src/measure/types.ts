import type { Capabilities } from '@anyphys/core';
import type { Observation } from '../quality/observer.js';
import type { Quality } from '../quality/verdict.js';
import type { Recommendation } from '../ranking/recommend.js';
import type { SceneInfo } from '../scenes/types.js';
import type { Loaded } from './trial.js';

export interface BackendInfo {
  readonly name: string;
  readonly engineVersion: string;
  readonly capabilities: Capabilities;
}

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
  /** The middle value of each figure over the repeats. */
  frameMs: FrameTimes;
  repeats: FrameTimes[];
  /** The most that was seen in use. */
  engineBytes: number;
  quality: Quality;
  warnings: string[];
}

export interface NotMeasured {
  scene: string;
  backend: string;
  status: 'unsupported' | 'failed';
  /** What the backend lacks, or what went wrong. */
  message: string;
}

export type Result = Measured | NotMeasured;

/** What only a report needs of a measured result. */
export interface Recording extends Pick<Observation, 'timestep' | 'trajectory' | 'sketch'> {
  /** Each frame's middle time over the repeats, in ms. */
  timeline: Float64Array;
}

export interface Comparison {
  scenes: readonly SceneInfo[];
  backends: readonly BackendInfo[];
  /** By scene, then by backend, in the order given. */
  results: Result[];
  recordings: Map<Result, Recording>;
  recommendation: Recommendation;
}
