import type { SceneQueryHit, Vec3 } from '@anyphys/core';
import { add, dot, normalize, projectOnPlane, scale } from '@anyphys/core/math';
import { clipMotion } from './clip-motion.js';
import type { CapsuleQueries } from './queries.js';
import type { Support } from './types.js';

/** A gap below this fraction of the skin width counts as contact. */
export const CONTACT_GAP = 0.05;
/** How many surfaces may support the character together. */
const MAX_SUPPORTS = 4;
/** How wide a step's bevel may be beyond the point of contact, as fractions of the radius. */
const BEVEL_WIDTHS = [0.25, 0.5];

/** The support at `position`, where a downward cast stopped at `hit`. Undefined if the character would slide off. */
export function findSupport(queries: CapsuleQueries, position: Vec3, hit: SceneQueryHit): Support | undefined {
  if (queries.isWalkable(hit.normal)) return hit;
  // The floor comes first, or a step's height would be measured from its own top.
  return findWedgedSupport(queries, position, hit) ?? findStepTop(queries, hit);
}

/** On the edge of a step, the capsule's normal is steep though the tread just beyond is not. */
export function findStepTop(queries: CapsuleQueries, { point, normal }: SceneQueryHit): Support | undefined {
  if (queries.isWalkable(normal)) return undefined;
  const { up, skin, radius, stepHeight } = queries;
  const outwards = normalize(projectOnPlane(normal, up));
  const probe = (width: number, height: number) =>
    queries.floorBelow(add(add(point, outwards, -width), up, height), height + 2 * skin);
  const tread = probe(skin / 2, 2 * skin);
  if (tread) return { body: tread.body, point, normal: tread.normal };
  // A steep face is a step's bevel if its top is no more than a step above the capsule's bottom.
  const rise = stepHeight + 1.1 * skin - (radius + skin) * (1 - dot(normal, up));
  for (const fraction of rise > 0 ? BEVEL_WIDTHS : []) {
    const top = probe(fraction * radius, rise);
    if (top) return top;
  }
  return undefined;
}

/**
 * A steep surface supports the character if something stops it sliding off: the floor at the foot of a slope, or the
 * other side of a crevice. If that did not count as ground, it could neither fall nor jump.
 */
function findWedgedSupport(queries: CapsuleQueries, position: Vec3, first: SceneQueryHit): Support | undefined {
  const { up, skin } = queries;
  const normals = [first.normal];
  let lowest = first;
  while (normals.length <= MAX_SUPPORTS) {
    const descent = normalize(clipMotion(scale(up, -1), normals));
    const normal = normalize(projectOnPlane(up, descent));
    if (queries.isWalkable(normal)) return { body: lowest.body, point: lowest.point, normal };
    const next = queries.cast(position, descent, CONTACT_GAP * skin);
    if (!next || queries.isWalkable(next.normal)) return next;
    normals.push(next.normal);
    if (dot(next.point, up) < dot(lowest.point, up)) lowest = next;
  }
  return undefined;
}
