import { Rewindable, withRoom } from './rewind.js';

/** A set of slots that makes no garbage. Loop over `slots` up to `size`; backwards, if the loop deletes. */
export class SlotSet extends Rewindable {
  size = 0;
  slots = new Int32Array(0);
  /** Where each member is in `slots`. Stale entries are harmless, so clearing takes no time. */
  places = new Int32Array(0);

  has(slot: number): boolean {
    if (slot >= this.places.length) return false;
    const place = this.places[slot];
    return place < this.size && this.slots[place] === slot;
  }

  add(slot: number): void {
    if (this.has(slot)) return;
    if (slot >= this.places.length) {
      this.places = withRoom(this.places, slot + 1);
      this.slots = withRoom(this.slots, this.places.length);
    }
    this.places[slot] = this.size;
    this.slots[this.size++] = slot;
  }

  addAll({ slots, size }: SlotSet): void {
    for (let i = 0; i < size; i++) this.add(slots[i]);
  }

  delete(slot: number): void {
    if (!this.has(slot)) return;
    const last = this.slots[--this.size];
    this.slots[this.places[slot]] = last;
    this.places[last] = this.places[slot];
  }

  toggle(slot: number, member: boolean): void {
    if (member) this.add(slot);
    else this.delete(slot);
  }

  clear(): void {
    this.size = 0;
  }
}
