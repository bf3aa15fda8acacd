import { type Contender, median, race, ratio } from '../measuring/race.js';
import { Pile } from '../worlds/pile.js';
import type { World } from '../worlds/world.js';
import { type Figure, grouped, type Plan } from './suite.js';

const BATCH = 200;

/** Replaces 200 boxes in each frame, in the air above a small and a large scene. The step is not timed. */
export async function spawning({ engine, size }: Plan): Promise<Figure[]> {
  const [small, large] = [size(1000), size(20_000)];
  const fill = (world: World, count: number): Contender =>
    spawner(new Pile(world, { dimensions: engine.dimensions, count, height: 1, kind: 'asleep' }).world);
  const room = 2 * BATCH + 100;
  const laps = race(
    {
      sdk: fill(await engine.sdk(small + room), small),
      crowded: fill(await engine.sdk(large + room), large),
      usual: fill(await engine.bare('default', small + room), small),
    },
    size(40),
  );
  return [
    { label: "The binding's create and destroy", value: (1000 * median(laps.usual)) / BATCH, unit: 'µs' },
    { label: '`createBody` and `dispose` ÷ that', value: ratio(laps.sdk, laps.usual), atMost: 2 },
    { label: `Among ${grouped(large)} bodies ÷ among ${grouped(small)}`, value: ratio(laps.crowded, laps.sdk) },
  ];
}

function spawner(world: World): Contender {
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
