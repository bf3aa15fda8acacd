import { type StateRegistry, Transform, Vector } from '@anyphys/core/driver';
import type { Bodies } from './bodies.js';
import type { Filter } from './filter.js';

const pose = new Transform();
const linear = new Vector();
const angular = new Vector();

/** An id, a pose and two velocities. */
const STRIDE = 14;

/**
 * When a pool is full Jolt drops contacts and goes on, so a game that caught the error would lose bodies through the
 * floor. After a scene's first overflow, this saves its motion before each step and undoes any that overflows.
 */
export class OverflowGuard {
  readonly #bodies: Bodies;
  readonly #filter: Filter;
  readonly #state = { hasOverflowed: false };
  #saved = new Float64Array(0);
  #count = 0;

  constructor(state: StateRegistry, bodies: Bodies, filter: Filter) {
    state.register(this.#state);
    this.#bodies = bodies;
    this.#filter = filter;
  }

  beforeStep(): void {
    if (!this.#state.hasOverflowed) return;
    const ids = this.#bodies.awakeDynamicIds();
    if (this.#saved.length < STRIDE * ids.length) this.#saved = new Float64Array(2 * STRIDE * ids.length);
    this.#count = ids.length;
    ids.forEach((id, i) => {
      const at = STRIDE * i;
      this.#bodies.getPose(id, pose);
      this.#bodies.getVelocity(id, linear, angular);
      this.#saved[at] = id;
      pose.store(this.#saved, at + 1);
      linear.store(this.#saved, at + 8);
      angular.store(this.#saved, at + 11);
    });
  }

  /** Call after a step that overflowed. */
  recover(): void {
    if (this.#state.hasOverflowed) this.#undoStep();
    this.#state.hasOverflowed = true;
    // Jolt has cached the dropped pairs as apart, and would drop them again with no error. Refiltering forgets that.
    for (const id of this.#bodies.awakeDynamicIds()) this.#filter.markDirty(id);
  }

  #undoStep(): void {
    const saved = this.#saved;
    for (let at = 0; at < STRIDE * this.#count; at += STRIDE) {
      const id = saved[at];
      this.#bodies.setPose(id, pose.load(saved, at + 1));
      // Held still, it would otherwise fall asleep in the air.
      this.#bodies.setAwake(id, true);
      this.#bodies.setVelocity(id, linear.load(saved, at + 8), angular.load(saved, at + 11));
    }
  }
}
