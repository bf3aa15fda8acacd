import type { Stateful } from '../base/state/state-registry.js';
import type { Observer } from './observers.js';

/**
 * One job in the simulation. It implements the hooks that it needs, and is listed once in `Simulation`. That gives it
 * the notices of changes, a place in each step, and a place in snapshots. Only `deliver` may run a game's code.
 */
export interface System extends Observer, Stateful {
  /** Before the steps of one call. `elapsed` is the time that `update` will simulate, and undefined for `step`. */
  beginFrame?(steps: number, elapsed: number | undefined): void;
  /** In place of `beginFrame`, when `update` is called on a paused scene. */
  skipFrame?(): void;
  /** `stepsLeft` in this frame counts the step that begins. */
  beginStep?(dt: number, stepsLeft: number): void;
  /** Gives the engine its input for one solve of `dt` seconds. */
  beforeSolve?(dt: number): void;
  /** The model has the new poses. Its velocities are still the old ones until something pulls them. */
  afterSolve?(dt: number): void;
  /** In place of `beforeSolve` and `afterSolve` on the null backend. */
  skipSolve?(dt: number): void;
  /** Sends the step's events. */
  deliver?(): void;
  /** After the step's last listener. */
  endStep?(): void;
}
