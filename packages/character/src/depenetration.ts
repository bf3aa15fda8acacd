import type { Vec3 } from '@anyphys/core';
import { add, dot, length, rotate, scale, sub } from '@anyphys/core/math';
import type { CapsuleQueries } from './queries.js';
import { castDown, slide } from './slide.js';

const MAX_PUSHES = 8;
/** How far to search sideways for free space, in character heights. */
const MAX_SIDE_SEARCH = 4;
/** In the character's frame. The first two exist in 2D. */
const SIDES = [
  { x: 1, y: 0, z: 0 },
  { x: -1, y: 0, z: 0 },
  { x: 0, y: 0, z: 1 },
  { x: 0, y: 0, z: -1 },
];

/** A nearby place that overlaps nothing, if it can reach one without passing through anything else. */
export function depenetrate(queries: CapsuleQueries, start: Vec3): Vec3 {
  const { up, skin, radius } = queries;
  let position = start;
  let underCeiling = false;
  let depth = 0;
  for (let push = 0; push < MAX_PUSHES; push++) {
    const overlap = queries.overlap(position);
    if (!overlap) return position;
    ({ depth } = overlap);
    underCeiling ||= dot(overlap.normal, up) < -0.5;
    // A deep push is swept, since the shortest way out of a house may be through the ground.
    if (depth >= skin) position = slide(queries, position, scale(overlap.normal, depth)).end;
    // The last pushes are halved, so that it settles in a tight passage instead of bouncing.
    else position = add(position, overlap.normal, push < MAX_PUSHES - 2 ? depth : depth / 2);
  }
  if (depth < 2 * skin) return position;
  const above = underCeiling ? undefined : freeSpaceAbove(queries, start);
  return above ?? (depth > radius ? freeSpaceBeside(queries, position) : undefined) ?? position;
}

/** For a character that is sunk in a floor of tiles, where each tile only pushes it sideways into the next. */
function freeSpaceAbove(queries: CapsuleQueries, start: Vec3): Vec3 | undefined {
  const { up, radius } = queries;
  // Lifting by less than its own height cannot take it through a thin ceiling.
  for (let lift = radius; lift < 2 * queries.halfHeight; lift += radius) {
    const above = add(start, up, lift);
    if (!queries.overlap(above)) return castDown(queries, above, lift)?.end ?? above;
  }
  return undefined;
}

function freeSpaceBeside(queries: CapsuleQueries, start: Vec3): Vec3 | undefined {
  const { body, skin } = queries;
  const furthest = MAX_SIDE_SEARCH * 2 * queries.halfHeight;
  let nearest: Vec3 | undefined;
  for (const side of SIDES.slice(0, body.scene.dimensions === 2 ? 2 : 4)) {
    const outwards = rotate(body.getRotation(), side);
    const reach = (queries.cast(start, outwards, furthest)?.distance ?? furthest) - 2 * skin;
    const outside = add(start, outwards, reach);
    if (reach <= 0 || (queries.overlap(outside)?.depth ?? 0) > 2 * skin) continue;
    const room = add(outside, outwards, -(queries.cast(outside, scale(outwards, -1), reach)?.distance ?? 0));
    if (!nearest || length(sub(room, start)) < length(sub(nearest, start))) nearest = room;
  }
  return nearest;
}
