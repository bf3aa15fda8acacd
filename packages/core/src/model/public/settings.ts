import type { Vec3Like } from '../../base/math/types.js';
import type { CombineRule } from '../../collision/driver/defs.js';
import type { LayersDesc } from './layers.js';

/** What `createScene` takes. Every setting has a default. */
export interface PhysicsSettings {
  /** Default 3, unless the backend has only 2. */
  dimensions?: 2 | 3;
  /** How many game units make a metre: 100 suits a game in pixels. Default 1. */
  unitsPerMeter?: number;
  /** In game units per second². Defaults to 9.81 m/s² along -Y. */
  gravity?: Vec3Like;
  /** The length of a fixed step in seconds, up to 1. Default 1/60. */
  timestep?: number;
  /** How many solves make a step. Default 1. */
  substeps?: number;
  /** Time that would take more steps than this is dropped, so a slow frame does not cause a slower one. Default 5. */
  maxStepsPerUpdate?: number;
  /** Default true. */
  interpolation?: boolean;
  /** One body more throws `capacity`. Memory follows the bodies that there are. Default 1,000,000, which is the most. */
  maxBodies?: number;
  /** A limit on the contact pool of an engine that has one. By default the pool grows until the memory is full. */
  maxContacts?: number;
  /** Each adapter has its own defaults, tuned to meet the shared tolerances. */
  solver?: { velocityIterations?: number; positionIterations?: number };
  /** Default 'geometric', which is √(a·b). */
  frictionCombine?: CombineRule | 'geometric';
  /** Default 'max'. */
  restitutionCombine?: CombineRule;
  /**
   * The slowest approach that bounces, in game units per second. By default it follows gravity: the speed that two
   * solves' fall adds (0.33 m/s) against a floor, half that against a wall, and next to nothing with no gravity.
   */
  restitutionThreshold?: number;
  /** The least approach speed of a `hit`, in game units per second. Defaults to 1 m/s. */
  hitThreshold?: number;
  /** Names layers, and the pairs that ignore each other. By default there is one, and all collides. */
  layers?: LayersDesc;
}
