// Vector functions that leave their arguments alone and return a new plain object. Each takes `{ x, y, z }` or a list,
// and checks nothing. Code that runs for each body in each frame should use the `Vector` class, which allocates nothing.
import type { Vec3, Vec3Like } from '../base/math/types.js';

/** The zero vector. */
export const ZERO: readonly [number, number, number] = /* @__PURE__ */ Object.freeze([0, 0, 0] as const);
/** The unit vector along X. */
export const X: readonly [number, number, number] = /* @__PURE__ */ Object.freeze([1, 0, 0] as const);
/** The unit vector along Y. */
export const Y: readonly [number, number, number] = /* @__PURE__ */ Object.freeze([0, 1, 0] as const);
/** The unit vector along Z. */
export const Z: readonly [number, number, number] = /* @__PURE__ */ Object.freeze([0, 0, 1] as const);

/** A vector as `{ x, y, z }`, with z defaulting to 0. An object that already has all three is returned as it is. */
export function toVector(v: Vec3Like): Vec3 {
  if (!('x' in v)) return { x: v[0], y: v[1], z: v[2] ?? 0 };
  return v.z === undefined ? { x: v.x, y: v.y, z: 0 } : (v as Vec3);
}

/** A vector as `[x, y, z]`. */
export function toArray(v: Vec3Like): number[] {
  const { x, y, z } = toVector(v);
  return [x, y, z];
}

/** `a + b × factor`. The factor defaults to 1. */
export function add(a: Vec3Like, b: Vec3Like, factor = 1): Vec3 {
  const p = toVector(a);
  const q = toVector(b);
  return { x: p.x + q.x * factor, y: p.y + q.y * factor, z: p.z + q.z * factor };
}

/** `a - b`. */
export function sub(a: Vec3Like, b: Vec3Like): Vec3 {
  return add(a, b, -1);
}

/** `v × factor`, with 0 in place of -0. */
export function scale(v: Vec3Like, factor: number): Vec3 {
  const { x, y, z } = toVector(v);
  return { x: x * factor + 0, y: y * factor + 0, z: z * factor + 0 };
}

/** The dot product. */
export function dot(a: Vec3Like, b: Vec3Like): number {
  const p = toVector(a);
  const q = toVector(b);
  return p.x * q.x + p.y * q.y + p.z * q.z;
}

/** The cross product, which is right-handed: `cross(X, Y)` is Z. */
export function cross(a: Vec3Like, b: Vec3Like): Vec3 {
  const p = toVector(a);
  const q = toVector(b);
  return { x: p.y * q.z - p.z * q.y, y: p.z * q.x - p.x * q.z, z: p.x * q.y - p.y * q.x };
}

/** The length of a vector. */
export function length(v: Vec3Like): number {
  return Math.sqrt(dot(v, v));
}

/** The distance between two points. */
export function distance(a: Vec3Like, b: Vec3Like): number {
  return length(sub(a, b));
}

/** The unit vector in the direction of `v`. A zero vector stays zero. */
export function normalize(v: Vec3Like): Vec3 {
  return scale(v, 1 / (length(v) || 1));
}

/** `v` without its component along a unit `normal`. */
export function projectOnPlane(v: Vec3Like, normal: Vec3Like): Vec3 {
  return add(v, normal, -dot(v, normal));
}
