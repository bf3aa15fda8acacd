import { Bounds } from '../../base/math/bounds.js';
import type { Vec3 } from '../../base/math/types.js';
import { Vector } from '../../base/math/vector.js';

/** Not by `load`, which would box the numbers of every pose in each frame once it had been given a frozen array. */
export function pointAt(vertices: ArrayLike<number>, at: number, out = new Vector()): Vector {
  return out.set(vertices[at], vertices[at + 1], vertices[at + 2]);
}

/** From x, y, z triples. */
export function toPoints(vertices: ArrayLike<number>): Vector[] {
  return Array.from({ length: vertices.length / 3 }, (_, index) => pointAt(vertices, 3 * index));
}

export function toTriples(points: readonly Readonly<Vec3>[]): number[] {
  return points.flatMap(({ x, y, z }) => [x, y, z]);
}

/** The centre and the full size of the box around x, y, z triples. */
export function boxAround(vertices: ArrayLike<number>): { center: Vector; size: Vector } {
  const bounds = new Bounds();
  const point = new Vector();
  for (let at = 0; at < vertices.length; at += 3) bounds.include(pointAt(vertices, at, point));
  return { center: point.copy(bounds.min).add(bounds.max).scale(0.5), size: bounds.max.sub(bounds.min) };
}

/** Twice the area of a triangle in the XY plane: positive when `a`, `b`, `c` turn left. */
export function turn(a: Readonly<Vec3>, b: Readonly<Vec3>, c: Readonly<Vec3>): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}
