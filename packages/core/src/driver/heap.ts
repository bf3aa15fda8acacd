// For engines compiled by Emscripten, whose whole state is the used part of one linear memory.

/** Start and end addresses. */
export type HeapRange = readonly [start: number, end: number];

/** A copy of parts of a memory. It keeps its buffer between saves, since a new one costs more than the copy. */
export class HeapImage {
  #bytes = new Uint8Array(0);
  #ranges: readonly HeapRange[] = [];

  get byteLength(): number {
    return this.#bytes.byteLength;
  }

  save(memory: WebAssembly.Memory, ranges: readonly HeapRange[]): this {
    const size = ranges.reduce((sum, [start, end]) => sum + end - start, 0);
    if (size > this.#bytes.length) this.#bytes = new Uint8Array(Math.ceil(size * 1.1));
    this.#ranges = ranges;
    let at = 0;
    for (const [start, end] of ranges) {
      this.#bytes.set(new Uint8Array(memory.buffer, start, end - start), at);
      at += end - start;
    }
    return this;
  }

  restore(memory: WebAssembly.Memory): void {
    const heap = new Uint8Array(memory.buffer);
    let at = 0;
    for (const [start, end] of this.#ranges) {
      heap.set(this.#bytes.subarray(at, at + end - start), start);
      at += end - start;
    }
  }
}

/** Measures the allocator of a fresh instance. Make it before the engine allocates anything of its own. */
export class HeapGauge {
  /** The first allocation after start-up. Static data and the stack lie below it. */
  readonly start: number;
  readonly #memory: WebAssembly.Memory;
  readonly #topAddress: number;
  /** A view of that word. It is empty once the memory has grown. */
  #top = new Uint32Array(0);

  constructor(memory: WebAssembly.Memory, malloc: (bytes: number) => number, free: (pointer: number) => void) {
    const probeSize = 1 << 16;
    this.#memory = memory;
    this.start = malloc(probeSize / 16);
    // The allocator does not export where the heap ends. That word is the one that rises past a large allocation.
    const before = new Uint32Array(memory.buffer, 0, this.start >>> 2).slice();
    const probe = malloc(probeSize);
    const after = new Uint32Array(memory.buffer);
    const end = probe + probeSize;
    let word = 0;
    for (; word < before.length; word++) {
      const rise = after[word] - before[word];
      if (rise > 0 && rise % 4096 === 0 && before[word] > this.start && after[word] >= end && rise < 4 * probeSize)
        break;
    }
    free(probe);
    if (word === before.length) throw new Error('the end of its heap was not found');
    this.#topAddress = word * 4;
  }

  /** Nothing at or above this address is in use. */
  top(): number {
    if (this.#top.length === 0) this.#top = new Uint32Array(this.#memory.buffer, this.#topAddress, 1);
    return this.#top[0];
  }

  /** Walks dlmalloc's chunks. Each has a header word before it: its size, with bit 1 set while it is in use. */
  bytesInUse(): number {
    const words = new Uint32Array(this.#memory.buffer);
    const top = this.top();
    let used = 0;
    let wasFree = false;
    for (let at = this.start; at < top; ) {
      const header = words[(at >>> 2) - 1];
      const size = (header & ~7) >>> 0;
      const isFree = (header & 2) === 0;
      // Free neighbours are always merged, so two in a row mark the end.
      if (size === 0 || (isFree && wasFree)) break;
      if (!isFree) used += size;
      wasFree = isFree;
      at += size;
    }
    return used;
  }
}
