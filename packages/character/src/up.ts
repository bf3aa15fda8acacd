import { Quaternion, Vector } from '@anyphys/core/math';

/**
 * The least turn that lines an axis up with `up`, whichever way round. If that leaves the axis pointing down, it is
 * reversed in place: so in a game with Y down a body is not turned over.
 */
export function alignAxis(axis: Vector, up: Vector): Quaternion {
  if (axis.dot(up) < -1e-9) axis.scale(-1);
  const { x, y, z } = new Vector().copy(axis).cross(up);
  return new Quaternion().set(x, y, z, 1 + axis.dot(up)).normalize();
}
