import type { PhysicsShape } from '@anyphys/core';
import { cross, dot, length, pointAt, square, sub } from '@anyphys/core/math';
import { isMirror, type Matrix, multiply, transformPoints } from '../base/transforms.js';
import type { Warn } from '../base/warnings.js';
import type { Mesh } from '../geometry/meshes.js';
import { hullOf, SMALLEST } from './hulls.js';

/** A mesh, and its transform within a shape. */
export interface Part {
  readonly mesh: Mesh;
  readonly matrix: Matrix;
}

/** One triangle mesh or hull of all the parts, with `stretch` applied. Undefined if it is too small to simulate. */
export function mergeParts(
  parts: readonly Part[],
  stretch: Matrix,
  isHull: boolean,
  warn: Warn,
): PhysicsShape | undefined {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (const { mesh, matrix: local } of parts) {
    const matrix = multiply(stretch, local);
    const first = vertices.length / 3;
    transformPoints(matrix, mesh.vertices, vertices);
    if (isHull) continue;
    if (mesh.hasLines) warn('the points and lines of its mesh are left out');
    for (const index of isMirror(matrix) ? mesh.indices.toReversed() : mesh.indices) indices.push(first + index);
  }
  if (isHull) return hullOf(vertices, warn);
  return hasArea(vertices, indices) ? { type: 'triangleMesh', vertices, indices } : undefined;
}

/** Whether some triangle is large and wide enough for a scene to keep. */
function hasArea(vertices: readonly number[], indices: readonly number[]): boolean {
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = indices.slice(at, at + 3).map((index) => pointAt(vertices, 3 * index));
    const [ab, ac] = [sub(b, a), sub(c, a)];
    const squares = dot(ab, ab) + dot(ac, ac);
    if (squares > 2 * square(SMALLEST) && length(cross(ab, ac)) > 2e-8 * squares) return true;
  }
  return false;
}
