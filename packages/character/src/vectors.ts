import type { Quat, Vec3 } from '@anyphys/core';

export const ZERO: Readonly<Vec3> = { x: 0, y: 0, z: 0 };
export const Y: Readonly<Vec3> = { x: 0, y: 1, z: 0 };

/** a + b × factor */
export function add(a: Vec3, b: Vec3, factor = 1): Vec3 {
  return { x: a.x + b.x * factor, y: a.y + b.y * factor, z: a.z + b.z * factor };
}

export function sub(a: Vec3, b: Vec3): Vec3 {
  return add(a, b, -1);
}

export function scale(v: Vec3, factor: number): Vec3 {
  return add(ZERO, v, factor);
}

export function dot(a: Vec3, b: Vec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export function length(v: Vec3): number {
  return Math.sqrt(dot(v, v));
}

/** A zero vector stays zero. */
export function normalize(v: Vec3): Vec3 {
  return scale(v, 1 / (length(v) || 1));
}

/** `v` without its part along a unit vector. */
export function flatten(v: Vec3, normal: Vec3): Vec3 {
  return add(v, normal, -dot(v, normal));
}

export function rotate(v: Vec3, q: Quat): Vec3 {
  const twice = scale(cross(q, v), 2);
  return add(add(v, twice, q.w), cross(q, twice));
}

/** The turn about `v` by its length in radians. */
export function turnAbout(v: Vec3): Quat {
  const half = length(v) / 2;
  return { ...scale(normalize(v), Math.sin(half)), w: Math.cos(half) };
}

/** A turn, not of unit length, that points the Y axis along a unit vector. */
export function turnYTo({ x, y, z }: Vec3): Quat {
  return y < 1e-9 - 1 ? { x: 0, y: 0, z: 1, w: 0 } : { x: z, y: 0, z: -x, w: 1 + y };
}
