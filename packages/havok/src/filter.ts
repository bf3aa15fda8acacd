import { type DriverHost, JointCounts, type StateRegistry } from '@anyphys/core/driver';
import type { Instance, Pointer } from './instance.js';
import * as at from './layout.js';
import type { Parts } from './parts.js';
import type { World } from './world.js';

/**
 * Lets the host decide the pairs that filter bits cannot. Havok's C functions have no callback for that, but its filter
 * is a C++ object whose methods can be wrapped. It asks when two bodies or children come near, and keeps the answer.
 */
export class Filter {
  readonly #instance: Instance;
  readonly #world: World;
  readonly #parts: Parts;
  readonly #host: DriverHost;
  /** The joints that keep two bodies apart. Havok's own option would miss the parts that have actors of their own. */
  readonly state = { joints: new JointCounts() };

  constructor(state: StateRegistry, instance: Instance, world: World, parts: Parts, host: DriverHost) {
    state.register(this.state);
    this.#instance = instance;
    this.#world = world;
    this.#parts = parts;
    this.#host = host;
    const filter = world.shared(at.SHARED_FILTER);
    instance.hook(instance.entryOf(filter, at.FILTER_BODY_PAIRS), 4, true, (test) => {
      return (self, bodies, pairs, count) => this.#keepPairs(pairs, test(self, bodies, pairs, count));
    })(true);
    instance.hook(instance.entryOf(filter, at.FILTER_CHILD_PAIR), 5, true, (test) => {
      return (self, kind, isB, a, b) => test(self, kind, isB, a, b) && this.#allows(this.#partOf(a), this.#partOf(b));
    })(true);
  }

  /** Packs the pairs that may collide at the start of the list, and returns how many they are. */
  #keepPairs(pairs: Pointer, count: number): number {
    const { u32 } = this.#instance;
    const { whole } = this.#parts.state;
    const start = pairs >> 2;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const a = u32[start + 2 * i];
      const b = u32[start + 2 * i + 1];
      if (!this.#allows(whole[a & at.INDEX_MASK], whole[b & at.INDEX_MASK])) continue;
      u32[start + 2 * kept] = a;
      u32[start + 2 * kept++ + 1] = b;
    }
    return kept;
  }

  #partOf(side: Pointer): number {
    const instance = this.#instance;
    const index = this.#world.indexAt(instance.word(side + at.FILTERED_BODY));
    return this.#parts.find(index, instance.word(side + at.FILTERED_KEY));
  }

  /** A whole container is nobody's, and passes. Havok then asks about its children. */
  #allows(first: number, second: number): boolean {
    const { joints } = this.state;
    const a = this.#parts.state.defs[first];
    const b = this.#parts.state.defs[second];
    if (!a || !b) return true;
    const asks = a.filter.ask || b.filter.ask || (joints.has(a.body) && joints.has(b.body));
    return !asks || this.#host.shouldCollide(first, second);
  }
}
