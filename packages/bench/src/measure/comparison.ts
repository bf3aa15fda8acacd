import type { BackendInfo } from '../backend-info.js';
import type { Observation } from '../quality/observer.js';
import type { Recommendation } from '../ranking/recommend.js';
import type { SceneInfo } from '../scenes/types.js';
import type { Result } from './types.js';

/** The data of a measured result that only the HTML report uses. */
export interface Recording extends Pick<Observation, 'timestep' | 'trajectory' | 'sketch' | 'axes'> {
  /** Each frame's median time over the repeats, in ms. */
  timeline: Float64Array;
}

/** All that `compare` found, as the reports take it. */
export interface Comparison {
  /** As given to `compare`. */
  scenes: readonly SceneInfo[];
  /** As given to `compare`. */
  backends: readonly BackendInfo[];
  /** By scene, then by backend, in the order given. */
  results: Result[];
  /** For each result that was measured, what the HTML report draws. */
  recordings: Map<Result, Recording>;
  /** Which backend to use, and why. */
  recommendation: Recommendation;
}
