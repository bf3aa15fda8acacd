import { WORLD_RELAX_TIME, WORLD_SOLVE_TIME } from './layout.js';
import type { World } from './world.js';

/**
 * Box2D has no callback within a step, but it reads the clock after each stage of a substep and then adds to that
 * stage's time in its profile. So the clock can tell where the solver is. Each listener lasts until it is replaced.
 */
export class Stages {
  afterMove: (() => void) | undefined;
  afterSubstep: (() => void) | undefined;
  #ticks = 0;

  constructor(world: World) {
    const { instance, start } = world;
    instance.clock = (address) => {
      const { floats, ints } = instance;
      ints[address >> 2] = this.#ticks++;
      ints[(address >> 2) + 1] = 0;
      if (floats[start + WORLD_SOLVE_TIME] !== 0) this.afterMove?.();
      if (floats[start + WORLD_RELAX_TIME] !== 0) this.afterSubstep?.();
      floats[start + WORLD_SOLVE_TIME] = floats[start + WORLD_RELAX_TIME] = 0;
    };
  }

  beforeStep(): void {
    this.#ticks = 0;
  }
}
