// The suite does its own arithmetic, so that a slip in the core's cannot cancel out.
import type { Quat, Vec3 } from '@anyphys/core';

export type Point = Readonly<Vec3> | readonly number[];

export const ZERO = [0, 0, 0] as const;
export const X = [1, 0, 0] as const;
export const Y = [0, 1, 0] as const;
export const Z = [0, 0, 1] as const;

export function toVector(point: Point): Vec3 {
  return 'x' in point ? point : { x: point[0], y: point[1], z: point[2] ?? 0 };
}

export function toArray({ x, y, z }: Vec3): number[] {
  return [x, y, z];
}

export function length(point: Point): number {
  return distance(point, ZERO);
}

export function distance(a: Point, b: Point): number {
  const [from, to] = [toVector(a), toVector(b)];
  return Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z);
}

export function scale(point: Point, factor: number): Vec3 {
  const { x, y, z } = toVector(point);
  return { x: x * factor, y: y * factor, z: z * factor };
}

export function dot(a: Point, b: Point): number {
  const [p, q] = [toVector(a), toVector(b)];
  return p.x * q.x + p.y * q.y + p.z * q.z;
}

/** `angle` radians about a unit `axis`. */
export function turn(axis: Point, angle: number): Quat {
  return { ...scale(axis, Math.sin(angle / 2)), w: Math.cos(angle / 2) };
}

export function rotate(q: Quat, point: Point): Vec3 {
  const v = toVector(point);
  const t = scale(cross(q, v), 2);
  const u = cross(q, t);
  return { x: v.x + q.w * t.x + u.x, y: v.y + q.w * t.y + u.y, z: v.z + q.w * t.z + u.z };
}

/** The angle of the turn from one rotation to the other. */
export function angleBetween(a: Quat, b: Quat): number {
  const sign = Math.sign(dot(a, b) + a.w * b.w) || 1;
  const chord = Math.hypot(distance(a, scale(b, sign)), a.w - sign * b.w);
  return 4 * Math.asin(chord / 2);
}

function cross(a: Vec3, b: Vec3): Vec3 {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}
