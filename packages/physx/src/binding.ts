import type { Pose, Vec3 } from '@anyphys/core';
import { PhysicsError } from '@anyphys/core';
import { HeapGauge, type HeapImage, readPose, readVec3, writeQuat, writeVec3 } from '@anyphys/core/driver';

/** An address in the engine's memory. 0 is null. */
export type Pointer = number;

/** The wasm's exports, named `Class_method_argumentCount`. A method takes its object first. */
export type Calls = Readonly<Record<string, (...values: (number | boolean)[]) => number>>;

/** The binding's JavaScript classes, which only `native` uses: they are many times slower than the exports. */
export type Glue = Record<string, unknown> & { wrapPointer(pointer: Pointer, type: unknown): unknown };

export type Imports = { env: Record<string, (...values: number[]) => number> };

/** Takes the index in `u32` of a callback's first argument, and the address of the string that lists their types. */
export type Callback = (at: number, signature: Pointer) => number;

const PREFIX = 'emscripten_bind_';
const SLOT_SIZE = 32;

const MAX_BYTES = 0x8000_0000;
/** The room that is kept for the next step: as much again as is in use, up to this. */
const SPARE_BYTES = 1 << 24;
/** A larger memory is not kept for another scene, since it can never shrink. */
const MAX_REUSED_BYTES = 1 << 26;
/** PhysX's arrays double, so the room that it may suddenly need follows its size. */
const SPARE_SHARE = 1 / 8;
const OUT_OF_MEMORY = 'PhysX is out of memory, of which a scene has 2 GB at most. Use fewer bodies or simpler meshes.';

/** One instance of the wasm: its calls, its memory, and room there to pass structs. */
export class Binding {
  px!: Calls;
  memory!: WebAssembly.Memory;
  gauge!: HeapGauge;
  glue!: Glue;
  /** Replaced when the memory grows, which any call that allocates may cause. */
  u8!: Uint8Array;
  u32!: Uint32Array;
  f32!: Float32Array;
  readonly #callbacks = new Map<Pointer, Callback>();
  #scratch: Pointer = 0;
  #resize!: (bytes: number) => number;

  /** Hooks the imports that grow the memory and call back, since the glue takes microseconds over each callback. */
  intercept(imports: Imports): Imports {
    const { env } = imports;
    const { emscripten_resize_heap: resize, emscripten_asm_const_int: callGlue } = env;
    this.#resize = (bytes) => {
      const grew = bytes > MAX_BYTES ? 0 : resize(bytes);
      this.#view();
      return grew;
    };
    env.emscripten_resize_heap = (bytes) => this.#resize(bytes >>> 0);
    env.emscripten_asm_const_int = (code, signature, values) => {
      const callback = this.#callbacks.get(this.u32[values >> 2]);
      return callback ? callback((values >> 2) + 1, signature) : callGlue(code, signature, values);
    };
    return imports;
  }

  attach(exports: WebAssembly.Exports): void {
    const px: Record<string, unknown> = {};
    for (const name in exports) px[name.replace(PREFIX, '')] = exports[name];
    this.px = px as Calls;
    this.memory = exports.memory as WebAssembly.Memory;
    this.#view();
  }

  /** Once the glue has run the wasm's constructors. */
  start(glue: Glue): void {
    this.glue = glue;
    this.gauge = new HeapGauge(this.memory, this.px.malloc, this.px.webidl_free);
    this.#scratch = this.allocate(2 * SLOT_SIZE);
  }

  /** Wipes the instance for another scene. Refuses if it is large, or a trap left a call unfinished. */
  reset(pristine: HeapImage): boolean {
    const { px } = this;
    if (this.u8.length > MAX_REUSED_BYTES || px.emscripten_stack_get_current() !== px.emscripten_stack_get_base())
      return false;
    this.u8.fill(0, 0, this.gauge.top());
    pristine.restore(this.memory);
    return true;
  }

  /** Has `callback` answer for every method of one of the binding's `Impl` objects. */
  implement(object: Pointer, callback: Callback): Pointer {
    this.#callbacks.set(object, callback);
    return object;
  }

  allocate(bytes: number): Pointer {
    const pointer = this.px.malloc(bytes);
    if (pointer) return pointer;
    throw new PhysicsError('capacity', OUT_OF_MEMORY);
  }

  /**
   * Throws `capacity` unless there is room for this much, with some to spare for small objects and the next step.
   * PhysX itself cannot recover from an allocation that fails.
   */
  reserve(bytes: number): void {
    const top = this.gauge.top();
    const needed = bytes + SPARE_SHARE * top + Math.min(top, SPARE_BYTES);
    if (top + needed <= this.u8.length || this.#resize(top + needed)) return;
    // The room may lie below the top, where something was freed.
    this.free(this.allocate(Math.min(needed, MAX_BYTES)));
  }

  /** Also destroys any of the binding's plain structs. */
  free(pointer: Pointer): void {
    this.px.webidl_free(pointer);
  }

  /** A copy for the caller to free. */
  upload({ buffer, byteOffset, byteLength }: ArrayBufferView): Pointer {
    const pointer = this.allocate(byteLength);
    this.u8.set(new Uint8Array(buffer, byteOffset, byteLength), pointer);
    return pointer;
  }

  /** A PxVec3 that lasts until its slot is next used. A call that takes two structs needs both slots. */
  vector(value: Readonly<Vec3>, slot: 0 | 1 = 0): Pointer {
    const pointer = this.#scratch + slot * SLOT_SIZE;
    writeVec3(this.f32, pointer >> 2, value);
    return pointer;
  }

  /** A PxTransform, which is a quaternion and then a position. */
  pose({ position, rotation }: Readonly<Pose>, slot: 0 | 1 = 0): Pointer {
    const pointer = this.#scratch + slot * SLOT_SIZE;
    writeQuat(this.f32, pointer >> 2, rotation);
    writeVec3(this.f32, (pointer >> 2) + 4, position);
    return pointer;
  }

  /** A PxFilterData or, with one word, any of the flag sets. It takes slot 0. */
  words(first: number, second = 0, third = 0, fourth = 0): Pointer {
    const { u32 } = this;
    const at = this.#scratch >> 2;
    u32[at] = first;
    u32[at + 1] = second;
    u32[at + 2] = third;
    u32[at + 3] = fourth;
    return this.#scratch;
  }

  readVector(pointer: Pointer, out: Vec3): void {
    readVec3(this.f32, pointer >> 2, out);
  }

  readPose(pointer: Pointer, out: Pose): void {
    readPose(this.f32, (pointer >> 2) + 4, pointer >> 2, out);
  }

  readString(pointer: Pointer): string {
    return String.fromCharCode(...this.u8.subarray(pointer, this.u8.indexOf(0, pointer)));
  }

  #view(): void {
    const { buffer } = this.memory;
    this.u8 = new Uint8Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
  }
}
