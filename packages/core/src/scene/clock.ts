import type { World } from './world.js';

/** In steps. Sixty sixtieths do not quite add up to a second, and that must not cost a step. */
const ROUNDING = 1e-6;

/** Turns frames of any length into fixed steps, and says how far to interpolate. */
export class Clock {
  paused = false;
  interpolation: boolean;
  /** How far through the last step to draw, from 0 to 1. */
  alpha = 1;
  readonly #world: World;
  /** Time that is owed but less than a step, in steps. */
  #remainder = 0;

  constructor(world: World) {
    this.#world = world;
    this.interpolation = world.settings.interpolation;
  }

  update(elapsed: number): number {
    const { settings, stepper, forces, warnings } = this.#world;
    const { timestep, maxStepsPerUpdate } = settings;
    stepper.refuseMidStep('update');
    if (this.paused) {
      forces.bank(0);
      return 0;
    }
    const owed = this.#remainder + elapsed / timestep;
    const due = Math.floor(owed + ROUNDING);
    const steps = Math.min(due, maxStepsPerUpdate);
    const dropped = (due - steps) * timestep;
    this.#remainder = owed - due;
    if (dropped > 0) warnings.timeDropped(dropped);
    forces.bank(Math.min(elapsed - dropped, (steps + 1) * timestep));
    stepper.runFrame(steps, timestep, Math.max(0, this.#remainder));
    return steps;
  }

  draw(alpha: number): void {
    this.alpha = alpha;
    this.#world.events.emit('interpolate', this.interpolation ? alpha : 1);
  }
}
