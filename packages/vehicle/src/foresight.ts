import type { Vector } from '@anyphys/core/math';
import type { Chassis } from './chassis.js';

/** The share of each solve's surprise that is expected again. */
const LEARNING = 0.2;

/**
 * Learns the steady forces that a vehicle cannot see, such as the weight of a load or the pull of a trailer. Without
 * them it would foresee a motion that never comes, and its dampers would work against that.
 */
export class Foresight {
  dt = 0;
  /** A greater surprise than these accelerations is a collision, which will not come again. */
  readonly #mostLinear: number;
  readonly #mostAngular: number;

  constructor(gravity: number, reach: number) {
    this.#mostLinear = gravity;
    this.#mostAngular = gravity / reach;
  }

  /** Sets the chassis's free velocities to its own and what is expected. */
  anticipate(values: Float64Array, chassis: Chassis): void {
    this.#learn(values, 0, chassis.linear, chassis.freeLinear);
    this.#learn(values, 3, chassis.angular, chassis.freeAngular);
  }

  remember(values: Float64Array, { linear, angular }: Chassis): void {
    linear.store(values, 0);
    angular.store(values, 3);
  }

  #learn(values: Float64Array, at: number, velocity: Vector, out: Vector): void {
    const { dt } = this;
    const x = velocity.x - values[at];
    const y = velocity.y - values[at + 1];
    const z = velocity.z - values[at + 2];
    const most = at === 0 ? this.#mostLinear : this.#mostAngular;
    const rate = LEARNING * Math.min(1 / dt, most / Math.sqrt(x * x + y * y + z * z));
    values[at + 6] += x * rate;
    values[at + 7] += y * rate;
    values[at + 8] += z * rate;
    out.x = velocity.x + values[at + 6] * dt;
    out.y = velocity.y + values[at + 7] * dt;
    out.z = velocity.z + values[at + 8] * dt;
  }
}
