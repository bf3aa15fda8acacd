import { median, ratio, type Task, timeInTurns } from '../measuring/timing.js';
import { Pile } from '../worlds/pile.js';
import type { World } from '../worlds/world.js';
import { type Figure, formatCount, type Plan } from './suite.js';

const BATCH = 200;

/** Replaces 200 boxes in each frame, in the air above a small and a large scene. The step is not timed. */
export async function spawning({ engine, size }: Plan): Promise<Figure[]> {
  const [small, large] = [size(1000), size(20_000)];
  const fill = (world: World, count: number): Task =>
    spawner(new Pile(world, { dimensions: engine.dimensions, count, height: 1, kind: 'asleep' }).world);
  const capacity = 2 * BATCH + 100;
  const samples = timeInTurns(
    {
      sdk: fill(await engine.sdk(small + capacity), small),
      crowded: fill(await engine.sdk(large + capacity), large),
      byDefault: fill(await engine.bare('default', small + capacity), small),
    },
    size(40),
  );
  return [
    { label: "The binding's create and destroy", value: (1000 * median(samples.byDefault)) / BATCH, unit: 'µs' },
    { label: '`createBody` and `dispose` ÷ that', value: ratio(samples.sdk, samples.byDefault) },
    {
      label: `Among ${formatCount(large)} bodies ÷ among ${formatCount(small)}`,
      value: ratio(samples.crowded, samples.sdk),
    },
  ];
}

function spawner(world: World): Task {
  const bodies: unknown[] = [];
  return {
    run(): void {
      for (const body of bodies) world.remove(body);
      for (let i = 0; i < BATCH; i++) bodies[i] = world.add({ x: 2 * i - BATCH, y: 15, z: 0, kind: 'ordinary' });
      world.flush?.();
    },
    between: () => world.step(),
  };
}
