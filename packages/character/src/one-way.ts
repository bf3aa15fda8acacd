import { type SceneQueryHit, Shapes } from '@anyphys/core';
import { add, dot, rotate, scale } from '@anyphys/core/math';
import type { Senses } from './senses.js';

/** A one-way collider blocks where its surface faces within 60° of its solid side. */
const SOLID_COSINE = 0.5;
/** Normals with a larger dot product are the same. */
const SAME = 1 - 1e-6;

/** The hits of a sweep, less those on one-way colliders that let it through. */
export function keepSolid(senses: Senses, hits: SceneQueryHit[]): SceneQueryHit[] {
  const passing = hits.filter((hit) => letsThrough(senses, hit));
  if (passing.length === 0) return hits;
  return hits.filter((hit) => !passing.includes(hit) && !(hit.collider.oneWay && isSeam(senses, hit, passing)));
}

function letsThrough(senses: Senses, hit: SceneQueryHit): boolean {
  const { collider, body, normal, depth } = hit;
  const { oneWay } = collider;
  if (!oneWay) return false;
  const side = rotate(body.getRotation(), rotate(collider.getLocalPose().rotation, oneWay));
  // An overlap counts only if it is as new as the last step, as when the platform started to rise.
  const isOld = depth > 0 && depth >= senses.skin + senses.closingSpeed(hit) * senses.dt;
  return isOld || dot(normal, side) <= SOLID_COSINE;
}

/** Halfway through one tile of a ledge, it must not catch on the corner of the next. */
function isSeam({ body, skin }: Senses, { collider, point, normal }: SceneQueryHit, passing: SceneQueryHit[]): boolean {
  const { queries } = body.scene;
  const beside = queries.overlapShape({ shape: Shapes.sphere(skin), position: point });
  if (!passing.some((hit) => hit.startedInside && beside.includes(hit.collider))) return false;
  const face = queries.castRay({
    origin: add(point, normal, skin),
    direction: scale(normal, -1),
    maxDistance: 2 * skin,
    predicate: (other) => other === collider,
  });
  return !face || dot(face.normal, normal) < SAME;
}
