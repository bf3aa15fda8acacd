import type { Instance, Pointer } from './instance.js';
import { FREE_FUNCTION, INDEX_MASK, PAGE_COUNT, PAGE_IDS, PAGE_NEXT, PAGE_ROOM } from './layout.js';

/**
 * Havok lists each body that comes or goes for the next step, so the list has no end in a scene that never steps, as in
 * an editor. Once it is far longer than `bodies`, this keeps only the last entry for each index.
 */
export function trimBacklog(instance: Instance, list: Pointer, bodies: number): void {
  const { u32 } = instance;
  const head = list >> 2;
  // A page starts with its number.
  if (u32[u32[head + 1] >> 2] * PAGE_ROOM < 4 * bodies + 4096) return;
  const lasts = new Map<number, number>();
  const pages: number[] = [];
  for (let page = u32[head] >> 2; page; page = u32[page + PAGE_NEXT] >> 2) {
    pages.push(page);
    const ids = u32.subarray(page + PAGE_IDS, page + PAGE_IDS + Math.min(u32[page + PAGE_COUNT], PAGE_ROOM));
    for (const id of ids) lasts.set(id & INDEX_MASK, id);
    ids.fill(INDEX_MASK);
  }
  const kept = [...lasts.values()];
  for (const [number, page] of pages.entries()) {
    const ids = kept.slice(number * PAGE_ROOM, (number + 1) * PAGE_ROOM);
    u32.set(ids, page + PAGE_IDS);
    u32[page + PAGE_COUNT] = ids.length;
    if (ids.length > 0) u32[head + 1] = page * 4;
    else instance.functionAt(FREE_FUNCTION)(0, page * 4, 0);
  }
  u32[(u32[head + 1] >> 2) + PAGE_NEXT] = 0;
}
