import type { ContactOutput, StateRegistry } from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';
import { TOUCH_FOUND } from './filter.js';
import { keepImpulses, partOf } from './interactions.js';
import { ACTIVE_INTERACTIONS, HAS_TOUCH, INTERACTION_FLAGS, INTERACTION_INDEX, INTERACTIONS } from './layout.js';

/**
 * Lists the contacts of the pairs that were found while nothing listened. A pair keeps the flags that it was found
 * with, and finding it again would change the simulation. Reports for every pair would cost each scene 7%. So these are
 * read from PhysX's own list of interactions, which has one for each pair of shapes whose bounds overlap.
 */
export class SilentPairs {
  readonly #binding: Binding;
  readonly #scene: Pointer;
  readonly #state = {
    /** The parts of each interaction that was listed as touching. */
    touching: new Map<Pointer, readonly [number, number]>(),
    /** False once every pair is known to report by itself. */
    mayExist: true,
  };

  constructor(state: StateRegistry, binding: Binding, scene: Pointer) {
    state.register(this.#state);
    this.#binding = binding;
    this.#scene = scene;
  }

  /** In a 'starting' step it lists every pair that touches, but for those that PhysX has `reported`. */
  afterStep(output: ContactOutput, reported: ReadonlySet<string>): void {
    const { touching } = this.#state;
    if (output.reporting !== 'on' && touching.size > 0) touching.clear();
    if (output.reporting === 'off' || (output.reporting === 'on' && !this.#state.mayExist)) return;
    const { u32 } = this.#binding;
    const starting = output.reporting === 'starting';
    const list = u32[(this.#scene + INTERACTIONS) >> 2] >> 2;
    const count = u32[(this.#scene + (starting ? INTERACTIONS + 4 : ACTIVE_INTERACTIONS)) >> 2];
    let mayExist = count < u32[(this.#scene + INTERACTIONS + 4) >> 2];
    touching.forEach((parts, pair) => {
      const index = u32[(pair + INTERACTION_INDEX) >> 2];
      const flags = u32[(pair + INTERACTION_FLAGS) >> 2] & (HAS_TOUCH | TOUCH_FOUND);
      if (index < count && u32[list + index] === pair && flags === HAS_TOUCH) return;
      touching.delete(pair);
      output.end(...parts);
    });
    for (let index = 0; index < count; index++) {
      const pair = u32[list + index];
      const flags = u32[(pair + INTERACTION_FLAGS) >> 2];
      mayExist ||= !(flags & TOUCH_FOUND);
      if (!(flags & TOUCH_FOUND)) keepImpulses(u32, pair);
      if (!(flags & HAS_TOUCH) || (flags & TOUCH_FOUND ? !starting : touching.has(pair))) continue;
      const parts = [partOf(u32, pair, 0), partOf(u32, pair, 1)] as const;
      if (!(flags & TOUCH_FOUND)) touching.set(pair, parts);
      if (!reported.has(`${parts}`)) output.begin(...parts);
    }
    this.#state.mayExist = mayExist;
  }
}
