import { race, ratio } from '../measuring/race.js';
import { Pile } from '../worlds/pile.js';
import { type Figure, grouped, type Plan } from './suite.js';

/** One worker beside the main thread, against none. */
export async function threads({ engine, size }: Plan): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const count of [size(1000), size(5000)]) {
    if (!engine.threaded) break;
    const layout = { dimensions: engine.dimensions, count };
    const alone = new Pile(await engine.sdk(count + 100), layout);
    const helped = new Pile(await engine.threaded(count + 100), layout);
    const laps = race({ alone: alone.frame, helped: helped.frame }, size(20));
    alone.checkMatches(helped);
    helped.world.scene.dispose();
    figures.push({ label: `Speed-up, ${grouped(count)} boxes`, value: ratio(laps.alone, laps.helped), atLeast: 1.4 });
  }
  return figures;
}
