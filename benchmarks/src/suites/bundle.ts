import { gameSize } from '../measuring/game-size.js';
import type { Figure, Plan } from './suite.js';

/** What anyphys adds to the download of a game of one falling box. */
export async function bundle({ engine }: Plan): Promise<Figure[]> {
  return [{ label: 'Core and adapter, gzipped', value: (await gameSize(engine.name)) / 1000, unit: 'kB' }];
}
