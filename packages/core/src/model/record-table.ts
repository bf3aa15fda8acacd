import { IdPool } from '../base/state/id-pool.js';
import type { Stateful } from '../base/state/state-registry.js';

/** A body, collider or joint as the core sees it. */
export interface TableRecord<Props, Handle> {
  /** Counts up in order of creation. */
  readonly id: number;
  /** Indexes arrays while the record lives, and then goes to a new one. */
  readonly slot: number;
  readonly handle: Handle;
  /** Replaced rather than changed, so a snapshot need only keep the reference. */
  props: Props;
  disposed: boolean;
}

export function byAge(a: { id: number }, b: { id: number }): number {
  return a.id - b.id;
}

/** The living records of one kind. */
export class RecordTable<Item extends TableRecord<unknown, unknown>> implements Stateful {
  readonly state = { nextId: 0, slots: new IdPool() };
  /** By slot. A snapshot keeps the records, so that a restore can bring back the very handles that a game holds. */
  readonly objects = {
    bySlot: [] as (Item | undefined)[],
    handles: [] as (Item['handle'] | undefined)[],
    props: [] as unknown[],
  };
  size = 0;
  /** Oldest first, with gaps where records were removed. A Map would take a quarter of the time to create a body. */
  #byAge: (Item | undefined)[] = [];
  /** The id at each place of `#byAge`, gaps included. */
  #ids: number[] = [];
  #handles: readonly Item['handle'][] | undefined;

  get handles(): readonly Item['handle'][] {
    this.#handles ??= Object.freeze(this.all().map((item) => item.handle));
    return this.#handles;
  }

  /** Oldest first. Copy it before adding or removing any. */
  all(): readonly Item[] {
    if (this.#byAge.length > this.size) this.#list(this.#byAge.filter((item) => item !== undefined));
    return this.#byAge as Item[];
  }

  find(id: number): Item | undefined {
    const item = this.#byAge[this.#placeOf(id)];
    return item?.id === id ? item : undefined;
  }

  /** The slot must be in use. */
  at(slot: number): Item {
    return this.objects.bySlot[slot] as Item;
  }

  add(item: Item): void {
    if (this.#byAge.length > 2 * this.size + 1024) this.all();
    this.#store(item.slot, item);
    this.#byAge.push(item);
    this.#ids.push(item.id);
    this.size++;
  }

  set(item: Item, props: Item['props']): void {
    item.props = props;
    this.objects.props[item.slot] = props;
  }

  remove(item: Item): void {
    item.disposed = true;
    this.#store(item.slot, undefined);
    this.state.slots.release(item.slot);
    this.#byAge[this.#placeOf(item.id)] = undefined;
    this.size--;
  }

  /** Updates the records after the table was restored. `changed` includes those revived. */
  reconcile(): { revived: Item[]; disposed: Item[]; changed: Item[] } {
    const { bySlot, props } = this.objects;
    const revived: Item[] = [];
    const changed: Item[] = [];
    const disposed = this.all().filter((item) => bySlot[item.slot] !== item);
    for (const item of bySlot) {
      if (!item || (!item.disposed && item.props === props[item.slot])) continue;
      if (item.disposed) revived.push(item);
      item.disposed = false;
      item.props = props[item.slot];
      changed.push(item);
    }
    for (const item of disposed) item.disposed = true;
    if (revived.length + disposed.length > 0) {
      this.#list([...this.all().filter((item) => !item.disposed), ...revived].sort(byAge));
      this.#handles = undefined;
    }
    return { revived: revived.sort(byAge), disposed, changed };
  }

  #store(slot: number, item: Item | undefined): void {
    const { bySlot, handles, props } = this.objects;
    bySlot[slot] = item;
    handles[slot] = item?.handle;
    props[slot] = item?.props;
    this.#handles = undefined;
  }

  #list(items: Item[]): void {
    this.#byAge = items;
    this.#ids = items.map(({ id }) => id);
    this.size = items.length;
  }

  /** The last place with this id or a lower one. The id of a record that the engine refused is reused, so it appears twice. */
  #placeOf(id: number): number {
    const ids = this.#ids;
    let place = 0;
    for (let span = ids.length; span > 1; span -= span >> 1) {
      if (ids[place + (span >> 1)] <= id) place += span >> 1;
    }
    return place;
  }
}
