import { StateContainer, withRoom } from './copy-state.js';

/** A set of slots that makes no garbage. Loop over `slots` up to `size`; backwards, if the loop deletes. */
export class SlotSet extends StateContainer {
  /** How many members it has. */
  size = 0;
  /** Its members are the first `size` entries. Adding may replace the array. */
  slots = new Int32Array(0);
  /** Where each member is in `slots`. Stale entries are harmless, so clearing takes no time. */
  places = new Int32Array(0);

  /** Takes constant time. */
  has(slot: number): boolean {
    if (slot >= this.places.length) return false;
    const place = this.places[slot];
    return place < this.size && this.slots[place] === slot;
  }

  /** Returns whether it is new. */
  add(slot: number): boolean {
    if (this.has(slot)) return false;
    if (slot >= this.places.length) {
      this.places = withRoom(this.places, slot + 1);
      this.slots = withRoom(this.slots, this.places.length);
    }
    this.places[slot] = this.size;
    this.slots[this.size++] = slot;
    return true;
  }

  /** Adds each member of another set. */
  addAll({ slots, size }: Pick<SlotSet, 'slots' | 'size'>): void {
    for (let i = 0; i < size; i++) this.add(slots[i]);
  }

  /** The last member takes its place in `slots`. */
  delete(slot: number): void {
    if (!this.has(slot)) return;
    const last = this.slots[--this.size];
    this.slots[this.places[slot]] = last;
    this.places[last] = this.places[slot];
  }

  /** Adds it if `member` is true, and otherwise deletes it. */
  toggle(slot: number, member: boolean): void {
    if (member) this.add(slot);
    else this.delete(slot);
  }

  /** Puts `slots` in rising order. A few are sorted here, since the built-in sort makes garbage. */
  sort(): void {
    const { slots, places, size } = this;
    if (size > 16) slots.subarray(0, size).sort();
    for (let i = 1; i < size; i++) {
      const slot = slots[i];
      let at = i;
      for (; at > 0 && slots[at - 1] > slot; at--) slots[at] = slots[at - 1];
      slots[at] = slot;
    }
    for (let i = 0; i < size; i++) places[slots[i]] = i;
  }

  /** Takes constant time, and keeps the memory. */
  clear(): void {
    this.size = 0;
  }
}
