import { HeapImage, type HeapRange, type Rollback, type SavedState } from '@anyphys/core/driver';
import type { Instance } from './instance.js';
import { CACHE_BYTES_USED, CACHE_TABLES, CACHES, SCRATCH_BLOCK, STACK_DEPTH } from './layout.js';
import type { System } from './system.js';
import { Tables } from './tables.js';

interface Saved extends SavedState {
  readonly heap: HeapImage;
  readonly tables: Tables;
}

const EMPTY_BUCKET = 0xffffffff;

/** Copies the heap, but for the large parts of it that mean nothing between steps. */
export class HeapRollback implements Rollback<Saved> {
  readonly #system: System;
  readonly #tables: Tables;

  constructor(system: System, tables: Tables) {
    this.#system = system;
    this.#tables = tables;
  }

  save(reuse?: Saved): Saved {
    const { instance } = this.#system;
    const { memory, gauge, build } = instance;
    const stack: HeapRange = [build.stepErrors - STACK_DEPTH, build.stepErrors];
    const skipped = [stack, ...idleRanges(this.#system), ...freeRanges(instance)];
    const ranges: HeapRange[] = [];
    let from = 0;
    for (const [start, end] of skipped.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
      ranges.push([from, start]);
      from = end;
    }
    ranges.push([from, gauge.top()]);
    const heap = (reuse?.heap ?? new HeapImage()).save(memory, ranges);
    return { heap, tables: new Tables().copy(this.#tables), byteLength: heap.byteLength };
  }

  restore(state: Saved): void {
    const { memory, words } = this.#system.instance;
    // Jolt relies on the buckets it is not using being empty, and the image holds only those it used then.
    for (const table of hashTables(this.#system)) {
      const first = words[table] >> 2;
      words.fill(EMPTY_BUCKET, first, first + words[table + 1]);
    }
    state.heap.restore(memory);
    this.#tables.copy(state.tables);
  }
}

/** What Jolt has reserved but holds nothing in: its scratch block, and the unused ends of its contact caches. */
export function idleRanges(system: System): HeapRange[] {
  const { instance, root, physics } = system;
  const { words } = instance;
  const tail = (start: number, used: number, size: number): HeapRange => [start + Math.min(used, size), start + size];
  const scratch = instance.at(root.GetTempAllocator()) + SCRATCH_BLOCK;
  const caches = CACHES.map((cache) => instance.at(physics) + cache);
  return [
    tail(words[scratch], 0, words[scratch + 1]),
    ...caches.map((cache) => tail(words[cache], words[cache + CACHE_BYTES_USED], words[cache + 1])),
    ...hashTables(system).map((table) => tail(words[table], 4 * words[table + 1], 4 * words[table + 2])),
  ];
}

/** The insides of large free blocks, such as building a mesh leaves. The allocator keeps its links at their ends. */
function freeRanges({ words, gauge }: Instance): HeapRange[] {
  const ranges: HeapRange[] = [];
  const top = gauge.top();
  for (let at = gauge.start, size = 1; at < top && size > 0; at += size) {
    // The word before a block is its size, with bit 1 set while it is in use.
    const header = words[(at >> 2) - 1];
    size = header & ~7;
    if (size > 4096 && !(header & 2)) ranges.push([at + 64, at + size - 64]);
  }
  return ranges;
}

function hashTables({ instance, physics }: System): number[] {
  return CACHES.flatMap((cache) => CACHE_TABLES.map((table) => instance.at(physics) + cache + table));
}
