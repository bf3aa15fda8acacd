// Convex hulls in 3D. The hull grows by the point that is furthest beyond a face, which is always a corner. Which
// faces that point sees is decided exactly, so the result is closed and convex however the points line up.
import { invalid } from '../../base/checks/values.js';
import { Vector } from '../../base/math/vector.js';
import type { HullForm } from './cooked.js';
import { checkLimit, MAX_HULL_CORNERS } from './limits.js';
import { boxAround, pointAt, toPoints, toTriples } from './points.js';

/** Points are fitted into the cube from -1 to 1 and rounded to whole multiples of 1 / GRID. */
const GRID = 0x1_0000_0000_0000;
/** A point this close to the hull is on it. Wide enough for the rounding of 32-bit input. */
const TOLERANCE = 2e-6;

/** An extent below this fraction of the points' size is rounding. */
const NOISE = 1e-7;

interface Face {
  readonly corners: readonly number[];
  /** Outward, and as long as twice the face's area. */
  readonly normal: Vector;
  readonly level: number;
}

export function hull3d(vertices: ArrayLike<number>, field: string): HullForm {
  const points = fitToCube(vertices);
  const [a, b, c] = firstTriangle(points, field);
  const faces = new Set([makeFace(points, a, b, c), makeFace(points, a, c, b)]);
  const packed = new Float64Array(points.flatMap((point) => [point.x, point.y, point.z, biasOf(point)]));
  // The loop also visits the faces that it adds.
  for (const { normal, level } of faces) {
    const apex = furthestAlong(packed, normal.clone().normalize());
    if (normal.dot(points[apex]) - level <= TOLERANCE * normal.length()) continue;
    const horizon = new Map<number, [number, number]>();
    for (const face of faces) {
      if (!isVisible(points, points[apex], face)) continue;
      faces.delete(face);
      for (const [index, from] of face.corners.entries()) {
        const to = face.corners[(index + 1) % 3];
        if (!horizon.delete(to * points.length + from)) horizon.set(from * points.length + to, [from, to]);
      }
    }
    for (const [from, to] of horizon.values()) faces.add(makeFace(points, from, to, apex));
    checkLimit(faces.size / 2 + 2, MAX_HULL_CORNERS, field, 'corners');
  }
  if (faces.size < 4) invalid(field, 'lie in one plane: give the shape thickness, or use it in a 2D scene');

  const used = [...faces].flatMap((face) => face.corners);
  const corners = [...new Set(used)];
  const renumbered = new Map(corners.map((corner, index) => [corner, index]));
  return {
    type: 'hull',
    vertices: new Float64Array(toTriples(corners.map((corner) => pointAt(vertices, 3 * corner)))),
    indices: Uint32Array.from(used, (corner) => renumbered.get(corner) as number),
  };
}

/** Refuses points that have a hull in neither 2D nor 3D. */
export function checkSpread(vertices: ArrayLike<number>, field: string): void {
  firstTriangle(fitToCube(vertices), field);
}

/** Whether the points have no extent along some axis. */
export function isFlat(vertices: ArrayLike<number>): boolean {
  const { size } = boxAround(vertices);
  return Math.min(size.x, size.y, size.z) <= NOISE * size.length();
}

/** Stretching keeps a hull's corners, and lets one tolerance serve a slab as well as a ball. */
function fitToCube(vertices: ArrayLike<number>): Vector[] {
  const { center, size } = boxAround(vertices);
  const noise = NOISE * size.length();
  const fit = (offset: number, extent: number): number =>
    extent > noise ? Math.round(((2 * offset) / extent) * GRID) / GRID : 0;
  return toPoints(vertices).map((point) => {
    const { x, y, z } = point.sub(center);
    return point.set(fit(x, size.x), fit(y, size.y), fit(z, size.z));
  });
}

function firstTriangle(points: readonly Vector[], field: string): number[] {
  const arm = new Vector();
  const a = furthest(points, () => 0);
  const b = furthest(points, (point) => arm.copy(point).sub(points[a]).length());
  const line = points[b].clone().sub(points[a]).normalize();
  const offLine = (point: Vector): number => arm.copy(point).sub(points[a]).cross(line).length();
  const c = furthest(points, offLine);
  if (offLine(points[c]) <= TOLERANCE) invalid(field, 'lie on one line: a hull needs points that enclose something');
  return [a, b, c];
}

/** Favours points far from the centre, so that a corner wins a tie with a point on its edge or face. */
function biasOf(point: Vector): number {
  return (TOLERANCE / 4) * point.dot(point);
}

function furthest(points: readonly Vector[], distance: (point: Vector) => number): number {
  const scores = points.map((point) => distance(point) + biasOf(point));
  return scores.reduce((best, score, index) => (score > scores[best] ? index : best), 0);
}

/** `furthest` for a direction, where nearly all the time goes. `packed` holds each point's x, y, z and bias. */
function furthestAlong(packed: Float64Array, { x, y, z }: Vector): number {
  let best = 0;
  let most = -Infinity;
  for (let at = 0; at < packed.length; at += 4) {
    const score = x * packed[at] + y * packed[at + 1] + z * packed[at + 2] + packed[at + 3];
    if (score > most) {
      most = score;
      best = at;
    }
  }
  return best / 4;
}

function makeFace(points: readonly Vector[], a: number, b: number, c: number): Face {
  const normal = points[b].clone().sub(points[a]).cross(points[c].clone().sub(points[a]));
  return { corners: [a, b, c], normal, level: normal.dot(points[a]) };
}

/** Whether a point is strictly on the outer side of a face. */
function isVisible(points: readonly Vector[], apex: Vector, { corners, normal, level }: Face): boolean {
  const height = normal.dot(apex) - level;
  if (Math.abs(height) > 1e-13) return height > 0;
  // Rounding could have changed the sign, so the determinant is taken again in whole numbers. The `orient3d` of
  // robust-predicates gives the same answer, but adds 2.2 kB to every game.
  const [[a, b, c], [d, e, f], [g, h, i]] = corners.map((corner) => {
    const { x, y, z } = points[corner].clone().sub(apex).scale(GRID);
    return [x, y, z].map(BigInt);
  });
  return a * (e * i - f * h) + b * (f * g - d * i) + c * (d * h - e * g) < 0;
}
