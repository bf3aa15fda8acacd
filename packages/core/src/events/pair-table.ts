import { Vector } from '../base/math/vector.js';
import type { ColliderRecord } from '../colliders/record.js';

/** Two colliders that touch, or did until this step. */
export class Pair {
  readonly older: ColliderRecord;
  readonly newer: ColliderRecord;
  readonly kind: 'contacts' | 'triggers';
  touching = true;
  /** Whether side A is `newer`, as when that is a trigger's only sensor. */
  swapped = false;
  /** The step in which listeners heard of it, or 0 if they have not. */
  enteredAt = 0;
  exitedAt = 0;
  /** How many of the engine's begins have not ended. At 0 the core decides from geometry. */
  holds = 0;
  /** In the table's list of pairs with news. */
  queued = false;
  /** In the list of contacts to check against geometry. */
  doubted = false;
  /** The last pass that came across it, so that one pass does not count it twice. */
  visit = 0;
  /** A contact's last known point, its normal from `older` to `newer`, and the speed of its first touch. */
  readonly point = new Vector();
  readonly normal = new Vector();
  approachSpeed = 0;

  constructor(a: ColliderRecord, b: ColliderRecord, kind: Pair['kind']) {
    this.older = a.id < b.id ? a : b;
    this.newer = a.id < b.id ? b : a;
    this.kind = kind;
  }
}

export function byColliderAge(a: Pair, b: Pair): number {
  return a.older.id - b.older.id || a.newer.id - b.newer.id;
}

const PACKED_SIZE = 11;

/** All pairs of one kind, each reachable from both of its colliders. */
export class PairTable {
  /** Only current just after `pack`. */
  readonly state = { pairs: [] as Pair[], numbers: [] as number[] };
  readonly all = new Set<Pair>();
  /** The pairs that may owe an enter or an exit. */
  readonly queued: Pair[] = [];
  readonly #kind: Pair['kind'];

  constructor(kind: Pair['kind']) {
    this.#kind = kind;
  }

  find(a: ColliderRecord, b: ColliderRecord): Pair | undefined {
    return a[this.#kind]?.get(b);
  }

  create(a: ColliderRecord, b: ColliderRecord): Pair {
    const pair = new Pair(a, b, this.#kind);
    this.#link(pair);
    this.queue(pair);
    return pair;
  }

  queue(pair: Pair): void {
    if (!pair.queued) this.queued.push(pair);
    pair.queued = true;
  }

  part(pair: Pair): void {
    pair.touching = false;
    this.queue(pair);
  }

  delete(pair: Pair): void {
    this.all.delete(pair);
    pair.older[this.#kind]?.delete(pair.newer);
    pair.newer[this.#kind]?.delete(pair.older);
  }

  /** Writes the pairs' changing fields into `state`, for a snapshot. */
  pack(): void {
    const { pairs, numbers } = this.state;
    let count = 0;
    for (const pair of this.all) {
      const at = count * PACKED_SIZE;
      pairs[count++] = pair;
      numbers[at] = +pair.touching | (+pair.swapped << 1) | (+pair.queued << 2) | (+pair.doubted << 3);
      numbers[at + 1] = pair.enteredAt;
      numbers[at + 2] = pair.holds;
      numbers[at + 3] = pair.approachSpeed;
      numbers[at + 4] = pair.exitedAt;
      pair.point.store(numbers, at + 5);
      pair.normal.store(numbers, at + 8);
    }
    pairs.length = count;
    numbers.length = count * PACKED_SIZE;
  }

  /** Rebuilds the table from a `state` that was just restored. */
  unpack(): void {
    const { pairs, numbers } = this.state;
    for (const pair of this.all) pair.visit = 0;
    for (const pair of pairs) pair.visit = -1;
    for (const pair of this.all) if (pair.visit === 0) this.delete(pair);
    this.queued.length = 0;
    for (let i = 0; i < pairs.length; i++) {
      const pair = pairs[i];
      const at = i * PACKED_SIZE;
      pair.touching = (numbers[at] & 1) !== 0;
      pair.swapped = (numbers[at] & 2) !== 0;
      pair.queued = (numbers[at] & 4) !== 0;
      pair.doubted = (numbers[at] & 8) !== 0;
      pair.enteredAt = numbers[at + 1] | 0;
      pair.holds = numbers[at + 2] | 0;
      pair.approachSpeed = numbers[at + 3];
      pair.exitedAt = numbers[at + 4] | 0;
      pair.point.load(numbers, at + 5);
      pair.normal.load(numbers, at + 8);
      if (pair.queued) this.queued.push(pair);
      if (!this.all.has(pair)) this.#link(pair);
    }
  }

  #link(pair: Pair): void {
    const { older, newer, kind } = pair;
    this.all.add(pair);
    older[kind] ??= new Map();
    newer[kind] ??= new Map();
    older[kind].set(newer, pair);
    newer[kind].set(older, pair);
  }
}
