import type { PhysicsShape } from '@anyphys/core';
import { add, cross, dot, length, normalize, pointAt, scale, subtract, type Vector, XYZ } from '../math.js';
import type { Warn } from '../warnings.js';

/** No hull in a scene may have more corners. */
const MAX_POINTS = 4096;
const DIRECTIONS = 256;
/** In metres. */
const FLAT_THICKNESS = 0.01;
/** A scene refuses a shape with a radius under 0.1 mm. */
export const SMALLEST = 2e-4;

/** The hull of x, y, z triples, changed if need be into one that a scene accepts. Undefined if they are in a line. */
export function hullOf(given: readonly number[], warn: Warn): PhysicsShape | undefined {
  if (given.length < 9) return undefined;
  const isDense = given.length > 3 * MAX_POINTS;
  const vertices = isDense ? outermost(given) : given;
  const points = Array.from({ length: vertices.length / 3 }, (_, index) => pointAt(vertices, 3 * index));
  const furthest = (from: Vector, measure: (arm: Vector) => number): Vector =>
    points.map((point) => subtract(point, from)).reduce((best, arm) => (measure(arm) > measure(best) ? arm : best));

  const end = add(points[0], furthest(points[0], length));
  const span = furthest(end, length);
  const size = length(span);
  const across = cross(
    normalize(span),
    furthest(end, (arm) => length(cross(span, arm))),
  );
  const thinnest = Math.max(SMALLEST / 2, 1e-5 * size);
  if (size < 2 * SMALLEST || length(across) < thinnest) return undefined;
  if (isDense) warn(`its convex hull is simplified to at most ${DIRECTIONS} corners`);

  const normal = normalize(across);
  const height = (arm: Vector): number => Math.abs(dot(arm, normal));
  if (height(furthest(end, height)) >= thinnest) return { type: 'convexMesh', vertices };
  warn('its convex hull is flat, so it is given a little thickness');
  const half = scale(normal, Math.max(Math.min(FLAT_THICKNESS, size / 10), 2 * thinnest) / 2);
  return { type: 'convexMesh', vertices: points.flatMap((point) => [...add(point, half), ...subtract(point, half)]) };
}

/** The points that reach furthest in each of many directions. */
function outermost(vertices: readonly number[]): number[] {
  const furthestAlong = ([x, y, z]: Vector): number => {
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
  const ends = XYZ.map((axis) => [1, -1].map((sign) => furthestAlong(XYZ.map((each) => (each === axis ? sign : 0)))));
  const extent = ends.map(([high, low], axis) => vertices[high + axis] - vertices[low + axis] || 1);
  const found = new Set(ends.flat());
  // A spiral spreads the directions evenly, and dividing by the extent spends as many on a long side as on a short one.
  const count = DIRECTIONS - 6;
  for (let index = 0; index < count; index++) {
    const y = (2 * index + 1) / count - 1;
    const angle = index * Math.PI * (3 - Math.sqrt(5));
    const ring = Math.sqrt(1 - y * y);
    const direction = [ring * Math.cos(angle), y, ring * Math.sin(angle)];
    found.add(furthestAlong(direction.map((part, axis) => part / extent[axis])));
  }
  return [...found].flatMap((at) => pointAt(vertices, at));
}
