// Reads the records of dlmalloc, the allocator that both Emscripten and Rust use in WebAssembly. Its heap is one row of
// chunks. The word before a chunk's address holds its size, with bit 1 set while it is in use.

/** Visits the chunks from the allocation at `first` up to the address `end`. */
export function walkChunks(
  memory: WebAssembly.Memory,
  first: number,
  end: number,
  visit: (address: number, size: number, isFree: boolean) => void,
): void {
  const words = new Uint32Array(memory.buffer);
  let wasFree = false;
  for (let address = first; address < end; ) {
    const header = words[(address >>> 2) - 1];
    const size = (header & ~7) >>> 0;
    const isFree = (header & 2) === 0;
    // Free neighbours are always merged, so two in a row mark the end.
    if (size === 0 || (isFree && wasFree)) return;
    visit(address, size, isFree);
    wasFree = isFree;
    address += size;
  }
}

/** The size of the chunks in use, from the allocation at `first` up to the address `end`. */
export function allocatedBytes(memory: WebAssembly.Memory, first: number, end: number): number {
  let bytes = 0;
  walkChunks(memory, first, end, (_, size, isFree) => {
    if (!isFree) bytes += size;
  });
  return bytes;
}

/** Measures the allocator of a fresh Emscripten instance. Make it before the engine allocates anything of its own. */
export class HeapGauge {
  /** The first allocation after start-up. Static data and the stack lie below it. */
  declare readonly start: number;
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

  /** What the engine has allocated and not freed. */
  bytesInUse(): number {
    return allocatedBytes(this.#memory, this.start, this.top());
  }
}
