import type { Vec3 } from '@anyphys/core';
import type { Senses } from './senses.js';
import { drop } from './slide.js';
import { add, dot } from './vectors.js';

const MAX_PUSHES = 8;

/** A nearby place that overlaps nothing. Squeezed where there is none, it stays between the things that hold it. */
export function findRoom(senses: Senses, start: Vec3): Vec3 {
  const { up, skin, radius } = senses;
  let position = start;
  let underCeiling = false;
  let depth = 0;
  for (let push = 0; push < MAX_PUSHES; push++) {
    const overlap = senses.overlap(position);
    if (!overlap) return position;
    ({ depth } = overlap);
    underCeiling ||= dot(overlap.normal, up) < -0.5;
    // The later pushes are halved, so that it settles between two sides instead of bouncing.
    position = add(position, overlap.normal, push < MAX_PUSHES - 2 ? depth : depth / 2);
  }
  if (depth < 2 * skin || underCeiling) return position;
  // Sunk in a floor of tiles, each tile only pushes it sideways into the next.
  for (let lift = radius; lift < 2 * senses.halfHeight + radius; lift += radius) {
    const above = add(start, up, lift);
    if (!senses.overlap(above)) return drop(senses, above, lift)?.end ?? above;
  }
  return position;
}
