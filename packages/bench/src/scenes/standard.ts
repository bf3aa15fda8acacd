import { cart2d, driving } from './driving.js';
import { rays, sensors, sleepingWorld, spawning } from './gameplay.js';
import { jointGrid2d, ragdolls, tumbler2d } from './jointed.js';
import { pool, rings } from './props.js';
import { balls, pyramid, pyramid2d, smallPyramid, smallPyramid2d } from './stacks.js';
import { convexVsMesh } from './terrain.js';
import type { BenchScene } from './types.js';

/** The built-in scenes of `anyphys compare` and the playground. */
export const standardScenes: readonly BenchScene[] = [
  smallPyramid,
  smallPyramid2d,
  pyramid,
  pyramid2d,
  convexVsMesh,
  balls,
  tumbler2d,
  jointGrid2d,
  ragdolls,
  driving,
  cart2d,
  pool,
  rings,
  rays,
  sensors,
  spawning,
  sleepingWorld,
];
