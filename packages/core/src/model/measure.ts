// Geometry between two colliders, where they are now.

import { Transform } from '../base/math/transform.js';
import type { Vector } from '../base/math/vector.js';
import { type CastHit, castShape, isWithin, Proximity, proximity } from '../collision/geometry/index.js';
import type { BodyRecord, ColliderRecord } from './records.js';

const poseA = new Transform();
const poseB = new Transform();
const scratch = new Proximity();

/** No point of the body's colliders is further than this from its position. */
export function radiusOf({ colliders }: BodyRecord): number {
  let radius = 0;
  for (const { props } of colliders) radius = Math.max(radius, props.pose.position.length() + props.shape.radius);
  return radius;
}

export function areWithin(a: ColliderRecord, b: ColliderRecord, gap: number): boolean {
  return isWithin(a.shapeFor(b), a.worldPose(poseA), b.shapeFor(a), b.worldPose(poseB), gap);
}

/** The result is overwritten by the next call. */
export function proximityOf(
  a: ColliderRecord,
  b: ColliderRecord,
  reach = Infinity,
  shapeA = a.shapeFor(b),
  shapeB = b.shapeFor(a),
): Proximity | undefined {
  const found = proximity(shapeA, a.worldPose(poseA), shapeB, b.worldPose(poseB), reach, scratch);
  return found ? scratch : undefined;
}

export function depthBetween(a: ColliderRecord, b: ColliderRecord): number {
  return -(proximityOf(a, b, 0)?.distance ?? 0);
}

/** Moves `moving` along `travel`, starting from its present place plus `shift`. Normalises `travel`. */
export function sweepAgainst(
  moving: ColliderRecord,
  shift: Readonly<Vector>,
  travel: Vector,
  target: ColliderRecord,
  out: CastHit,
  targetShape = target.props.shape,
): boolean {
  const distance = travel.length();
  if (distance === 0 || moving.props.shape.hollow) return false;
  moving.worldPose(poseA).position.add(shift);
  return castShape(moving.props.shape, poseA, travel.normalize(), distance, targetShape, target.worldPose(poseB), out);
}
