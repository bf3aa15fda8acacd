import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { childOf, closestPart, closestPoint, triangleOf } from '../../collision/geometry/index.js';
import { proximityOf } from '../../model/measure.js';
import { knownVelocityAt } from '../../model/spin.js';
import { NORMAL, POINT_COUNT, POINT_SUM } from '../../services/engine/contact-buffer.js';
import type { Pair, Touch } from '../pairs/pair-table.js';

const velocityA = new Vector();
const velocityB = new Vector();
const pose = new Transform();

/** Takes a touch's point and normal from where the pair's colliders are now. */
export function measureContact(pair: Pair, touch: Touch = pair): void {
  const { older, newer } = pair;
  const { point, normal } = touch;
  const nearest = proximityOf(older, newer);
  if (!nearest) return;
  normal.copy(nearest.normal);
  // After a bounce the nearest points are apart. The one on a body that is not dynamic is where they touched.
  const share = older.body.props.type !== 'dynamic' ? 0 : newer.body.props.type !== 'dynamic' ? 1 : 0.5;
  point
    .copy(nearest.pointA)
    .scale(1 - share)
    .addScaled(nearest.pointB, share);
  locate(pair, touch);
}

/** Finds the children and the triangle at a touch's point, with the colliders where they are now or at the given poses. */
export function locate({ older, newer }: Pair, touch: Touch, olderPose?: Transform, newerPose?: Transform): void {
  touch.triangle = -1;
  for (let side = 0; side < 2; side++) {
    const collider = side ? newer : older;
    const shape = collider.shapeFor(side ? older : newer);
    let child = -1;
    if (shape.hollow || shape.types.length > 1) {
      const at = (side ? newerPose : olderPose) ?? collider.worldPose(pose);
      if (closestPoint(shape, at, touch.point, velocityA) < Infinity) {
        child = childOf(shape, closestPart, at, velocityA);
        touch.triangle = Math.max(touch.triangle, triangleOf(shape, closestPart));
      }
    }
    if (side) touch.newerChild = child;
    else touch.olderChild = child;
  }
}

/** Takes the pair's point and normal from a record of a `ContactBuffer`. Returns false if it has no usable ones. */
export function readManifold(pair: Pair, values: Float64Array, at: number, swapped: boolean): boolean {
  const { point, normal, older } = pair;
  const { unitsPerMeter, dimensions } = older.body.context;
  point.load(values, at + POINT_SUM).scale(unitsPerMeter / values[at + POINT_COUNT]);
  normal.load(values, at + NORMAL);
  if (dimensions === 2) {
    point.z = 0;
    normal.z = 0;
  }
  const length = normal.length();
  normal.scale((swapped ? -1 : 1) / length);
  return length > 0.5 && Number.isFinite(point.length());
}

/** Must run while the stored velocities are still those from before the solve. */
export function measureApproach(pair: Pair): void {
  knownVelocityAt(pair.older.body, pair.point, velocityA).sub(knownVelocityAt(pair.newer.body, pair.point, velocityB));
  pair.approachSpeed = Math.max(0, velocityA.dot(pair.normal));
}
