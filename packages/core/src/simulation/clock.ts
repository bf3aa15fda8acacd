import type { SceneContext, Settings } from '../model/context.js';
import type { Warnings } from '../services/events/warnings.js';
import type { Stepper } from './stepper.js';

/** In steps. Sixty sixtieths do not quite add up to a second, and that must not cost a step. */
const ROUNDING = 1e-6;

/** The accumulator that turns frames of any length into fixed steps. */
export class Clock {
  paused = false;
  /** Time that has passed but is less than a step, in steps. */
  remainder = 0;
  readonly #settings: Settings;
  readonly #warnings: Warnings;
  readonly #stepper: Stepper;

  constructor({ settings }: SceneContext, warnings: Warnings, stepper: Stepper) {
    this.#settings = settings;
    this.#warnings = warnings;
    this.#stepper = stepper;
  }

  /** Returns how many steps it took. */
  update(elapsed: number): number {
    const { timestep, maxStepsPerUpdate } = this.#settings;
    this.#stepper.refuseMidStep('update');
    if (this.paused) {
      this.#stepper.skipFrame();
      return 0;
    }
    const accumulated = this.remainder + elapsed / timestep;
    const due = Math.floor(accumulated + ROUNDING);
    const steps = Math.min(due, maxStepsPerUpdate);
    const dropped = (due - steps) * timestep;
    this.remainder = accumulated - due;
    if (dropped > 0) this.#warnings.timeDropped(dropped);
    const simulated = Math.min(elapsed - dropped, (steps + 1) * timestep);
    this.#stepper.runFrame(steps, timestep, Math.max(0, this.remainder), simulated);
    return steps;
  }
}
