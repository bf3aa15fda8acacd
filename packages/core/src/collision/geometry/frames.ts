import type { Transform } from '../../base/math/transform.js';
import type { Vector } from '../../base/math/vector.js';

/** `pose` as seen from `frame`. Positions are subtracted first, so being far from the origin costs no precision. */
export function relativePose(pose: Transform, frame: Transform, out: Transform): Transform {
  frame.toLocal(out.position.copy(pose.position));
  out.rotation.copy(frame.rotation).invert().setProduct(out.rotation, pose.rotation);
  return out;
}

/** A unit vector at right angles to `v`. It lies in the XY plane if `v` does. */
export function perpendicular({ x, y, z }: Vector, out: Vector): Vector {
  const steep = z * z > x * x + y * y;
  out.x = steep ? 0 : -y;
  out.y = steep ? z : x;
  out.z = steep ? -y : 0;
  return out.normalize();
}
