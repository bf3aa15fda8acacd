// Exact rollback for an engine in WebAssembly, whose whole state is the used part of one linear memory.
import { HeapImage, type HeapRange } from '../base/state/heap-image.js';
import type { Rollback } from '../collision/driver/driver.js';
import type { SavedTables, StateRegistry } from './state.js';

/** The memory of an instance that holds one scene and nothing else. */
export interface EngineHeap {
  /** What a snapshot copies from. */
  readonly memory: WebAssembly.Memory;
  /** The parts of the memory that mean something between steps. */
  liveRanges(): readonly HeapRange[];
  /** Makes the memory longer than `end`, and renews any views of it. It is for a state that came from another peer. */
  growTo?(end: number): void;
  /** Called while the memory still holds the present state. */
  beforeRestore?(): void;
  /** Called once the memory is back, and before the driver's own state is. */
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
      heap.growTo?.(saved.image.ranges[saved.image.ranges.length - 1][1]);
      heap.beforeRestore?.();
      saved.image.restore(heap.memory);
      heap.afterRestore?.();
      state.restore(saved);
    },
  };
}
