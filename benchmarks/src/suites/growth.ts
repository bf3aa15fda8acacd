import { residentBytes } from '../measuring/memory.js';
import { median, ratio, timeInTurns } from '../measuring/timing.js';
import { Pile } from '../worlds/pile.js';
import type { World } from '../worlds/world.js';
import { type Figure, formatCount, type Plan } from './suite.js';

/** From 5,000 awake boxes to 50,000, and then 100,000. */
export async function growth({ engine, size }: Plan): Promise<Figure[]> {
  const { dimensions, sdk } = engine;
  const bare = (capacity: number): Promise<World> => engine.bare('fastest', capacity);
  const [few, many, most] = [size(5000), size(50_000), size(100_000)];
  const build = async (open: typeof bare, count: number): Promise<{ pile: Pile; bytes: number }> => {
    const world = await open(count + 100);
    const before = await residentBytes();
    const pile = new Pile(world, { dimensions, count });
    for (let i = 0; i < 3; i++) pile.step();
    return { pile, bytes: (await residentBytes()) - before };
  };
  // Compiling takes memory too, so it is done before any is counted.
  const warm = [await build(sdk, size(1000)), await build(bare, size(1000))];
  for (const { pile } of warm) timeInTurns({ warm: pile.frame }, size(10));
  const [sdkFew, bareFew] = [await build(sdk, few), await build(bare, few)];
  const [sdkMany, bareMany] = [await build(sdk, many), await build(bare, many)];
  const samples = timeInTurns(
    {
      sdkFew: sdkFew.pile.frame,
      bareFew: bareFew.pile.step,
      sdkMany: sdkMany.pile.frame,
      bareMany: bareMany.pile.step,
    },
    size(3),
  );
  sdkMany.pile.checkMatches(bareMany.pile);
  // Using them here also keeps their memory from being freed while that of the others is counted.
  warm[0].pile.checkMatches(warm[1].pile);
  const largest = timeInTurns({ frame: (await build(sdk, most)).pile.frame }, 1);

  return [
    { label: 'Growth in time, bare', value: ratio(samples.bareMany, samples.bareFew) },
    { label: 'Growth in time, anyphys', value: ratio(samples.sdkMany, samples.sdkFew) },
    { label: 'Growth in memory, bare', value: bareMany.bytes / bareFew.bytes },
    { label: 'Growth in memory, anyphys', value: sdkMany.bytes / sdkFew.bytes },
    { label: 'Memory for a body, bare', value: bareMany.bytes / many, unit: 'B' },
    { label: 'Memory for a body, anyphys', value: sdkMany.bytes / many, unit: 'B' },
    { label: `A frame of ${formatCount(most)}`, value: median(largest.frame), unit: 'ms' },
  ];
}
