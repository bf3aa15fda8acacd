import { type EngineHeap, type HeapRange, walkChunks } from '@anyphys/core/driver';
import { CACHE_BYTES_USED, CACHE_TABLES, CACHES, SCRATCH_BLOCK, STACK_DEPTH } from './layout.js';
import type { System } from './system.js';

const EMPTY_BUCKET = 0xffffffff;

/** The heap, less the large parts of it that mean nothing between steps. */
export function heapOf(system: System): EngineHeap {
  const { instance } = system;
  const { memory, gauge, build } = instance;
  let tablesBefore: Uint32Array[];
  return {
    memory,
    liveRanges(): HeapRange[] {
      const stack: HeapRange = [build.stepErrors - STACK_DEPTH, build.stepErrors];
      const skipped = [stack, ...idleRanges(system)];
      // Building a mesh leaves large free blocks. The allocator keeps its links at their ends.
      walkChunks(memory, gauge.start, gauge.top(), (address, size, isFree) => {
        if (isFree && size > 4096) skipped.push([address + 64, address + size - 64]);
      });
      const ranges: HeapRange[] = [];
      let from = 0;
      for (const [start, end] of skipped.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
        ranges.push([from, start]);
        from = end;
      }
      ranges.push([from, gauge.top()]);
      // Shared memory is copied quickly only in whole words of eight bytes.
      return ranges.map(([start, end]) => [start & ~7, (end + 7) & ~7]);
    },
    growTo(end): void {
      if (end > gauge.top()) instance.makeRoom(1.25 * (end - gauge.top()));
    },
    beforeRestore(): void {
      tablesBefore = hashTables(system).map((table) => instance.words.slice(table, table + 3));
    },
    afterRestore(): void {
      const { words } = instance;
      // Jolt relies on the buckets it is not using being empty, and the image holds only those it used then.
      hashTables(system).forEach((table, i) => {
        const [address, used, room] = tablesBefore[i];
        const hasMoved = address !== words[table] || room !== words[table + 2];
        const first = words[table] >> 2;
        words.fill(EMPTY_BUCKET, first + words[table + 1], first + (hasMoved ? words[table + 2] : used));
      });
    },
  };
}

export function idleBytes(system: System): number {
  return idleRanges(system).reduce((bytes, [start, end]) => bytes + end - start, 0);
}

/** What Jolt has reserved but holds nothing in: its scratch block, and the unused ends of its contact caches. */
function idleRanges(system: System): HeapRange[] {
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

function hashTables({ instance, physics }: System): number[] {
  return CACHES.flatMap((cache) => CACHE_TABLES.map((table) => instance.at(physics) + cache + table));
}
