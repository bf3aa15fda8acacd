import { Vector } from '@anyphys/core/math';
import type { Chassis } from './chassis.js';

/** The share of each solve's surprise that is expected again. */
const LEARNING = 0.2;

const missed = new Vector();
const expected = new Vector();

/**
 * Learns the steady forces that a vehicle cannot see, such as the weight of a load or the pull of a trailer. Without
 * them it would foresee a motion that never comes, and its dampers would work against that.
 */
export class Foresight {
  dt = 0;
  /** A greater surprise than these accelerations is a collision, which will not come again. */
  readonly #most: readonly number[];

  constructor(gravity: number, reach: number) {
    this.#most = [gravity, gravity / reach];
  }

  /** Adds what is expected to the chassis's velocities. */
  anticipate(values: Float64Array, { linear, angular }: Chassis): void {
    for (let kind = 0; kind < 2; kind++) {
      const velocity = kind ? angular : linear;
      missed.copy(velocity).sub(expected.load(values, 3 * kind));
      const rate = Math.min(1 / this.dt, this.#most[kind] / missed.length());
      expected.load(values, 6 + 3 * kind).addScaled(missed, LEARNING * rate);
      expected.store(values, 6 + 3 * kind);
      velocity.addScaled(expected, this.dt);
    }
  }

  remember(values: Float64Array, { linear, angular }: Chassis): void {
    linear.store(values, 0);
    angular.store(values, 3);
  }
}
