import { ratio, timeInTurns } from '../measuring/timing.js';
import { Pile } from '../worlds/pile.js';
import { type Figure, formatCount, type Plan } from './suite.js';

/** One worker beside the main thread, against none. */
export async function threads({ engine, size }: Plan): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const count of [size(1000), size(5000)]) {
    if (!engine.threaded) break;
    const layout = { dimensions: engine.dimensions, count };
    const alone = new Pile(await engine.sdk(count + 100), layout);
    const threaded = new Pile(await engine.threaded(count + 100), layout);
    const samples = timeInTurns({ alone: alone.frame, threaded: threaded.frame }, size(20));
    alone.checkMatches(threaded);
    threaded.world.scene.dispose();
    figures.push({ label: `Speed-up, ${formatCount(count)} boxes`, value: ratio(samples.alone, samples.threaded) });
  }
  return figures;
}
