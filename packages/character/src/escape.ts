import type { Vec3 } from '@anyphys/core';
import { add, dot, length, rotate, scale, sub } from '@anyphys/core/math';
import type { Senses } from './senses.js';
import { drop, glide } from './slide.js';

const MAX_PUSHES = 8;
/** How far it looks for a way out to the side, in its own heights. */
const FURTHEST = 4;
/** In its own frame. The first two exist in 2D. */
const SIDES = [
  { x: 1, y: 0, z: 0 },
  { x: -1, y: 0, z: 0 },
  { x: 0, y: 0, z: 1 },
  { x: 0, y: 0, z: -1 },
];

/** A nearby place that overlaps nothing, if it can reach one without passing through anything else. */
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
    // A deep push is swept, since the shortest way out of a house may be through the ground.
    if (depth >= skin) position = glide(senses, position, scale(overlap.normal, depth)).end;
    // The last are halved, so that it settles in a tight passage instead of bouncing.
    else position = add(position, overlap.normal, push < MAX_PUSHES - 2 ? depth : depth / 2);
  }
  if (depth < 2 * skin) return position;
  const above = underCeiling ? undefined : roomAbove(senses, start);
  return above ?? (depth > radius ? roomBeside(senses, position) : undefined) ?? position;
}

/** Sunk in a floor of tiles, each tile only pushes it sideways into the next. */
function roomAbove(senses: Senses, start: Vec3): Vec3 | undefined {
  const { up, radius } = senses;
  // Under its own height, it cannot skip over a thin ceiling.
  for (let lift = radius; lift < 2 * senses.halfHeight; lift += radius) {
    const above = add(start, up, lift);
    if (!senses.overlap(above)) return drop(senses, above, lift)?.end ?? above;
  }
  return undefined;
}

function roomBeside(senses: Senses, start: Vec3): Vec3 | undefined {
  const { body, skin } = senses;
  const furthest = FURTHEST * 2 * senses.halfHeight;
  let nearest: Vec3 | undefined;
  for (const side of SIDES.slice(0, body.scene.dimensions === 2 ? 2 : 4)) {
    const outwards = rotate(body.getRotation(), side);
    const reach = (senses.cast(start, outwards, furthest)?.distance ?? furthest) - 2 * skin;
    const outside = add(start, outwards, reach);
    if (reach <= 0 || (senses.overlap(outside)?.depth ?? 0) > 2 * skin) continue;
    const room = add(outside, outwards, -(senses.cast(outside, scale(outwards, -1), reach)?.distance ?? 0));
    if (!nearest || length(sub(room, start)) < length(sub(nearest, start))) nearest = room;
  }
  return nearest;
}
