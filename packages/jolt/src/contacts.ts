import {
  type ContactOutput,
  ImpulseTable,
  Quaternion,
  type StateRegistry,
  Transform,
  Vector,
} from '@anyphys/core/driver';
import * as layout from './layout.js';
import type { Parts } from './parts.js';
import { type Body, partOf, type Records, slotOf } from './records.js';
import type { System } from './system.js';

const NONE = 0xffffffff;
/** A slot of a table of pairs has the lower part id plus one, the higher, and whether the next step saw it too. */
const SLOT = 3;

const pose = new Transform();
const turn = new Quaternion();
const vector = new Vector();

/**
 * Reports contacts from the cache that Jolt keeps for its next step. A listener would be called for every contact in
 * every step, and could not run in a worker.
 */
export class Contacts {
  readonly #system: System;
  readonly #records: Records;
  readonly #parts: Parts;
  /** Hash tables of the pairs of parts that touched in the last step, and of the next one's. */
  readonly #state = { touching: new Int32Array(0) };
  #spare = new Int32Array(0);
  /** Where the last step's manifolds start in the heap's words. */
  readonly #manifolds: number[] = [];
  #manifoldCount = 0;
  /** Whether they have yet to be listed from the engine's restored cache. */
  #isRestored = false;
  readonly #impulses = new ImpulseTable();

  constructor(state: StateRegistry, system: System, records: Records, parts: Parts) {
    state.register(this.#state, {
      afterRestore: () => {
        this.#forgetStep();
        this.#isRestored = true;
      },
    });
    this.#system = system;
    this.#records = records;
    this.#parts = parts;
  }

  /** Call after each step, while the parts that were removed before it are still known. */
  read(output: ContactOutput): void {
    const state = this.#state;
    this.#forgetStep();
    if (output.reporting !== 'on' && state.touching.length > 0) state.touching = new Int32Array(0);
    if (output.reporting === 'off') return;
    this.#listManifolds();
    const { words } = this.#system.instance;
    const { slots } = this.#records;
    const parts = this.#parts;
    const before = state.touching;
    const size = SLOT << (33 - Math.clz32(this.#manifoldCount + 1));
    const now = this.#spare.length === size ? this.#spare.fill(0) : new Int32Array(size);
    for (let i = 0; i < this.#manifoldCount; i++) {
      const at = this.#manifolds[i];
      const bodyA = slots[slotOf(words[at])];
      const bodyB = slots[slotOf(words[at + 2])];
      const a = partOf(bodyA, words[at + 1]);
      const b = partOf(bodyB, words[at + 3]);
      const low = Math.min(a, b) + 1;
      const high = Math.max(a, b);
      const slot = find(now, low, high);
      if (now[slot]) continue;
      now[slot] = low;
      now[slot + 1] = high;
      const old = before.length > 0 ? find(before, low, high) : 0;
      if (before[old]) before[old + 2] = 1;
      if (before[old] && !parts.wasRemoved(a) && !parts.wasRemoved(b)) continue;
      output.begin(a, b);
      this.#measure(at, bodyA, bodyB, output);
    }
    for (let slot = 0; slot < before.length; slot += SLOT) {
      if (!before[slot] || before[slot + 2]) continue;
      const a = before[slot] - 1;
      const b = before[slot + 1];
      if (!parts.wasRemoved(a) && !parts.wasRemoved(b)) output.end(a, b);
    }
    this.#spare = before;
    state.touching = now;
  }

  getImpulse(body: number, counts: (partA: number, partB: number) => boolean): number {
    const { words, floats } = this.#system.instance;
    const { slots } = this.#records;
    if (this.#isRestored && this.#state.touching.length > 0) this.#listManifolds();
    this.#isRestored = false;
    // The table is filled on first use.
    while (this.#manifoldCount > 0) {
      const at = this.#manifolds[--this.#manifoldCount];
      const a = slots[slotOf(words[at])];
      const b = slots[slotOf(words[at + 2])];
      let impulse = 0;
      for (let i = words[at + layout.CACHED_COUNT] >>> 16; i--; ) {
        impulse += floats[at + layout.CACHED_POINTS + i * layout.POINT_SIZE + layout.POINT_IMPULSE];
      }
      this.#impulses.add(a.def.id, b.def.id, partOf(a, words[at + 1]), partOf(b, words[at + 3]), impulse);
    }
    return this.#impulses.sum(body, counts);
  }

  #forgetStep(): void {
    this.#manifoldCount = 0;
    this.#isRestored = false;
    this.#impulses.clear();
  }

  #listManifolds(): void {
    const { instance, physics } = this.#system;
    const { words } = instance;
    const cache = instance.at(physics) + layout.CACHES[words[instance.at(physics) + layout.NEXT_CACHE] ^ 1];
    const table = cache + layout.CACHE_TABLES[0];
    const buckets = words[table] >> 2;
    for (let bucket = buckets; bucket < buckets + words[table + 1]; bucket++) {
      for (let offset = words[bucket]; offset !== NONE; ) {
        const at = (words[cache] + offset) >> 2;
        this.#manifolds[this.#manifoldCount++] = at;
        offset = words[at + layout.CACHED_NEXT];
      }
    }
  }

  /** A contact that a sweep found has no points. */
  #measure(at: number, a: Body, b: Body, output: ContactOutput): void {
    const { words, floats } = this.#system.instance;
    const count = words[at + layout.CACHED_COUNT] >>> 16;
    if (count === 0) return;
    const { rotation } = this.#poseBefore(b);
    vector.load(floats, at + layout.CACHED_NORMAL).rotate(rotation);
    output.setNormal(vector.x, vector.y, vector.z);
    this.#poseBefore(a);
    for (let i = 0; i < count; i++) {
      pose.toWorld(vector.load(floats, at + layout.CACHED_POINTS + i * layout.POINT_SIZE));
      output.addPoint(vector.x, vector.y, vector.z);
    }
  }

  /** Where the step found the body's centre of mass, which is where it made the contact. */
  #poseBefore({ at }: Body): Transform {
    const { instance, state } = this.#system;
    const { words, floats } = instance;
    const motion = words[at + layout.BODY_MOTION] >> 2;
    pose.position.load(floats, at + layout.BODY_CENTER);
    pose.rotation.load(floats, at + layout.BODY_ROTATION);
    if (!motion) return pose;
    pose.position.addScaled(vector.load(floats, motion + layout.MOTION_LINEAR), -state.lastDt);
    turn.setTurn(vector.load(floats, motion + layout.MOTION_ANGULAR).scale(-state.lastDt));
    pose.rotation.setProduct(turn, pose.rotation);
    return pose;
  }
}

/** The slot that holds a pair, or else the empty one where it belongs. */
function find(table: Int32Array, low: number, high: number): number {
  const mask = table.length / SLOT - 1;
  for (
    let index = (Math.imul(Math.imul(low, 0x9e3779b1) + high, 0x85ebca6b) >>> 8) & mask;
    ;
    index = (index + 1) & mask
  ) {
    const slot = SLOT * index;
    if (table[slot] === 0 || (table[slot] === low && table[slot + 1] === high)) return slot;
  }
}
