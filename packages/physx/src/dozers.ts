import type { StateRegistry } from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import type { Binding, Pointer } from './binding.js';
import { WAKE_COUNTER } from './layout.js';

/** In seconds: a wake counter that PhysX never sets by itself, and small enough for a short step to show in 32 bits. */
const MARK = 8;

/**
 * The bodies that were put to sleep since the last step. If one's island stays awake, PhysX goes on solving it, yet calls
 * it asleep and never wakes it. So each gets a mark, which a step clears if the island sleeps, and counts down if not.
 */
export class Dozers {
  readonly #binding: Binding;
  readonly #actors: Actors;
  readonly #state = { ids: new Set<number>() };
  readonly #woken: Pointer[] = [];

  constructor(state: StateRegistry, binding: Binding, actors: Actors) {
    state.register(this.#state);
    this.#binding = binding;
    this.#actors = actors;
  }

  add(id: number): void {
    this.#binding.px.PxRigidDynamic_putToSleep_0(this.#actors.pointers[id]);
    this.#state.ids.add(id);
  }

  forget(id: number): void {
    this.#state.ids.delete(id);
  }

  beforeStep(): void {
    const { ids } = this.#state;
    if (ids.size === 0) return;
    const { px, f32 } = this.#binding;
    for (const id of ids) {
      const actor = this.#actors.pointers[id];
      if (px.PxRigidDynamic_isSleeping_0(actor)) f32[(actor + WAKE_COUNTER) >> 2] = MARK;
      else ids.delete(id);
    }
  }

  /** Returns the actors that it woke, which PhysX's list of active ones lacks. */
  afterStep(): readonly Pointer[] {
    const { ids } = this.#state;
    const woken = this.#woken;
    woken.length = 0;
    if (ids.size === 0) return woken;
    const binding = this.#binding;
    const { px } = binding;
    for (const id of ids) {
      const actor = this.#actors.pointers[id];
      const counter = (actor + WAKE_COUNTER) >> 2;
      const left = binding.f32[counter];
      binding.f32[counter] = 0;
      // An untouched mark means that its island was asleep already.
      if (left === 0 || left === MARK) continue;
      if (px.PxRigidDynamic_isSleeping_0(actor)) woken.push(actor);
      px.PxRigidDynamic_wakeUp_0(actor);
    }
    ids.clear();
    return woken;
  }
}
