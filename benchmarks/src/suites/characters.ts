import { openSdkCrowd } from '../crowds/anyphys.js';
import { Terrain } from '../crowds/crowd.js';
import { openJoltCrowd } from '../crowds/jolt.js';
import { openRapierCrowd } from '../crowds/rapier.js';
import { garbageOf } from '../measuring/profile.js';
import { median, ratio, timeInTurns } from '../measuring/timing.js';
import type { Figure, Plan } from './suite.js';

/** 200 characters running over rough terrain. A frame moves them all and steps the world. */
export async function characters({ engine, size }: Plan): Promise<Figure[]> {
  if (engine.dimensions === 2) return [];
  const count = size(200);
  const terrain = new Terrain(count);
  const { backend } = (await engine.sdk(1)).scene;
  const crowds = {
    walk: await openSdkCrowd(backend, terrain, 'walk'),
    move: await openSdkCrowd(backend, terrain, 'move'),
    rapier: await openRapierCrowd(terrain),
    extended: await openJoltCrowd(terrain, 'ExtendedUpdate'),
    plain: await openJoltCrowd(terrain, 'Update'),
  };
  const { walk, move, rapier, extended, plain } = crowds;
  const samples = timeInTurns(
    { walk: walk.frame, move: move.frame, rapier: rapier.frame, extended: extended.frame, plain: plain.frame },
    size(60),
  );
  for (const [name, crowd] of Object.entries(crowds)) terrain.check(name, crowd, 60);

  const [fastest] = [samples.rapier, samples.extended, samples.plain].sort((a, b) => median(a) - median(b));
  return [
    { label: "Rapier's controller", value: median(samples.rapier), unit: 'ms' },
    { label: "Jolt's, by `ExtendedUpdate`", value: median(samples.extended), unit: 'ms' },
    { label: "Jolt's, by `Update`", value: median(samples.plain), unit: 'ms' },
    { label: 'anyphys, by `walk`', value: median(samples.walk), unit: 'ms' },
    { label: '÷ the fastest of those', value: ratio(samples.walk, fastest) },
    { label: 'The same, by `move`', value: ratio(samples.move, fastest) },
    { label: 'Garbage, for each character', value: garbageOf(move.frame, 9) / count, unit: 'B' },
  ];
}
