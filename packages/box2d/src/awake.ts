import { type StateRegistry, WORLD } from '@anyphys/core/driver';
import type { BodyAddresses, Instance } from './instance.js';
import * as at from './layout.js';

// Copies, which V8 can fold into the loops as it cannot an import.
// Destructuring would make a bundler keep the whole module object.
const AWAKE = at.AWAKE;
const BODY_CONTACTS = at.BODY_CONTACTS;
const BODY_FLAGS = at.BODY_FLAGS;
const BODY_JOINTS = at.BODY_JOINTS;
const BODY_USER_DATA = at.BODY_USER_DATA;
const EDGE_NEXT = at.EDGE_NEXT;
const EDGE_OTHER = at.EDGE_OTHER;

/** Following a body's contacts costs about as much as testing this many flags. */
const FLAGS_PER_SEARCH = 8;

/**
 * Finds the bodies that a step left awake, of which Box2D keeps no list. If many are awake, it tests every body's
 * flag. If few are, it starts from those that were awake and follows contacts and joints, since Box2D wakes a body
 * only along one of those, or as one ends.
 */
export class AwakeSearch {
  readonly #instance: Instance;
  readonly #bodies: BodyAddresses;
  readonly #state = {
    /** Whether few enough bodies are awake to keep `candidates`. */
    sparse: false,
    /** The ids of the bodies that were awake after the last step, or may have been woken since. Some may be gone. */
    candidates: [] as number[],
  };
  /** By id: the search that last found each body. */
  readonly #foundIn: number[] = [];
  #search = 0;
  #count = 0;

  constructor(state: StateRegistry, instance: Instance, bodies: BodyAddresses) {
    state.register(this.#state);
    this.#instance = instance;
    this.#bodies = bodies;
  }

  /** Whether it needs to hear of each body that may have woken. */
  get isSparse(): boolean {
    return this.#state.sparse;
  }

  markMaybeAwake(id: number): void {
    const state = this.#state;
    if (state.sparse && id !== WORLD) state.sparse = state.candidates.push(id) < 2 * this.#bodies.byId.length;
  }

  /** Returns how many it wrote. */
  list(ids: Int32Array): number {
    const state = this.#state;
    const count = state.sparse ? this.#floodFill(ids) : this.#scan(ids);
    state.sparse = count * FLAGS_PER_SEARCH < this.#bodies.byId.length;
    const kept = state.sparse ? count : 0;
    for (let k = 0; k < kept; k++) state.candidates[k] = ids[k];
    state.candidates.length = kept;
    return count;
  }

  #scan(ids: Int32Array): number {
    const bodies = this.#bodies.byId;
    const { ints } = this.#instance;
    let count = 0;
    for (let id = 0; id < bodies.length; id++) {
      if (bodies[id] && ints[bodies[id] + BODY_FLAGS] & AWAKE) ids[count++] = id;
    }
    return count;
  }

  #floodFill(ids: Int32Array): number {
    const bodies = this.#bodies.byId;
    const { ints } = this.#instance;
    while (this.#foundIn.length < bodies.length) this.#foundIn.push(0);
    this.#search++;
    this.#count = 0;
    for (const id of this.#state.candidates) if (bodies[id]) this.#visit(bodies[id], ids);
    for (let k = 0; k < this.#count; k++) {
      for (let list = BODY_JOINTS; list <= BODY_CONTACTS; list++) {
        for (let edge = ints[bodies[ids[k]] + list] >> 2; edge; edge = ints[edge + EDGE_NEXT] >> 2) {
          this.#visit(ints[edge + EDGE_OTHER] >> 2, ids);
        }
      }
    }
    return this.#count;
  }

  #visit(body: number, ids: Int32Array): void {
    const { ints } = this.#instance;
    const id = ints[body + BODY_USER_DATA];
    if (!(ints[body + BODY_FLAGS] & AWAKE) || this.#foundIn[id] === this.#search) return;
    this.#foundIn[id] = this.#search;
    ids[this.#count++] = id;
  }
}
