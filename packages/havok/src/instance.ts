import { PhysicsError, type Pose, type Vec3 } from '@anyphys/core';
import { HeapGauge, toWasmFunction, writeQuat, writeVec3 } from '@anyphys/core/driver';

/** An address in the engine's memory, which ends below 2 GB. The id of a world, body, shape or constraint is its address, as a BigInt. */
export type Pointer = number;

/** Havok's C functions. They take vectors by address, and return 0 unless they fail. */
export type Calls = Record<string, (...values: (number | bigint)[]) => number>;

type Imports = { env: Record<string, (...values: number[]) => unknown> };

export type GlueFactory = (options?: {
  printErr(text: string): void;
  instantiateWasm(imports: Imports, done: (instance: WebAssembly.Instance) => void): void;
}) => Promise<object>;

/** Room for the arguments of one call. */
const SCRATCH_SLOTS = 4;
const SLOT_BYTES = 64;
const SPARE_BYTES = 64 << 20;
const MOST_BYTES = 0x8000_0000;

/** Havok with a memory of its own. The glue's calls make arrays of their results, so the driver goes round it. */
export class Instance {
  /** The views are replaced when the memory grows, which any call may cause. */
  u8!: Uint8Array;
  u16!: Uint16Array;
  u32!: Uint32Array;
  f32!: Float32Array;
  f64!: Float64Array;
  u64!: BigUint64Array;
  declare readonly hk: Calls;
  declare readonly glue: object;
  declare readonly memory: WebAssembly.Memory;
  declare readonly gauge: HeapGauge;
  /** Where a call can leave its result. */
  declare readonly result: Pointer;
  readonly #grow: (size: number) => unknown;
  readonly #table: WebAssembly.Table;

  static async create(factory: GlueFactory, module: WebAssembly.Module): Promise<Instance> {
    let exports!: WebAssembly.Exports;
    let grow!: (size: number) => unknown;
    let made: Instance | undefined;
    const glue = await new Promise<object>((resolve, reject) => {
      factory({
        // Whatever the glue would print here is also thrown.
        printErr(): void {},
        instantiateWasm(imports, done): void {
          const resize = imports.env.emscripten_resize_heap;
          grow = imports.env.emscripten_resize_heap = (size) => {
            const grew = resize(size);
            if (made) made.#makeViews();
            return grew;
          };
          WebAssembly.instantiate(module, imports)
            .then((instance) => {
              exports = instance.exports;
              done(instance);
            })
            .catch(reject);
        },
      }).then(resolve, reject);
    });
    made = new Instance(glue, exports, grow);
    return made;
  }

  private constructor(glue: object, exports: WebAssembly.Exports, grow: (size: number) => unknown) {
    this.#grow = grow;
    this.glue = glue;
    this.hk = { ...exports } as Calls;
    this.memory = exports.memory as WebAssembly.Memory;
    this.#table = exports.__indirect_function_table as WebAssembly.Table;
    this.gauge = new HeapGauge(this.memory, this.hk.malloc, this.hk.free);
    this.result = this.hk.malloc((SCRATCH_SLOTS + 1) * SLOT_BYTES);
    this.#makeViews();
  }

  /**
   * Throws `capacity` unless the memory can hold this much more, and still leave the steps room for their contacts.
   * Havok itself cannot recover from an allocation that fails.
   */
  reserve(bytes: number): void {
    const top = this.gauge.top();
    const needed = top + bytes + Math.min(top, SPARE_BYTES);
    if (needed <= this.u8.length || this.#grow(Math.min(needed, MOST_BYTES + 1))) return;
    // The room may lie below the top, where something was freed.
    const room = this.hk.malloc(Math.min(needed - top, MOST_BYTES));
    if (!room) throw new PhysicsError('capacity', 'havok is out of memory: use fewer bodies or simpler meshes');
    this.hk.free(room);
  }

  /** The 32 bits at an address. */
  word(address: Pointer): number {
    return this.u32[address >> 2];
  }

  /** The id that a call left in `result`, given what the call returned. */
  created(status: number | undefined): Pointer {
    if (status !== 0) throw new Error(`status ${status}`);
    return this.word(this.result);
  }

  /** Copies an argument to a scratch slot. Those of one call need a slot each. */
  vector(value: Readonly<Vec3>, slot = 0): Pointer {
    const address = this.slot(slot);
    writeVec3(this.f32, address >> 2, value);
    return address;
  }

  /** With a scale of 1 after it, for the calls that take one. */
  pose({ position, rotation }: Readonly<Pose>): Pointer {
    const address = this.vector(position);
    const at = address >> 2;
    writeQuat(this.f32, at + 3, rotation);
    this.f32.fill(1, at + 7, at + 10);
    return address;
  }

  floats(values: readonly number[], slot = 0): Pointer {
    const address = this.slot(slot);
    this.f32.set(values, address >> 2);
    return address;
  }

  slot(index: number): Pointer {
    return this.result + (index + 1) * SLOT_BYTES;
  }

  /** A virtual method of the C++ object at `object`, which is its first argument. */
  method(object: Pointer, index: number): Calls[string] {
    return this.functionAt(this.word(object) + 4 * index);
  }

  /** The function that a C pointer at this address points to. */
  functionAt(address: Pointer): Calls[string] {
    return this.#table.get(this.word(address));
  }

  /** Where such a method is in the table of functions. */
  entryOf(object: Pointer, index: number): number {
    return this.word(this.word(object) + 4 * index);
  }

  /**
   * Prepares to put `wrap(original)` in place of a function in the table, which takes `count` addresses or integers. Returns a
   * switch for it, since a scene that has no need of it should not pay for the calls. `original` is what serves when it is off.
   */
  hook(
    entry: number,
    count: number,
    returns: boolean,
    wrap: (original: Calls[string]) => (...values: number[]) => unknown,
    original = this.#table.get(entry),
  ): (on: boolean) => void {
    const replacement = toWasmFunction(wrap(original), count, returns);
    let isOn: boolean | undefined;
    return (on) => {
      if (on !== isOn) this.#table.set(entry, on ? replacement : original);
      isOn = on;
    };
  }

  #makeViews(): void {
    const { buffer } = this.memory;
    this.u8 = new Uint8Array(buffer);
    this.u16 = new Uint16Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
    this.u64 = new BigUint64Array(buffer);
  }
}
