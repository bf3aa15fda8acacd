import { copyState, type StateContainer } from './copy-state.js';

/** Ids and numbers. A list of ids inside an array must be replaced rather than changed. */
export type State = Record<
  string,
  number | boolean | ArrayBufferView | StateContainer | readonly (number | readonly number[] | undefined)[]
>;

/** Something with state that a snapshot must bring back. */
export interface Stateful {
  readonly state?: State;
  /** Tables of the things that ids stand for, such as shapes. A snapshot copies each table but not its entries. */
  readonly objects?: Record<string, readonly unknown[]>;
  /** Writes to `state` whatever is normally kept in a quicker form. */
  beforeSave?(): void;
  /** Rebuilds whatever is derived from `state`. By then the scene's records are restored. */
  afterRestore?(wasSaved: boolean): void;
}

/** A copy of each owner's `state` and `objects`, by the owner's name. */
export type SavedStates = Map<string, { state: object; objects: object }>;

/** All of a scene's state that rolls back. Each owner registers once, and snapshots walk the list. */
export class StateRegistry {
  readonly #owners = new Map<string, Stateful>();

  /** Replaces any owner with that name. */
  register<T extends Stateful>(name: string, owner: T): T {
    this.#owners.set(name, owner);
    return owner;
  }

  /** Reuses the arrays that `saved` has, and returns roughly the bytes copied. */
  save(saved: SavedStates): number {
    let bytes = 0;
    for (const [name, owner] of this.#owners) {
      const copy = saved.get(name) ?? { state: {}, objects: {} };
      saved.set(name, copy);
      owner.beforeSave?.();
      bytes += copyState(copy.state, owner.state ?? {}) + copyState(copy.objects, owner.objects ?? {});
    }
    return bytes;
  }

  /** An owner that registered after the save is left as it is, and can tell from its `afterRestore`. */
  restore(saved: SavedStates): void {
    for (const [name, { state = {}, objects = {} }] of this.#owners) {
      copyState(state, saved.get(name)?.state ?? {});
      copyState(objects, saved.get(name)?.objects ?? {});
    }
  }

  afterRestore(saved: SavedStates): void {
    for (const [name, owner] of this.#owners) owner.afterRestore?.(saved.has(name));
  }
}
