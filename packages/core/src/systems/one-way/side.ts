import { Transform } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import { CastHit } from '../../collision/geometry/index.js';
import type { CookedShape } from '../../collision/shapes/cooked.js';
import { proximityOf, sweepAgainst } from '../../model/measure.js';
import type { ColliderRecord } from '../../model/records.js';

/** In metres: a body that is no deeper than this in a platform counts as on top of it. */
const SINK = 0.03;
/** In metres per solve: a body that rises out of a platform this fast is not landing, and would get a false contact. */
const LEAVING = 0.005;
/** Cosines between a contact normal and the solid side. The limit for staying on is lower, so that a contact does not flicker. */
const TO_LAND = 0.5;
const TO_STAY = 0.1;

const pose = new Transform();
const up = new Vector();
const travel = new Vector();
const velocity = new Vector();
const spin = new Vector();
const hit = new CastHit();

/** Whether `shape`, which is all or part of a one-way platform, blocks a collider in the coming solve. */
export function isOnSolidSide(
  collider: ColliderRecord,
  platform: ColliderRecord,
  shape: CookedShape,
  side: Vector,
  wasBlocked: boolean,
  dt: number,
): boolean {
  const { motion, unitsPerMeter } = collider.body.context;
  const nearest = proximityOf(platform, collider, Infinity, shape);
  if (!nearest) return false;
  const { distance } = nearest;
  up.copy(side).rotate(platform.worldPose(pose).rotation);
  const facing = nearest.normal.dot(up);
  motion.getVelocity(collider.body.slot, travel, spin);
  motion.getVelocity(platform.body.slot, velocity, spin);
  travel.sub(velocity).scale(dt);
  if (distance > SINK * unitsPerMeter) {
    // The nearest face may not be the one that a fast body is about to meet.
    if (sweepAgainst(collider, ZERO, travel.scale(1.5), platform, hit, shape)) return hit.normal.dot(up) > TO_LAND;
  } else if (!wasBlocked && travel.dot(nearest.normal) > LEAVING * unitsPerMeter) {
    return false;
  }
  return wasBlocked ? facing > TO_STAY : facing > TO_LAND && distance > -SINK * unitsPerMeter;
}
