import { median, ratio, timeInTurns } from '../measuring/timing.js';
import { Pile } from '../worlds/pile.js';
import type { World } from '../worlds/world.js';
import type { Figure, Plan } from './suite.js';

const RAYS = 2000;
const REACH = 50;

/** Rays slanting down into a pile of 5,000 boxes. */
export async function rays({ engine, size }: Plan): Promise<Figure[]> {
  const layout = { dimensions: engine.dimensions, count: size(5000) };
  const sdk = new Pile(await engine.sdk(layout.count + 100), layout);
  const bare = new Pile(await engine.bare('default', layout.count + 100), layout);
  const batch = aimAt(sdk, engine.dimensions);
  const [batched, single, byDefault] = [0, 1, 2].map(() => new Float32Array(RAYS));
  const castEach = (world: World, distances: Float32Array) => (): void => {
    for (let i = 0; i < RAYS; i++) distances[i] = world.castRay(batch, 6 * i, REACH);
  };
  const tasks = {
    batched: () => sdk.world.scene.queries.castRays(batch, batched, { maxDistance: REACH }),
    single: castEach(sdk.world, single),
    byDefault: castEach(bare.world, byDefault),
  };
  // The answers are compared before the two piles have swayed apart.
  for (const run of [sdk.step, bare.step, ...Object.values(tasks)]) run();
  for (const distances of [batched, single]) {
    const agreeing = distances.filter(
      (distance, i) => distance === byDefault[i] || Math.abs(distance - byDefault[i]) < 0.25,
    );
    if (agreeing.length < 0.95 * RAYS) throw new Error(`only ${agreeing.length} of ${RAYS} rays agree`);
  }
  // Some engines finish their trees over the first steps.
  for (let i = 0; i < size(60); i++) for (const pile of [sdk, bare]) pile.step();
  const samples = timeInTurns(tasks, size(40));

  return [
    { label: "The binding's ray", value: (1000 * median(samples.byDefault)) / RAYS, unit: 'µs' },
    { label: '`castRays`, per ray ÷ that', value: ratio(samples.batched, samples.byDefault) },
    { label: '`castRay` with `out` ÷ that', value: ratio(samples.single, samples.byDefault) },
  ];
}

function aimAt({ boxes }: Pile, dimensions: 2 | 3): Float32Array {
  const batch = new Float32Array(6 * RAYS);
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  for (let i = 0; i < RAYS; i++) {
    const { x, y, z } = boxes[Math.floor((random() * boxes.length) / 10) * 10];
    const depth = dimensions - 2;
    const direction = [2 * random() - 1, -0.2 - random(), depth * (2 * random() - 1)];
    const length = Math.hypot(...direction);
    const origin = [x + 2 * random(), y + 12, z + depth * 2 * random()];
    batch.set([...origin, ...direction.map((part) => part / length)], 6 * i);
  }
  return batch;
}
