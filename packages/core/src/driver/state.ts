import { copyState } from '../base/state/copy-state.js';
import type { Rollback, SavedState } from '../collision/driver/driver.js';

/** For state that is kept in objects while the engine runs, as an engine written in JavaScript keeps its bodies. */
export interface StateHooks {
  /** Writes the objects into the registered state. */
  beforeSave?(): void;
  /** Rebuilds the objects, or any cache, from the registered state. */
  afterRestore?(): void;
}

/** A copy of each registered state, in the order in which they were registered. */
export interface SavedTables extends SavedState {
  /** One for each call of `register`. */
  readonly tables: object[];
}

/**
 * All that a driver remembers in JavaScript. Each part of the driver registers its state once, in its constructor,
 * and the registry copies whatever fields it finds. It is the whole `Driver.rollback` of an engine written in
 * JavaScript. For an engine in WebAssembly, pass it to `heapRollback`.
 */
export class StateRegistry implements Rollback<SavedTables> {
  readonly #states: object[] = [];
  readonly #hooks: StateHooks[] = [];

  /**
   * Returns `state`. Its arrays, typed arrays, sets, maps, `SlotSet`s and `IdPool`s are copied, and a restore may
   * replace them, so always reach them through `state`. Any other value is shared with the copies, so replace it and
   * never change it. Keep to ids, numbers and defs: an object of the engine's binding cannot be written as bytes.
   */
  register<State extends object>(state: State, hooks?: StateHooks): State {
    this.#states.push(state);
    if (hooks) this.#hooks.push(hooks);
    return state;
  }

  save(reuse?: SavedTables): SavedTables {
    const tables = reuse?.tables ?? this.#states.map(() => ({}));
    for (const hooks of this.#hooks) hooks.beforeSave?.();
    return { tables, byteLength: copyTables(tables, this.#states) };
  }

  restore({ tables }: SavedTables): void {
    copyTables(this.#states, tables);
    for (const hooks of this.#hooks) hooks.afterRestore?.();
  }
}

/** Returns roughly the bytes copied. */
function copyTables(targets: object[], sources: object[]): number {
  let bytes = 0;
  sources.forEach((source, index) => {
    bytes += copyState(targets[index], source);
    for (const [key, value] of Object.entries(source)) {
      if (value instanceof Map || value instanceof Set) Reflect.set(targets[index], key, copyCollection(value));
    }
  });
  return bytes;
}

/** Keeps the order of the entries, which can reach the solver. */
function copyCollection(value: unknown): unknown {
  if (value instanceof Set) return new Set(value);
  if (!(value instanceof Map)) return value;
  const copy = new Map();
  for (const [key, entry] of value) copy.set(key, copyCollection(entry));
  return copy;
}
