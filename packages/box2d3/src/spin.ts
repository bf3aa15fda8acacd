import { cos, sin } from '@anyphys/core/math';
import * as at from './layout.js';
import type { Stages } from './stages.js';
import type { World } from './world.js';

/** In radians a substep. Below this a turn is short by less than a thousandth. */
const SMALL_TURN = 0.05;
const STATE_SIZE = at.STATE_SIZE;

/** A substep turns a body by only the arctangent of what its spin should. This adds the rest for those that spin fast. */
export class Spin {
  readonly #world: World;
  readonly #stages: Stages;
  /** Box2D's indices. Both last for one step. */
  readonly #spinners: number[] = [];
  #substep = 0;

  constructor(world: World, stages: Stages) {
    this.#world = world;
    this.#stages = stages;
  }

  beforeStep(substep: number): void {
    const { floats, ints } = this.#world.instance;
    const set = this.#world.set(at.AWAKE_SET);
    const count = ints[set + at.SET_STATES + 1];
    const slowest = SMALL_TURN / substep;
    this.#substep = substep;
    this.#spinners.length = 0;
    for (let k = 0, spin = (ints[set + at.SET_STATES] >> 2) + 2; k < count; k++, spin += STATE_SIZE) {
      if (Math.abs(floats[spin]) < slowest) continue;
      this.#spinners.push(ints[(ints[set + at.SET_BODIES] >> 2) + k * at.SIM_SIZE + at.SIM_BODY]);
    }
    this.#stages.afterMove = this.#spinners.length > 0 ? this.#finishTurns : undefined;
  }

  readonly #finishTurns = (): void => {
    const { floats } = this.#world.instance;
    for (const index of this.#spinners) {
      const state = this.#world.velocity(index);
      const turn = floats[state + 2] * this.#substep;
      const length = Math.sqrt(1 + turn * turn);
      const wantedCosine = cos(turn);
      const wantedSine = sin(turn);
      const restCosine = (wantedCosine + turn * wantedSine) / length;
      const restSine = (wantedSine - turn * wantedCosine) / length;
      const cosine = floats[state + at.STATE_TURN];
      const sine = floats[state + at.STATE_TURN + 1];
      floats[state + at.STATE_TURN] = cosine * restCosine - sine * restSine;
      floats[state + at.STATE_TURN + 1] = sine * restCosine + cosine * restSine;
    }
  };
}
