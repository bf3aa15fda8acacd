// What Rapier's wasm asks of JS. It names a JS value by a number, and its own script keeps a table of them. Only
// handles, booleans, three callbacks and one array ever cross here, so fixed numbers do, and nothing is allocated.

// The first three are wasm-bindgen's. It never releases a reference below them.
export const UNDEFINED = 1024;
const NULL = 1025;
const TRUE = 1026;
export const RESULT = 1;
export const FILTER = 2;
export const VISIT = 3;
const COMPUTE_IMPULSES = 4;
const CLOCK = 5;
/** Handles take these references in turn. No call holds more than four. */
const FIRST_HANDLE = 8;

export class Imports {
  /** Where a getter given `RESULT` leaves its numbers. */
  readonly result = new Float32Array(16);
  /** Handles by reference, and then the halves of each: its slot and its generation. */
  readonly handles = new Float64Array(2 * FIRST_HANDLE);
  readonly #halves = new Uint32Array(this.handles.buffer);
  /** Called for `FILTER` with the slots of two colliders and of their bodies. */
  filter: (partA: number, partB: number, bodyA: number, bodyB: number) => boolean = () => true;
  /** Called for `VISIT` with the references of one or two handles. */
  visit: (first: number, second: number, flag: boolean) => void = () => {};

  slotOf(reference: number): number {
    return this.#halves[2 * reference];
  }

  link(module: WebAssembly.Module, memory: () => DataView): WebAssembly.Imports {
    let turn = 0;
    let partA = 0;
    let partB = 0;
    const functions: Record<string, (...values: number[]) => unknown> = {
      generic: (handle) => {
        turn = (turn + 1) % FIRST_HANDLE;
        this.handles[FIRST_HANDLE + turn] = handle;
        return FIRST_HANDLE + turn;
      },
      // The filter is bound to two colliders and at once called with their bodies.
      bind: (callback, _self, a, b) => {
        partA = this.slotOf(a);
        partB = this.slotOf(b);
        return callback;
      },
      call: (callback, _self, first, second, flag) => {
        if (callback === FILTER) {
          return this.filter(partA, partB, this.slotOf(first), this.slotOf(second)) ? COMPUTE_IMPULSES : NULL;
        }
        this.visit(first, second, flag === TRUE);
        return UNDEFINED;
      },
      number_get: (address, reference) => {
        memory().setInt32(address, Number(reference === COMPUTE_IMPULSES), true);
        memory().setFloat64(address + 8, 1, true);
      },
      set_index: (_array, index, value) => {
        this.result[index] = value;
      },
      // Rapier times each stage of a step. A stopped clock is cheaper, and keeps the time out of snapshots.
      static_accessor_SELF: () => CLOCK,
      performance: () => CLOCK,
      now: () => 0,
      is_undefined: (reference) => reference === UNDEFINED,
      object_clone_ref: (reference) => reference,
      object_drop_ref: () => {},
      throw: (address, length) => {
        throw new Error(new TextDecoder().decode(new Uint8Array(memory().buffer, address, length)));
      },
    };

    const imports: WebAssembly.Imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      imports[group] ??= {};
      imports[group][name] =
        functions[name.replace(/__wbg_|__wbindgen_|_[\da-f]{16}$/g, '')] ??
        (() => {
          throw new Error(`${name} is not provided`);
        });
    }
    return imports;
  }
}
