import { setTimeout } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';

/** The JavaScript heap in use, plus all other memory that the process has touched. */
export async function residentBytes(): Promise<number> {
  for (let i = 0; i < 3; i++) {
    globalThis.gc?.();
    await setTimeout(50);
  }
  const { total_physical_size, used_heap_size } = getHeapStatistics();
  return process.memoryUsage.rss() - total_physical_size + used_heap_size;
}
