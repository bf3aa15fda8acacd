import type { PhysicsShape } from '@anyphys/core';
import { add, measureExtents, pointAt, scale, sub, supportPoints, toArray } from '@anyphys/core/math';
import type { Warn } from '../base/warnings.js';

/** No hull in a scene may have more corners. */
const MAX_POINTS = 4096;
/** How many corners a hull with more points than that is simplified to. */
const SIMPLIFIED_POINTS = 256;
/** The thickness given to a flat hull, in metres. */
const FLAT_THICKNESS = 0.01;
/** The smallest size worth keeping, in metres. A scene refuses a shape with a radius under 0.1 mm. */
export const SMALLEST = 2e-4;

export const THICKENED = 'its convex hull is flat, so it is given a little thickness';

/** The hull of x, y, z triples, changed if need be into one that a scene accepts. Undefined if they are in a line. */
export function hullOf(given: readonly number[], warn: Warn): PhysicsShape | undefined {
  if (given.length < 9) return undefined;
  const isDense = given.length > 3 * MAX_POINTS;
  const vertices = isDense ? supportPoints(given, SIMPLIFIED_POINTS) : given;
  const { length, width, thickness, normal } = measureExtents(vertices);
  const thinnest = Math.max(SMALLEST / 2, 1e-5 * length);
  if (length < 2 * SMALLEST || width < thinnest) return undefined;
  if (isDense) warn(`its convex hull is simplified to at most ${SIMPLIFIED_POINTS} corners`);
  if (thickness >= thinnest) return { type: 'convexMesh', vertices };

  warn(THICKENED);
  const half = scale(normal, Math.max(Math.min(FLAT_THICKNESS, length / 10), 2 * thinnest) / 2);
  const points = Array.from({ length: vertices.length / 3 }, (_, index) => pointAt(vertices, 3 * index));
  return {
    type: 'convexMesh',
    vertices: points.flatMap((point) => [add(point, half), sub(point, half)].flatMap(toArray)),
  };
}
