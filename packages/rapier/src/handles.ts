import type { StateRegistry } from '@anyphys/core/driver';

const handle = new Float64Array(1);
const halves = new Uint32Array(handle.buffer);

/** The low half of a handle's bits. The high half counts removals, so a slot's next user has another handle. */
export function slotOf(value: number): number {
  handle[0] = value;
  return halves[0];
}

/** Pairs the core's ids with Rapier's handles. A removed id keeps its entry until it is used again. */
export class Handles {
  readonly byId: number[] = [];
  readonly idBySlot: number[] = [];

  constructor(state: StateRegistry) {
    state.register(this);
  }

  set(id: number, value: number): void {
    const slot = slotOf(value);
    // A wide gap would turn an array into a slow dictionary.
    while (this.byId.length < id) this.byId.push(Number.NaN);
    while (this.idBySlot.length < slot) this.idBySlot.push(-1);
    this.byId[id] = value;
    this.idBySlot[slot] = id;
  }
}
