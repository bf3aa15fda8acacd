// V8 boxes a number that is passed to or from a call that it does not inline. So that a move makes no garbage, code in
// this package hands numbers on in fields, and does its sums in small functions that take only objects.

import type { Vector } from '@anyphys/core/math';

/** Removes the part of `v` that lies along a unit vector, in place. */
export function flatten(v: Vector, normal: Vector): Vector {
  const along = v.x * normal.x + v.y * normal.y + v.z * normal.z;
  v.x -= normal.x * along;
  v.y -= normal.y * along;
  v.z -= normal.z * along;
  return v;
}

/** Keeps only the part of `v` that lies along a unit vector, in place. */
export function project(v: Vector, axis: Vector): Vector {
  const along = v.x * axis.x + v.y * axis.y + v.z * axis.z;
  v.x = axis.x * along;
  v.y = axis.y * along;
  v.z = axis.z * along;
  return v;
}

/** A zero vector stays zero. */
export function unit(v: Vector): Vector {
  const length = Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z) || 1;
  v.x /= length;
  v.y /= length;
  v.z /= length;
  return v;
}

export function difference(a: Vector, b: Vector, out: Vector): Vector {
  out.x = a.x - b.x;
  out.y = a.y - b.y;
  out.z = a.z - b.z;
  return out;
}

/** Whether two vectors are less than a right angle apart. */
export function agree(a: Vector, b: Vector): boolean {
  return a.x * b.x + a.y * b.y + a.z * b.z > 0;
}

/** Whether two unit normals could belong to one surface, or to one impact. */
export function areAlike(a: Vector, b: Vector): boolean {
  return a.x * b.x + a.y * b.y + a.z * b.z > 0.8;
}
