import { COMBINE_MODES, type DriverSettings, type Material } from '@anyphys/core/driver';
import type { Instance } from './instance.js';

/** The bit of a collider's hooks that has Rapier call the contact filter. */
export const FILTER_HOOK = 1;

/**
 * Gives one pair of colliders a friction and restitution of its own. Rapier ranks combine rules in another order than
 * the core, and cannot modify a contact. But it reads a pair's materials just after it calls the contact filter.
 *
 * So the filter overwrites both colliders with values that combine to the wanted ones. It also hooks both, so that the
 * next pair with either of them calls the filter too, which first puts the real values back.
 */
export class MaterialOverride {
  readonly #instance: Instance;
  readonly #settings: DriverSettings;
  /** For each overwritten collider: its slot, then the words of its friction, restitution and hooks. */
  readonly #saved = new Uint32Array(8);
  #length = 0;

  constructor(instance: Instance, settings: DriverSettings) {
    this.#instance = instance;
    this.#settings = settings;
  }

  /** Call for both colliders of the pair. */
  apply(slot: number, { friction, restitution }: Material): void {
    const { heap, layout } = this.#instance;
    const { words, floats } = heap;
    const { frictionCombine, restitutionCombine } = this.#settings;
    const at = this.#instance.colliderAt(slot);
    const saved = this.#saved;
    saved[this.#length++] = slot;
    saved[this.#length++] = words[at + layout.friction];
    saved[this.#length++] = words[at + layout.friction + 1];
    saved[this.#length++] = words[at + layout.hooks];
    floats[at + layout.friction] = valueForEach(friction, frictionCombine);
    floats[at + layout.friction + 1] = valueForEach(restitution, restitutionCombine);
    words[at + layout.hooks] |= FILTER_HOOK;
  }

  undo(): void {
    const { heap, layout } = this.#instance;
    const saved = this.#saved;
    for (let k = 0; k < this.#length; k += 4) {
      const at = this.#instance.colliderAt(saved[k]);
      heap.words[at + layout.friction] = saved[k + 1];
      heap.words[at + layout.friction + 1] = saved[k + 2];
      heap.words[at + layout.hooks] = saved[k + 3];
    }
    this.#length = 0;
  }
}

/** What each of two colliders must hold for Rapier to combine them into `value`. */
function valueForEach(value: number, rule: keyof typeof COMBINE_MODES): number {
  return COMBINE_MODES[rule] === COMBINE_MODES.multiply ? Math.sqrt(value) : value;
}
