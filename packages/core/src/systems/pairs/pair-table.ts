import { Vector } from '../../base/math/vector.js';
import { putAt } from '../../base/state/copy-state.js';
import type { Stateful } from '../../base/state/state-registry.js';
import type { EventType, Listeners } from '../../model/listeners.js';
import { NONE } from '../../model/props.js';
import type { RecordTable } from '../../model/record-table.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';

/** What a contact's event tells. */
export class Touch {
  readonly point = new Vector();
  /** From the older collider to the newer. */
  readonly normal = new Vector();
  approachSpeed = 0;
  impulse = 0;
  /** Where the point is on each collider. */
  olderChild = -1;
  newerChild = -1;
  triangle = -1;
}

/** Two colliders that touch, or did until this step. A contact has its last known point, and its first speed. */
export class Pair extends Touch {
  declare readonly older: ColliderRecord;
  declare readonly newer: ColliderRecord;
  declare readonly kind: 'contacts' | 'triggers';
  touching = true;
  /** Whether `newer` is side A of the scene's events, as when it is a trigger pair's only sensor. */
  swapped = false;
  /** The step in which its enter event was sent, or 0 if it has not been. */
  enteredAt = 0;
  /** Set once it has left the table, and so is not packed. */
  exitedAt = 0;
  /** How many of the engine's begins have not ended. At 0 the core decides from geometry. */
  begins = 0;
  /** In the table's queue of pairs that may need an event. */
  queued = false;
  /** In the list of contacts to check against geometry. */
  dirty = false;
  /** Known to pass `mayContact`, which is slow for the many that are checked in each step. */
  isAllowed = false;
  /** The last pass that visited it, so that one pass does not count it twice. */
  visit = 0;
  /** Whether it began in this step. */
  isFresh = true;
  /** The step that `impulse` is of. */
  weighedAt = -1;
  /** The impacts of this step. */
  hits: readonly Touch[] = NONE;
  /** The normal of its last impact, and the step before which another like it is only the rest of that one. */
  readonly hitNormal = new Vector();
  quietUntil = 0;
  /** Zero until `getFirstNormal` is called. */
  readonly firstNormal = new Vector();

  constructor(a: ColliderRecord, b: ColliderRecord, kind: Pair['kind']) {
    super();
    this.older = a.id < b.id ? a : b;
    this.newer = a.id < b.id ? b : a;
    this.kind = kind;
  }

  /** The normal that it began with. Later ones are measured only for a listener, which another peer may not have. */
  getFirstNormal(): Vector {
    return this.firstNormal.isZero() ? this.firstNormal.copy(this.normal) : this.firstNormal;
  }
}

export function byColliderAge(a: Pair, b: Pair): number {
  return a.older.id - b.older.id || a.newer.id - b.newer.id;
}

export function hasListener(scene: Listeners, { older, newer }: Pair, type: EventType): boolean {
  return scene.has(type) || !!older.body.listeners?.has(type) || !!newer.body.listeners?.has(type);
}

const PACKED_SIZE = 24;

/**
 * All contact pairs, or all trigger pairs, each reachable from both of its colliders. A pair that begins or ends is
 * queued, and `PairDelivery` empties the queue into events after the step. A snapshot packs the pairs into numbers.
 */
export class PairTable implements Stateful {
  /** Filled only for a snapshot. */
  readonly state = { packed: [] as number[] };
  /** Disposed colliders that still have an exit event to come. They have no slot, so `packed` refers to this list. */
  readonly objects = { disposed: [] as ColliderRecord[] };
  readonly all = new Set<Pair>();
  /** The pairs that may need an enter or an exit event. */
  readonly queued: Pair[] = [];
  readonly #kind: Pair['kind'];
  readonly #colliders: RecordTable<ColliderRecord>;
  /** By collider slot: its pairs, by the other collider. */
  readonly #bySlot: (Map<ColliderRecord, Pair> | undefined)[] = [];

  constructor(kind: Pair['kind'], colliders: RecordTable<ColliderRecord>) {
    this.#kind = kind;
    this.#colliders = colliders;
  }

  /** The collider must still have its slot. */
  of({ slot }: ColliderRecord): ReadonlyMap<ColliderRecord, Pair> | undefined {
    return slot < this.#bySlot.length ? this.#bySlot[slot] : undefined;
  }

  ofBody({ colliders }: BodyRecord): Pair[] {
    return colliders.flatMap((collider) => [...(this.of(collider)?.values() ?? [])]);
  }

  find(a: ColliderRecord, b: ColliderRecord): Pair | undefined {
    return this.of(a)?.get(b);
  }

  create(a: ColliderRecord, b: ColliderRecord): Pair {
    const pair = this.#add(new Pair(a, b, this.#kind));
    this.queue(pair);
    return pair;
  }

  queue(pair: Pair): void {
    if (!pair.queued) this.queued.push(pair);
    pair.queued = true;
  }

  separate(pair: Pair): void {
    pair.touching = false;
    this.queue(pair);
  }

  delete(pair: Pair): void {
    const { older, newer } = pair;
    this.all.delete(pair);
    // A disposed collider's slot may belong to another by now.
    if (this.find(older, newer) === pair) this.#bySlot[older.slot]?.delete(newer);
    if (this.find(newer, older) === pair) this.#bySlot[newer.slot]?.delete(older);
  }

  /** Frees the slot of a collider that was just disposed. Its pairs stay in `all` until they have exited. */
  release(collider: ColliderRecord): void {
    if (this.of(collider)) this.#bySlot[collider.slot] = undefined;
  }

  beforeSave(): void {
    const { packed } = this.state;
    const { disposed } = this.objects;
    const toNumber = (collider: ColliderRecord) => (collider.disposed ? -disposed.push(collider) : collider.slot);
    let at = 0;
    disposed.length = 0;
    for (const pair of this.all) {
      packed[at] = toNumber(pair.older);
      packed[at + 1] = toNumber(pair.newer);
      packed[at + 2] = +pair.touching | (+pair.swapped << 1) | (+pair.queued << 2) | (+pair.dirty << 3);
      packed[at + 3] = pair.enteredAt;
      packed[at + 4] = pair.triangle;
      packed[at + 5] = pair.begins;
      packed[at + 6] = pair.approachSpeed;
      pair.point.store(packed, at + 7);
      pair.normal.store(packed, at + 10);
      pair.hitNormal.store(packed, at + 13);
      packed[at + 16] = pair.quietUntil;
      packed[at + 17] = pair.impulse;
      packed[at + 18] = pair.weighedAt;
      packed[at + 19] = pair.olderChild;
      packed[at + 20] = pair.newerChild;
      pair.firstNormal.store(packed, at + 21);
      at += PACKED_SIZE;
    }
    packed.length = at;
  }

  /** Rebuilds the table from `packed`, reusing the pairs that are still there. */
  afterRestore(): void {
    const { packed } = this.state;
    const toCollider = (n: number) => (n < 0 ? this.objects.disposed[-n - 1] : this.#colliders.at(n));
    for (const pair of this.all) pair.visit = 0;
    this.queued.length = 0;
    for (let at = 0; at < packed.length; at += PACKED_SIZE) {
      const older = toCollider(packed[at] | 0);
      const newer = toCollider(packed[at + 1] | 0);
      const known = this.find(older, newer);
      const pair = known && known === this.find(newer, older) ? known : new Pair(older, newer, this.#kind);
      // Each goes back to its place in the order, which decides how impulses are shared out.
      this.delete(pair);
      this.#add(pair);
      const flags = packed[at + 2];
      pair.visit = -1;
      pair.isFresh = pair.isAllowed = false;
      pair.touching = (flags & 1) !== 0;
      pair.swapped = (flags & 2) !== 0;
      pair.queued = (flags & 4) !== 0;
      pair.dirty = (flags & 8) !== 0;
      pair.enteredAt = packed[at + 3] | 0;
      pair.triangle = packed[at + 4] | 0;
      pair.begins = packed[at + 5] | 0;
      pair.approachSpeed = packed[at + 6];
      pair.point.load(packed, at + 7);
      pair.normal.load(packed, at + 10);
      pair.hitNormal.load(packed, at + 13);
      pair.quietUntil = packed[at + 16] | 0;
      pair.impulse = packed[at + 17];
      pair.weighedAt = packed[at + 18] | 0;
      pair.olderChild = packed[at + 19] | 0;
      pair.newerChild = packed[at + 20] | 0;
      pair.firstNormal.load(packed, at + 21);
      if (pair.queued) this.queued.push(pair);
    }
    for (const pair of this.all) if (pair.visit === 0) this.delete(pair);
  }

  #add(pair: Pair): Pair {
    this.all.add(pair);
    this.#link(pair.older, pair.newer, pair);
    this.#link(pair.newer, pair.older, pair);
    return pair;
  }

  #link({ slot, disposed }: ColliderRecord, other: ColliderRecord, pair: Pair): void {
    if (disposed) return;
    putAt(this.#bySlot, slot, (this.#bySlot[slot] ?? new Map()).set(other, pair));
  }
}
