import type { StateRegistry } from '@anyphys/core/driver';
import type { Instance } from './instance.js';

/** How many bodies may come and go between steps before Rapier's list of changed bodies is compacted. */
const COMPACT_AFTER = 4096;

/**
 * Takes bodies and colliders out of Rapier. If a collider's slot is used again before the next step, its pairs stay in
 * the broad phase for ever. So whatever has a collider goes last, after the step's new colliders have their slots.
 */
export class Removals {
  readonly #instance: Instance;
  readonly #state = {
    /** The handles of what the coming step removes. */
    queuedBodies: new Set<number>(),
    queuedColliders: [] as number[],
    /** How many bodies without colliders were removed since the last step. */
    removedAtOnce: 0,
  };

  constructor(state: StateRegistry, instance: Instance) {
    state.register(this.#state);
    this.#instance = instance;
  }

  addBody(handle: number): void {
    const { api, bodies } = this.#instance;
    if (api.rawrigidbodyset_rbNumColliders(bodies, handle) > 0) {
      this.#state.queuedBodies.add(handle);
      return;
    }
    this.#removeBody(handle);
    if (++this.#state.removedAtOnce % COMPACT_AFTER === 0) this.#compactChanges();
  }

  hasBody(handle: number): boolean {
    return this.#state.queuedBodies.has(handle);
  }

  addCollider(handle: number): void {
    this.#state.queuedColliders.push(handle);
  }

  beforeStep(): void {
    const { api, colliders, islands, bodies, softBodies } = this.#instance;
    const { queuedBodies, queuedColliders } = this.#state;
    this.#state.removedAtOnce = 0;
    if (queuedBodies.size + queuedColliders.length === 0) return;
    for (const handle of queuedColliders)
      api.rawcolliderset_remove(colliders, handle, islands, bodies, softBodies, false);
    for (const handle of queuedBodies) this.#removeBody(handle);
    queuedColliders.length = 0;
    queuedBodies.clear();
  }

  #removeBody(handle: number): void {
    const { api, bodies, islands, colliders, softBodies, joints, multibodies } = this.#instance;
    api.rawrigidbodyset_remove(bodies, handle, islands, colliders, softBodies, joints, multibodies);
  }

  /** Only a step empties Rapier's list of changed bodies, which would grow for as long as a game is paused. */
  #compactChanges(): void {
    const { api, bodies, heap, layout } = this.#instance;
    const { words, view } = heap;
    const list = (bodies >>> 2) + layout.changedBodies;
    const first = words[list];
    let kept = 0;
    for (let i = 0; i < words[list + 1]; i++) {
      const handle = view.getFloat64(first + 8 * i, true);
      if (api.rawrigidbodyset_contains(bodies, handle)) view.setFloat64(first + 8 * kept++, handle, true);
    }
    words[list + 1] = kept;
  }
}
