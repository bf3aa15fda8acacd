import { bundle } from './bundle.js';
import { frame } from './frame.js';
import { growth } from './growth.js';
import { idle } from './idle.js';
import { rays } from './rays.js';
import { rollback } from './rollback.js';
import { rooms } from './rooms.js';
import { spawning } from './spawning.js';
import type { Suite } from './suite.js';
import { threads } from './threads.js';

export const suites: Readonly<Record<string, Suite>> = {
  'frame-1000': frame(1000, 40),
  'frame-5000': frame(5000, 20),
  rays,
  spawning,
  idle,
  rollback,
  growth,
  rooms,
  threads,
  bundle,
};
