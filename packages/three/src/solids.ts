// Turns a geometry's vertices into points that a scene accepts as a solid.
import { add, cross, dot, measureExtents, pointAt, scale, sub, supportPoints, toArray } from '@anyphys/core/math';
import { Box3, Vector3 } from 'three';

/** No hull in a scene may have more corners. */
const MAX_POINTS = 4096;
/** How many corners a model with more points than that is simplified to. */
const SIMPLIFIED_POINTS = 1024;
/** Relative to a geometry's length. Thinner than this, it is flat, to within the rounding of 32-bit vertices. */
const FLAT = 1e-5;
/** The thickness given to a flat geometry, relative to its width. */
const THICKNESS = 0.02;

/**
 * Adds a copy of a flat geometry's vertices behind it, so that its front face stays where it is drawn. Other geometry
 * is returned as it is.
 */
export function thicken(vertices: number[], indices: readonly number[]): number[] {
  if (indices.length < 3) return vertices;
  const { length, thickness, normal } = measureExtents(vertices);
  if (!(thickness < FLAT * length)) return vertices;
  let front = 0;
  let area = 0;
  for (let at = 0; at + 2 < indices.length; at += 3) {
    const [a, b, c] = indices.slice(at, at + 3).map((index) => pointAt(vertices, 3 * index));
    const signedArea = dot(cross(sub(b, a), sub(c, a)), normal) / 2;
    front += signedArea;
    area += Math.abs(signedArea);
  }
  // For a rectangle, this is between 0.7 and 1 times its shorter side.
  const width = area / length;
  if (width < FLAT * length) return vertices;
  const back = scale(normal, (front < 0 ? 1 : -1) * Math.max(THICKNESS * width, 2 * FLAT * length));
  const points = Array.from({ length: vertices.length / 3 }, (_, index) => pointAt(vertices, 3 * index));
  return vertices.concat(points.flatMap((point) => toArray(add(point, back))));
}

export function hasFlatBounds(vertices: number[]): boolean {
  const size = new Box3().setFromArray(vertices).getSize(new Vector3());
  return Math.min(size.x, size.y, size.z) < FLAT * size.length();
}

/** Few enough of the points for a hull, with the same bounding box. */
export function simplify(vertices: number[]): number[] {
  return vertices.length > 3 * MAX_POINTS ? supportPoints(vertices, SIMPLIFIED_POINTS) : vertices;
}
