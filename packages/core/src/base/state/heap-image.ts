/** Start and end addresses. */
export type HeapRange = readonly [start: number, end: number];

/** A copy of parts of a memory. It keeps its buffer between saves, since a new one costs more than the copy. */
export class HeapImage {
  /** The ranges one after another, and then spare room. */
  bytes = new Uint8Array(0);
  /** In rising order. */
  ranges: readonly HeapRange[] = [];

  /** The memory that it holds. */
  get byteLength(): number {
    return this.bytes.byteLength;
  }

  /** Copies these ranges out of `memory`, in place of what it held. */
  save(memory: WebAssembly.Memory, ranges: readonly HeapRange[]): this {
    const size = ranges.reduce((sum, [start, end]) => sum + end - start, 0);
    if (size > this.bytes.length) this.bytes = new Uint8Array(Math.ceil(size * 1.1));
    this.ranges = ranges;
    let at = 0;
    for (const [start, end] of ranges) {
      this.bytes.set(new Uint8Array(memory.buffer, start, end - start), at);
      at += end - start;
    }
    return this;
  }

  /** Writes the ranges back to the addresses that they came from. */
  restore(memory: WebAssembly.Memory): void {
    const heap = new Uint8Array(memory.buffer);
    let at = 0;
    for (const [start, end] of this.ranges) {
      heap.set(this.bytes.subarray(at, at + end - start), start);
      at += end - start;
    }
  }
}
