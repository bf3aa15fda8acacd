import { IdPool } from './id-pool.js';

/** A body, collider or joint as the core sees it. */
export interface Registered<Props, Handle> {
  /** Counts up in order of creation. */
  readonly id: number;
  /** Indexes arrays while the record lives, and then goes to a new one. */
  readonly slot: number;
  readonly handle: Handle;
  /** Replaced, never changed, so a snapshot need only keep the reference. */
  props: Props;
  disposed: boolean;
}

export function byAge(a: { id: number }, b: { id: number }): number {
  return a.id - b.id;
}

/** The living records of one kind. */
export class Registry<Item extends Registered<unknown, unknown>> {
  readonly state = {
    nextId: 0,
    slots: new IdPool(),
    bySlot: [] as (Item | undefined)[],
    props: [] as unknown[],
  };
  /** Oldest first. */
  readonly byId = new Map<number, Item>();
  #handles: readonly Item['handle'][] | undefined;

  get size(): number {
    return this.byId.size;
  }

  get handles(): readonly Item['handle'][] {
    this.#handles ??= Object.freeze(this.all().map((item) => item.handle));
    return this.#handles;
  }

  all(): Item[] {
    return [...this.byId.values()];
  }

  /** The slot must be in use. */
  at(slot: number): Item {
    return this.state.bySlot[slot] as Item;
  }

  add(item: Item): void {
    this.state.bySlot[item.slot] = item;
    this.state.props[item.slot] = item.props;
    this.byId.set(item.id, item);
    this.#handles = undefined;
  }

  set(item: Item, props: Item['props']): void {
    item.props = props;
    this.state.props[item.slot] = props;
  }

  remove(item: Item): void {
    item.disposed = true;
    this.state.bySlot[item.slot] = undefined;
    this.state.props[item.slot] = undefined;
    this.state.slots.release(item.slot);
    this.byId.delete(item.id);
    this.#handles = undefined;
  }

  /** Brings the records into line with a `state` that was just restored. `changed` includes those revived. */
  restored(): { revived: Item[]; disposed: Item[]; changed: Item[] } {
    const { bySlot, props } = this.state;
    const revived: Item[] = [];
    const disposed: Item[] = [];
    const changed: Item[] = [];
    for (const item of this.byId.values()) if (bySlot[item.slot] !== item) disposed.push(item);
    for (const item of bySlot) {
      if (!item || (!item.disposed && item.props === props[item.slot])) continue;
      if (item.disposed) revived.push(item);
      item.disposed = false;
      item.props = props[item.slot];
      changed.push(item);
    }
    for (const item of disposed) {
      item.disposed = true;
      this.byId.delete(item.id);
    }
    if (revived.length > 0) {
      const living = [...this.all(), ...revived].sort(byAge);
      this.byId.clear();
      for (const item of living) this.byId.set(item.id, item);
    }
    if (revived.length + disposed.length > 0) this.#handles = undefined;
    return { revived: revived.sort(byAge), disposed, changed };
  }
}
