// Exact rollback for an engine in WebAssembly, whose whole state is the used part of one linear memory.
import type { Rollback } from '../collision/driver/driver.js';
import type { SavedTables, StateRegistry } from './state.js';

/** Start and end addresses. */
export type HeapRange = readonly [start: number, end: number];

/** The memory of an instance that holds one scene and nothing else. */
export interface EngineHeap {
  readonly memory: WebAssembly.Memory;
  /** The parts of the memory that mean something between steps. */
  liveRanges(): readonly HeapRange[];
  beforeRestore?(): void;
  afterRestore?(): void;
}

interface SavedHeap extends SavedTables {
  readonly image: HeapImage;
}

/** A `Driver.rollback` that copies the engine's memory together with the driver's own state. */
export function heapRollback(state: StateRegistry, heap: EngineHeap): Rollback {
  return {
    save(reuse?: SavedHeap): SavedHeap {
      const image = (reuse?.image ?? new HeapImage()).save(heap.memory, heap.liveRanges());
      const { tables, byteLength } = state.save(reuse);
      return { image, tables, byteLength: byteLength + image.byteLength };
    },
    restore(saved: SavedHeap): void {
      heap.beforeRestore?.();
      saved.image.restore(heap.memory);
      heap.afterRestore?.();
      state.restore(saved);
    },
  };
}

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
