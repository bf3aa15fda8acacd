import { withRoom } from '../base/state/copy-state.js';

/** An entry has its two bodies, its two parts, and for each body the entry before it. */
const ENTRY = 6;

/** The impulses of one step's contacts, for `Driver.getImpulse` in an engine that has no list of a body's contacts. */
export class ImpulseTable {
  #entries = new Int32Array(0);
  #impulses = new Float64Array(0);
  /** By body: its last entry plus one. It is filled on first use, since many steps are never asked about. */
  #lasts = new Int32Array(0);
  #count = 0;
  #indexed = 0;

  /** Call before listing a step's contacts. */
  clear(): void {
    for (let i = 0; i < this.#indexed; i++) {
      this.#lasts[this.#entries[ENTRY * i]] = this.#lasts[this.#entries[ENTRY * i + 1]] = 0;
    }
    this.#count = this.#indexed = 0;
  }

  /** Notes one contact's impulse along its normal, in N·s. */
  add(bodyA: number, bodyB: number, partA: number, partB: number, impulse: number): void {
    const at = ENTRY * this.#count;
    const entries = withRoom(this.#entries, at + ENTRY);
    entries[at] = bodyA;
    entries[at + 1] = bodyB;
    entries[at + 2] = partA;
    entries[at + 3] = partB;
    this.#entries = entries;
    this.#impulses = withRoom(this.#impulses, this.#count + 1);
    this.#impulses[this.#count++] = impulse;
  }

  /** The total on a body, over the pairs of parts that `counts` accepts. */
  sum(body: number, counts: (partA: number, partB: number) => boolean): number {
    const entries = this.#entries;
    for (; this.#indexed < this.#count; this.#indexed++) {
      for (let side = 0, at = ENTRY * this.#indexed; side < 2; side++, at++) {
        this.#lasts = withRoom(this.#lasts, entries[at] + 1);
        entries[at + 4] = this.#lasts[entries[at]];
        this.#lasts[entries[at]] = this.#indexed + 1;
      }
    }
    let total = 0;
    for (let next = this.#lasts[body] ?? 0; next > 0; ) {
      const at = ENTRY * (next - 1);
      if (counts(entries[at + 2], entries[at + 3])) total += this.#impulses[next - 1];
      next = entries[entries[at] === body ? at + 4 : at + 5];
    }
    return total;
  }
}
