import { PhysicsError } from '../../base/errors.js';

/** Vertices in one shape, counting all of a compound's children. A heightfield of 2049 × 2049 fits. */
export const MAX_VERTICES = 4_200_000;
export const MAX_TRIANGLES = 2 * MAX_VERTICES;
/** Points given to one convex mesh, and how many of them may turn out to be corners in 3D. */
export const MAX_HULL_POINTS = 100_000;
export const MAX_HULL_CORNERS = 4096;
export const MAX_POLYGON_POINTS = 4096;
/** Shapes in a compound once it is flattened. */
export const MAX_PIECES = 65_536;
export const MAX_COMPOUND_DEPTH = 32;

export function checkLimit(count: number, limit: number, field: string, things: string): void {
  if (count > limit) throw new PhysicsError('capacity', `${field} has over ${limit} ${things}: simplify or split it`);
}
