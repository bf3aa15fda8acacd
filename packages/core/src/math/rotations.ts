// Quaternion functions that leave their arguments alone and return a new plain object.
import { asin, cos, sin, square } from '../base/math/elementary.js';
import type { Quat, Vec3, Vec3Like } from '../base/math/types.js';
import { add, cross, distance, dot, length, normalize, scale, toVector } from './vectors.js';

/** A rotation of `angle` radians about a unit `axis`, counter-clockwise when the axis points at the viewer. */
export function fromAxisAngle(axis: Vec3Like, angle: number): Quat {
  return { ...scale(axis, sin(angle / 2)), w: cos(angle / 2) };
}

/** A rotation about `v` by its length in radians, such as an angular velocity times a timestep. */
export function fromRotationVector(v: Vec3Like): Quat {
  return fromAxisAngle(normalize(v), length(v));
}

/** `v` rotated by a unit quaternion. */
export function rotate(q: Readonly<Quat>, v: Vec3Like): Vec3 {
  const vector = toVector(v);
  const twice = scale(cross(q, vector), 2);
  return add(add(vector, twice, q.w), cross(q, twice));
}

/** The quaternion product `a × b`, which rotates by `b` and then by `a`. */
export function multiplyRotations(a: Readonly<Quat>, b: Readonly<Quat>): Quat {
  return { ...add(add(scale(a, b.w), b, a.w), cross(a, b)), w: a.w * b.w - dot(a, b) };
}

/** The rotation that undoes a unit quaternion. */
export function invertRotation({ x, y, z, w }: Readonly<Quat>): Quat {
  return { x: -x, y: -y, z: -z, w };
}

/** The angle of the shortest rotation from one unit quaternion to another, from 0 to π radians. */
export function angleBetween(a: Readonly<Quat>, b: Readonly<Quat>): number {
  // The arc cosine of their dot product would lose small angles to rounding.
  const sign = Math.sign(dot(a, b) + a.w * b.w) || 1;
  const chord = Math.sqrt(square(distance(a, scale(b, sign))) + square(a.w - sign * b.w));
  return 4 * asin(chord / 2);
}
