import { PhysicsError } from '@anyphys/core';
import { allocatedBytes, type EngineHeap, type HeapRange } from '@anyphys/core/driver';
import type { Exports } from './exports.js';
import { CONSTANT_BYTES, HEAP_SIZE, SPARE_SIZE, SPARE_START } from './layout.js';

/** Of the 4 GB that a wasm memory can have. The rest is for contacts, which Rapier allocates unasked. */
const MOST_BYTES = 3 * (1 << 30);
/** Bytes that the allocator keeps free at the end of its heap. */
export const FOOTER = 40;
// A chunk starts with two words. The second is its size, with this flag among others.
const CHUNK_HEADER = 8;
const PREVIOUS_IN_USE = 1;

/** An instance's memory, as Rust's dlmalloc runs it: one row of chunks, and then spare room up to the end. */
export class Heap implements EngineHeap {
  readonly memory: WebAssembly.Memory;
  readonly #api: Exports;
  readonly start: number;
  /** The word in static data where the allocator records `start`. */
  readonly record: number;
  /** The free bytes among the chunks when they were last counted, which takes too long to do for every body. */
  #holes = 0;
  #bytes!: Uint8Array;
  #words!: Uint32Array;
  #floats!: Float32Array;
  #view!: DataView;

  /** Needs an instance that has allocated nothing yet. */
  constructor(api: Exports) {
    this.memory = api.memory;
    this.#api = api;
    this.start = api.memory.buffer.byteLength;
    api.__wbindgen_export3(1, 1);
    this.#attach();
    this.record = this.#words.indexOf(this.start, this.#staticData >>> 2);
  }

  // Any call that allocates may grow the memory, which empties every view of it. So a view is never kept over one.
  get words(): Uint32Array {
    if (this.#words.length === 0) this.#attach();
    return this.#words;
  }

  get floats(): Float32Array {
    if (this.#floats.length === 0) this.#attach();
    return this.#floats;
  }

  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) this.#attach();
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#bytes.length === 0) this.#attach();
    return this.#view;
  }

  /** Copies an array in, for a function that takes it over. */
  upload(array: Float32Array | Uint32Array): number {
    const address = this.#api.__wbindgen_export3(array.byteLength, 4);
    (array instanceof Float32Array ? this.floats : this.words).set(array, address >>> 2);
    return address;
  }

  /** Makes room for `bytes` and a margin at once. The allocator would grow by single pages, each a costly call. */
  reserve(bytes: number): void {
    const { words } = this;
    this.#holes = 0;
    const wanted = bytes + (words[this.record + HEAP_SIZE] >>> 4);
    if (words[this.record + SPARE_SIZE] < wanted) this.#api.reserve_memory(wanted);
  }

  /** Throws unless this much more will fit. Rapier would panic, and lose the scene. */
  checkRoom(bytes: number): void {
    const top = this.words[this.record + SPARE_START];
    if (top + bytes - this.#holes >= MOST_BYTES) this.#holes = top - this.bytesInUse();
    if (top + bytes - this.#holes < MOST_BYTES) return;
    throw new PhysicsError('capacity', "Rapier's 3 GB for shapes and bodies is full. Use fewer, or simpler meshes.");
  }

  bytesInUse(): number {
    return allocatedBytes(this.memory, this.start + CHUNK_HEADER, this.words[this.record + SPARE_START]);
  }

  liveRanges(): HeapRange[] {
    return [[this.#staticData + CONSTANT_BYTES, this.words[this.record + SPARE_START] + CHUNK_HEADER]];
  }

  growTo(end: number): void {
    const missing = end + FOOTER - this.bytes.length;
    if (missing > 0) this.memory.grow((missing >>> 16) + 1);
  }

  afterRestore(): void {
    // Memory never shrinks. The allocator is told of what was added since the save, or each restore would lose it.
    const { words } = this;
    const at = this.record;
    const spare = words.byteLength - FOOTER - words[at + SPARE_START];
    words[at + HEAP_SIZE] = words.byteLength - this.start;
    words[at + SPARE_SIZE] = spare;
    words[(words[at + SPARE_START] >>> 2) + 1] = spare + PREVIOUS_IN_USE;
  }

  /** The stack lies below it, and is empty between calls. */
  get #staticData(): number {
    return this.#api.__wbindgen_add_to_stack_pointer(0);
  }

  #attach(): void {
    const { buffer } = this.memory;
    this.#bytes = new Uint8Array(buffer);
    this.#words = new Uint32Array(buffer);
    this.#floats = new Float32Array(buffer);
    this.#view = new DataView(buffer);
  }
}
