import { chains, jumble, pile } from '../worlds/scenes.js';
import { bundle } from './bundle.js';
import { characters } from './characters.js';
import { frame } from './frame.js';
import { growth } from './growth.js';
import { idle } from './idle.js';
import { rays } from './rays.js';
import { react } from './react.js';
import { rollback } from './rollback.js';
import { rooms } from './rooms.js';
import { spawning } from './spawning.js';
import type { Suite } from './suite.js';
import { threads } from './threads.js';
import { vehicles } from './vehicles.js';

export const suites: Readonly<Record<string, Suite>> = {
  'jumble-1000': frame(jumble, 1000, { withGarbage: true }),
  'jumble-5000': frame(jumble, 5000),
  'pile-1000': frame(pile, 1000),
  'pile-5000': frame(pile, 5000),
  'chains-1000': frame(chains, 1000),
  rays,
  characters,
  vehicles,
  react,
  spawning,
  idle,
  rollback,
  growth,
  rooms,
  threads,
  bundle,
};

/** How many processes measure each engine, where not one. What V8 happens to optimise in one moves a ratio by a few percent. */
export const REPEATS: Readonly<Record<string, number>> = { 'jumble-1000': 5, vehicles: 5, react: 5, threads: 5 };
