import { withRoom } from '../base/state/copy-state.js';
import type { StateRegistry } from './state.js';

/** An entry has its two bodies, its two parts, and for each body the entry before it. */
const ENTRY = 6;

/** The impulses of one step's contacts, for `Driver.getImpulse` in an engine that has no list of a body's contacts. */
export class ImpulseTable {
  readonly #state = {
    entries: new Int32Array(0),
    impulses: new Float64Array(0),
    /** By body: its last entry plus one. It is filled on first use, since many steps are never asked about. */
    lasts: new Int32Array(0),
    count: 0,
    indexed: 0,
  };

  /** Without a registry, fill the table again after a restore. */
  constructor(registry?: StateRegistry) {
    registry?.register(this.#state);
  }

  /** By entry. A driver that adds contacts before they are solved writes these afterwards. */
  get impulses(): Float64Array {
    return this.#state.impulses;
  }

  /** Call before listing a step's contacts. */
  clear(): void {
    const state = this.#state;
    const { entries, lasts } = state;
    for (let at = 0; at < ENTRY * state.indexed; at += ENTRY) lasts[entries[at]] = lasts[entries[at + 1]] = 0;
    state.count = state.indexed = 0;
  }

  /** Notes one contact's impulse along its normal, in N·s, and returns the entry's number. */
  add(bodyA: number, bodyB: number, partA: number, partB: number, impulse: number): number {
    const state = this.#state;
    if (state.count === state.impulses.length) {
      state.impulses = withRoom(state.impulses, state.count + 1);
      state.entries = withRoom(state.entries, ENTRY * state.impulses.length);
    }
    const { entries, count } = state;
    entries[ENTRY * count] = bodyA;
    entries[ENTRY * count + 1] = bodyB;
    entries[ENTRY * count + 2] = partA;
    entries[ENTRY * count + 3] = partB;
    state.impulses[count] = impulse;
    return state.count++;
  }

  /** The total on a body, over the pairs of parts that `counts` accepts. */
  sum(body: number, counts: (partA: number, partB: number) => boolean): number {
    const state = this.#state;
    const { entries, impulses, count } = state;
    let { lasts } = state;
    for (let entry = state.indexed; entry < count; entry++) {
      for (let side = 0, at = ENTRY * entry; side < 2; side++, at++) {
        if (entries[at] >= lasts.length) lasts = state.lasts = withRoom(lasts, entries[at] + 1);
        entries[at + 4] = lasts[entries[at]];
        lasts[entries[at]] = entry + 1;
      }
    }
    state.indexed = count;
    let total = 0;
    for (let next = lasts[body] ?? 0; next > 0; ) {
      const at = ENTRY * (next - 1);
      if (counts(entries[at + 2], entries[at + 3])) total += impulses[next - 1];
      next = entries[entries[at] === body ? at + 4 : at + 5];
    }
    return total;
  }
}
