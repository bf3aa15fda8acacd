import type { Instance } from './instance.js';
import * as at from './layout.js';
import type { Tables } from './tables.js';

// Copies, which V8 can fold into the loops as it cannot an import.
const { AWAKE, BODY_CONTACTS, BODY_FLAGS, BODY_JOINTS, BODY_USER_DATA, EDGE_NEXT, EDGE_OTHER } = at;

/** Following a body's contacts costs about as much as testing this many flags. */
const FLAGS_PER_SEARCH = 8;

/**
 * Finds the bodies that a step left awake, of which Box2D keeps no list. Among few sleepers it tests every body. Among
 * many it spreads out from `Tables.stirred`, since Box2D wakes a body only along a contact or a joint, or as one ends.
 */
export class AwakeSearch {
  readonly #instance: Instance;
  readonly #tables: Tables;
  /** By id: the search that last found each body. */
  readonly #foundIn: number[] = [];
  #search = 0;
  #count = 0;

  constructor(instance: Instance, tables: Tables) {
    this.#instance = instance;
    this.#tables = tables;
  }

  /** Returns how many it wrote. */
  list(ids: Int32Array): number {
    const tables = this.#tables;
    const count = tables.sparse ? this.#spread(ids) : this.#scan(ids);
    tables.sparse = count * FLAGS_PER_SEARCH < tables.bodies.length;
    const kept = tables.sparse ? count : 0;
    for (let k = 0; k < kept; k++) tables.stirred[k] = ids[k];
    tables.stirred.length = kept;
    return count;
  }

  #scan(ids: Int32Array): number {
    const { bodies } = this.#tables;
    const { ints } = this.#instance;
    let count = 0;
    for (let id = 0; id < bodies.length; id++) {
      if (bodies[id] && ints[bodies[id] + BODY_FLAGS] & AWAKE) ids[count++] = id;
    }
    return count;
  }

  #spread(ids: Int32Array): number {
    const { bodies, stirred } = this.#tables;
    const { ints } = this.#instance;
    while (this.#foundIn.length < bodies.length) this.#foundIn.push(0);
    this.#search++;
    this.#count = 0;
    for (const id of stirred) if (bodies[id]) this.#admit(bodies[id], ids);
    for (let k = 0; k < this.#count; k++) {
      for (let list = BODY_JOINTS; list <= BODY_CONTACTS; list++) {
        for (let edge = ints[bodies[ids[k]] + list] >> 2; edge; edge = ints[edge + EDGE_NEXT] >> 2) {
          this.#admit(ints[edge + EDGE_OTHER] >> 2, ids);
        }
      }
    }
    return this.#count;
  }

  #admit(body: number, ids: Int32Array): void {
    const { ints } = this.#instance;
    const id = ints[body + BODY_USER_DATA];
    if (!(ints[body + BODY_FLAGS] & AWAKE) || this.#foundIn[id] === this.#search) return;
    this.#foundIn[id] = this.#search;
    ids[this.#count++] = id;
  }
}
