import type { Instance } from './instance.js';
import type { Tables } from './tables.js';

/** How many bodies may come and go between steps before their traces are swept up. */
const SWEEP_AFTER = 4096;

/**
 * Takes bodies and colliders out of Rapier. If a collider's slot is used again before the next step, its pairs stay in
 * the broad phase for ever. So whatever has a collider goes last, after the step's new colliders have their slots.
 */
export class Removals {
  readonly #instance: Instance;
  readonly #tables: Tables;

  constructor(instance: Instance, tables: Tables) {
    this.#instance = instance;
    this.#tables = tables;
  }

  addBody(handle: number): void {
    const { api, bodies } = this.#instance;
    if (api.rawrigidbodyset_rbNumColliders(bodies, handle) > 0) {
      this.#tables.leavingBodies.add(handle);
      return;
    }
    this.#removeBody(handle);
    if (++this.#tables.unstepped % SWEEP_AFTER === 0) this.#sweepChanges();
  }

  addCollider(handle: number): void {
    this.#tables.leavingColliders.push(handle);
  }

  beforeStep(): void {
    const { api, colliders, islands, bodies, softBodies } = this.#instance;
    const { leavingBodies, leavingColliders } = this.#tables;
    this.#tables.unstepped = 0;
    if (leavingBodies.size + leavingColliders.length === 0) return;
    for (const handle of leavingColliders)
      api.rawcolliderset_remove(colliders, handle, islands, bodies, softBodies, false);
    for (const handle of leavingBodies) this.#removeBody(handle);
    leavingColliders.length = 0;
    leavingBodies.clear();
  }

  #removeBody(handle: number): void {
    const { api, bodies, islands, colliders, softBodies, joints, multibodies } = this.#instance;
    api.rawrigidbodyset_remove(bodies, handle, islands, colliders, softBodies, joints, multibodies);
  }

  /** Only a step empties Rapier's list of changed bodies, which would grow for as long as a game is paused. */
  #sweepChanges(): void {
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
