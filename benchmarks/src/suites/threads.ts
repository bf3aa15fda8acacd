import { ratio, timeInTurns } from '../measuring/timing.js';
import { Pile } from '../worlds/pile.js';
import { type Figure, formatCount, type Plan } from './suite.js';

const CASES = [
  { boxes: 1000, listens: false },
  { boxes: 5000, listens: false },
  { boxes: 5000, listens: true },
];

/** One worker beside the main thread, against none. */
export async function threads({ engine, size }: Plan): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const { boxes, listens } of CASES) {
    if (!engine.threaded) break;
    const count = size(boxes);
    const layout = { dimensions: engine.dimensions, count };
    const alone = new Pile(await engine.sdk(count + 100), layout);
    const threaded = new Pile(await engine.threaded(count + 100), layout);
    let touching = 0;
    for (const body of listens ? [...alone.bodies, ...threaded.bodies] : []) {
      body.on('contactEnter', () => touching++);
      body.on('contactExit', () => touching--);
    }
    const samples = timeInTurns({ alone: alone.frame, threaded: threaded.frame }, size(20));
    alone.checkMatches(threaded);
    if (listens && touching < 3 * count) throw new Error(`the listeners heard of only ${touching} contacts`);
    threaded.world.scene.dispose();
    const label = `Speed-up, ${formatCount(count)} boxes${listens ? ' with listeners' : ''}`;
    figures.push({ label, value: ratio(samples.alone, samples.threaded) });
  }
  return figures;
}
