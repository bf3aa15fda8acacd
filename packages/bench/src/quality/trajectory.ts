import type { PhysicsScene } from '@anyphys/core';
import { sum } from '../measure/statistics.js';

/** Where some of the dynamic bodies were at one moment, in metres, by id. */
export interface Waypoint {
  seconds: number;
  positions: Map<number, readonly number[]>;
}

const MAX_BODIES = 300;

export function waypoint(scene: PhysicsScene, seconds: number): Waypoint {
  const dynamic = scene.bodies.filter(({ type }) => type === 'dynamic');
  // Chosen by id, so that every backend follows the same bodies.
  const stride = Math.ceil(dynamic.length / MAX_BODIES);
  const positions: Waypoint['positions'] = new Map();
  for (const body of dynamic) {
    if (body.id % stride !== 0) continue;
    const { x, y, z } = body.getPosition();
    positions.set(
      body.id,
      [x, y, z].map((value) => value / scene.unitsPerMeter),
    );
  }
  return { seconds, positions };
}

/** At each waypoint, the mean distance between a body in one run and the same body in the other. */
export function divergence(a: readonly Waypoint[], b: readonly Waypoint[]): { seconds: number; meters: number }[] {
  return a.map(({ seconds, positions }, index) => {
    const gaps = [...positions]
      .map(([id, here]) =>
        Math.hypot(...here.map((value, axis) => value - (b[index].positions.get(id)?.[axis] ?? NaN))),
      )
      .filter(Number.isFinite);
    return { seconds, meters: gaps.length > 0 ? sum(gaps) / gaps.length : 0 };
  });
}
