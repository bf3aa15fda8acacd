import { Vector } from '../../base/math/vector.js';
import { Convex } from './convex.js';
import { epa } from './epa.js';
import { gjk } from './gjk.js';
import type { Proximity } from './results.js';

/** Faces within this many radians of parallel count as lying flat on each other. */
const FLAT = 1e-3;

const across = new Vector();
const along = new Vector();
const tilted = new Vector();
const corner = new Vector();
const shift = new Vector();
const candidate = new Convex();

/** Sets `out.distance` and `out.normal` from the run of `gjk` that was just made on this pair. */
export function separate(a: Convex, b: Convex, out: Proximity): void {
  const overlap = gjk.distance === 0;
  if (overlap) epa.run(a, b);
  out.distance = (overlap ? 0 - epa.depth : gjk.distance) - a.margin - b.margin;
  out.normal.copy(overlap ? epa.normal : gjk.normal);
}

/** Sets the two points of `out` from its distance and normal. It may move `a`. */
export function findPoints(a: Convex, b: Convex, out: Proximity): void {
  const { normal, pointA, pointB } = out;
  const between = out.distance + a.margin + b.margin;
  if (b.isPoint) {
    pointB.copy(b.position);
  } else if (a.isPoint) {
    pointB.copy(a.position).addScaled(normal, between);
  } else {
    // Moving along the normal keeps the same nearest points, and they are best found across a small gap.
    const gap = 0.01 * Math.min(a.size, b.size);
    a.position.addScaled(normal, between - gap);
    gjk.measure(a, b);
    a.position.addScaled(normal, gap);
    centerInPatch(a, b, normal, gjk.simplex.pointOnB(pointB));
  }
  pointA.copy(pointB.addScaled(normal, -b.margin)).addScaled(normal, -out.distance);
}

/** Moves a point where two cores touch towards the middle of the patch they share. */
function centerInPatch(a: Convex, b: Convex, normal: Vector, point: Vector): void {
  // Measuring along the smaller one's own axes is exact for a rectangle or a capsule that lies on something larger.
  const { axisX, axisY } = a.size < b.size ? a : b;
  across.copy(normal).cross(Math.abs(axisY.dot(normal)) < 0.8 ? axisY : axisX);
  along.copy(across.normalize()).cross(normal);
  shift.set(0, 0, 0);
  shiftToMiddle(a, b, normal, along, point);
  if (!b.planar) shiftToMiddle(a, b, normal, across, point);
  // The middle of a patch's extents can lie outside it, so back off until both cores hold the point.
  for (let attempt = 0; attempt < 3 && shift.length() > 1e3 * gjk.tolerance; attempt++, shift.scale(0.5)) {
    candidate.placePoint(corner.copy(point).add(shift));
    gjk.reach = gjk.enough = FLAT * shift.length();
    if (gjk.run(candidate, a) && gjk.run(candidate, b)) {
      point.add(shift);
      return;
    }
  }
}

function shiftToMiddle(a: Convex, b: Convex, normal: Vector, tangent: Vector, point: Vector): void {
  let middle = 0;
  for (let side = -1; side < 2; side += 2) {
    // A direction tipped just off the normal finds that end of a face.
    const endA = a.support(tilted.copy(normal).addScaled(tangent, side * FLAT), 1, corner).dot(tangent);
    const endB = b.support(tilted.copy(normal).addScaled(tangent, -side * FLAT), -1, corner).dot(tangent);
    middle += (side * Math.min(side * endA, side * endB)) / 2;
  }
  shift.addScaled(tangent, middle - point.dot(tangent));
}
