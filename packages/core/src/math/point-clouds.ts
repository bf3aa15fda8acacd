// Helpers for making a convex hull out of a model's vertices, which are given as x, y, z triples.
import { cos, sin } from '../base/math/elementary.js';
import type { Vec3 } from '../base/math/types.js';
import { add, cross, dot, length, normalize, sub } from './vectors.js';

/** The rough size of a point cloud along three perpendicular directions. Each is at least half of the true extent. */
export interface Extents {
  /** Along the line through two points that are far apart. */
  length: number;
  /** Across that line. It is 0 for points on a line. */
  width: number;
  /** Along `normal`. It is 0 for points in a plane. */
  thickness: number;
  /** The unit normal of the plane that holds the length and the width, or zero if there is no width. */
  normal: Vec3;
}

/** Measures one or more points, to tell whether they are a solid, a sheet or a line. */
export function measureExtents(vertices: ArrayLike<number>): Extents {
  const points = Array.from({ length: vertices.length / 3 }, (_, index) => pointAt(vertices, 3 * index));
  const furthest = (from: Vec3, measure: (offset: Vec3) => number): Vec3 =>
    points.map((point) => sub(point, from)).reduce((best, offset) => (measure(offset) > measure(best) ? offset : best));

  const end = add(points[0], furthest(points[0], length));
  const span = furthest(end, length);
  const side = furthest(end, (offset) => length(cross(span, offset)));
  const across = cross(normalize(span), side);
  const normal = normalize(across);
  const height = (offset: Vec3): number => Math.abs(dot(offset, normal));
  return { length: length(span), width: length(across), thickness: height(furthest(end, height)), normal };
}

/**
 * At most `count` of the points: the furthest one in each of that many directions, which must be 6 or more. Their hull
 * has the same bounding box as the hull of all the points, and lies just inside it.
 */
export function supportPoints(vertices: ArrayLike<number>, count: number): number[] {
  const furthestAlong = ([x, y, z]: readonly number[]): number => {
    let best = 0;
    let most = -Infinity;
    for (let at = 0; at < vertices.length; at += 3) {
      const reach = x * vertices[at] + y * vertices[at + 1] + z * vertices[at + 2];
      if (reach <= most) continue;
      most = reach;
      best = at;
    }
    return best;
  };
  const axes = [0, 1, 2];
  const ends = axes.map((axis) => [1, -1].map((sign) => furthestAlong(axes.map((each) => (each === axis ? sign : 0)))));
  const extent = ends.map(([high, low], axis) => vertices[high + axis] - vertices[low + axis] || 1);
  const found = new Set(ends.flat());
  // A Fibonacci spiral spreads the directions evenly. Dividing by the extent does the same for a long, thin model.
  const rest = count - 6;
  for (let index = 0; index < rest; index++) {
    const y = (2 * index + 1) / rest - 1;
    const angle = index * Math.PI * (3 - Math.sqrt(5));
    const ring = Math.sqrt(1 - y * y);
    const direction = [ring * cos(angle), y, ring * sin(angle)];
    found.add(furthestAlong(direction.map((part, axis) => part / extent[axis])));
  }
  return [...found].flatMap((at) => [vertices[at], vertices[at + 1], vertices[at + 2]]);
}

/** The point whose x is at index `at` of a flat list. */
export function pointAt(vertices: ArrayLike<number>, at: number): Vec3 {
  return { x: vertices[at], y: vertices[at + 1], z: vertices[at + 2] };
}
