import type { PhysicsBody, SceneQueryHit, Vec3 } from '@anyphys/core';
import { add, dot, normalize, projectOnPlane, scale } from '@anyphys/core/math';
import { deflect } from './deflect.js';
import type { Senses } from './senses.js';

/** A gap under this share of the skin is touching. */
export const TOUCHING = 0.05;
/** How many surfaces may hold it up together. */
const MAX_SUPPORTS = 4;
/** How wide a step's bevel may be beyond the point of contact, as shares of the radius. */
const BEVELS = [0.25, 0.5];

/** Somewhere to stand. */
export interface Footing {
  body: PhysicsBody;
  point: Vec3;
  /** Of the surface, even when the capsule rests on its edge. */
  normal: Vec3;
}

/** Whether it can stand at `position`, where it came down on `hit`. */
export function findFooting(senses: Senses, position: Vec3, hit: SceneQueryHit): Footing | undefined {
  if (senses.isWalkable(hit.normal)) return hit;
  // The floor comes first, or a step's height would be measured from its own top.
  return cradle(senses, position, hit) ?? treadBeyond(senses, hit);
}

/** On the edge of a step, the capsule's normal is steep though the tread just beyond is not. */
export function treadBeyond(senses: Senses, { point, normal }: SceneQueryHit): Footing | undefined {
  if (senses.isWalkable(normal)) return undefined;
  const { up, skin, radius, stepHeight } = senses;
  const outwards = normalize(projectOnPlane(normal, up));
  const probe = (width: number, height: number) =>
    senses.floorBelow(add(add(point, outwards, -width), up, height), height + 2 * skin);
  const tread = probe(skin / 2, 2 * skin);
  if (tread) return { body: tread.body, point, normal: tread.normal };
  // A steep face is a step's bevel if its top is no more than a step above the sole.
  const rise = stepHeight + 1.1 * skin - (radius + skin) * (1 - dot(normal, up));
  for (const share of rise > 0 ? BEVELS : []) {
    const top = probe(share * radius, rise);
    if (top) return top;
  }
  return undefined;
}

/**
 * A steep surface holds it if something stops it sliding off: the floor at the foot of a slope, or the other side of a
 * crevice. Without a footing there it could neither fall nor jump.
 */
function cradle(senses: Senses, position: Vec3, first: SceneQueryHit): Footing | undefined {
  const { up, skin } = senses;
  const normals = [first.normal];
  let lowest = first;
  while (normals.length <= MAX_SUPPORTS) {
    const descent = normalize(deflect(scale(up, -1), normals));
    const normal = normalize(projectOnPlane(up, descent));
    if (senses.isWalkable(normal)) return { body: lowest.body, point: lowest.point, normal };
    const next = senses.cast(position, descent, TOUCHING * skin);
    if (!next || senses.isWalkable(next.normal)) return next;
    normals.push(next.normal);
    if (dot(next.point, up) < dot(lowest.point, up)) lowest = next;
  }
  return undefined;
}
