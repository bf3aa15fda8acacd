import { constants, type NodeGCPerformanceDetail, PerformanceObserver } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { residentBytes } from '../measuring/memory.js';
import { Pile } from '../worlds/pile.js';
import type { Figure, Plan } from './suite.js';

const DEFAULT_MAX_BODIES = 1e6;

/** A server's 100 rooms, each a scene with default settings, a floor and 20 boxes, stepped once. */
export async function rooms({ engine, size }: Plan): Promise<Figure[]> {
  const { dimensions, sdk } = engine;
  const count = size(100);
  const open = async (): Promise<Pile> => {
    const pile = new Pile(await sdk(DEFAULT_MAX_BODIES), { dimensions, count: 20 });
    pile.step();
    return pile;
  };
  // The first also loads the engine.
  const piles = [await open()];
  const before = await residentBytes();
  let collections = 0;
  const observer = new PerformanceObserver((list) => {
    for (const { detail } of list.getEntries() as { detail?: NodeGCPerformanceDetail }[]) {
      if (detail?.kind === constants.NODE_PERFORMANCE_GC_MAJOR) collections++;
    }
  });
  observer.observe({ entryTypes: ['gc'] });
  const start = performance.now();
  while (piles.length <= count) piles.push(await open());
  const elapsed = performance.now() - start;
  await setTimeout(100);
  observer.disconnect();
  const grown = (await residentBytes()) - before;
  return [
    { label: 'Time to create a room', value: elapsed / count, unit: 'ms' },
    { label: 'Resident memory for a room', value: grown / (piles.length - 1) / 1e6, unit: 'MB' },
    { label: 'Full collections in all', value: collections, unit: '' },
  ];
}
