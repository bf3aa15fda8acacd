// The `@anyphys/core/math` entry. The classes are changed in place, and the functions return new objects.
export { asin, atan2, cos, expm1, sin, square } from '../base/math/elementary.js';
export { Quaternion } from '../base/math/quaternion.js';
export { Transform } from '../base/math/transform.js';
export { Vector } from '../base/math/vector.js';
export { isSamePose, isSameVector } from './compare.js';
export { type Extents, measureExtents, pointAt, supportPoints } from './point-clouds.js';
export {
  angleBetween,
  fromAxisAngle,
  fromRotationVector,
  invertRotation,
  multiplyRotations,
  rotate,
} from './rotations.js';
export {
  add,
  cross,
  distance,
  dot,
  length,
  normalize,
  projectOnPlane,
  scale,
  sub,
  toArray,
  toVector,
  X,
  Y,
  Z,
  ZERO,
} from './vectors.js';
