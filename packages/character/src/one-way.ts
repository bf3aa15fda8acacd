import { type PhysicsBody, type SceneQueryHit, Shapes } from '@anyphys/core';
import { add, dot, rotate, scale } from '@anyphys/core/math';

/** A one-way collider blocks where its surface faces within 60° of its solid side. */
const SOLID_COSINE = 0.5;
/** Normals with a larger dot product are the same. */
const SAME = 1 - 1e-6;

/** The capsule that was swept. */
interface Mover {
  readonly body: PhysicsBody;
  readonly skin: number;
  readonly dt: number;
  closingSpeed(hit: SceneQueryHit): number;
}

/** Removes the hits on one-way colliders that the character may pass through. */
export function filterOneWayHits(mover: Mover, hits: SceneQueryHit[]): SceneQueryHit[] {
  const passing = hits.filter((hit) => isPassable(mover, hit));
  if (passing.length === 0) return hits;
  return hits.filter((hit) => !passing.includes(hit) && !(hit.collider.oneWay && isSeam(mover, hit, passing)));
}

function isPassable(mover: Mover, hit: SceneQueryHit): boolean {
  const { collider, body, normal, depth } = hit;
  const { oneWay } = collider;
  if (!oneWay) return false;
  const side = rotate(body.getRotation(), rotate(collider.getLocalPose().rotation, oneWay));
  // An overlap blocks only if it began in the last step, as when the platform starts to rise.
  const isOld = depth > 0 && depth >= mover.skin + mover.closingSpeed(hit) * mover.dt;
  return isOld || dot(normal, side) <= SOLID_COSINE;
}

/** Halfway through one tile of a ledge, it must not catch on the corner of the next. */
function isSeam({ body, skin }: Mover, { collider, point, normal }: SceneQueryHit, passing: SceneQueryHit[]): boolean {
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
