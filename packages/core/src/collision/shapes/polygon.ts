// Convex hulls and convex decomposition in the XY plane. Every outline that comes out is counter-clockwise.

import { invalid } from '../../base/checks/values.js';
import { square } from '../../base/math/elementary.js';
import type { Vector } from '../../base/math/vector.js';
import { turn } from './points.js';

/** A corner is straight if it is off the line by less than this part of the distance between its neighbours. */
const STRAIGHT = 1e-7;

/** Andrew's monotone chain. Gives fewer than three corners if the points enclose nothing. */
export function hull2d(points: readonly Vector[]): Vector[] {
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  const halves = [sorted, sorted.toReversed()].flatMap((run) => {
    const half: Vector[] = [];
    for (const point of run) {
      while (half.length > 1 && turn(half[half.length - 2], half[half.length - 1], point) <= 0) half.pop();
      half.push(point);
    }
    return half.slice(0, -1);
  });
  return dropStraightCorners(halves);
}

/** Cuts a simple outline of either winding into convex pieces, adding no points. */
export function decompose(points: readonly Vector[], field: string): Vector[][] {
  const ring = dropStraightCorners([...points]);
  if (ring.length < 3) invalid(field, 'enclose no area: give 3 or more that are not on one line');
  let area = 0;
  for (const [index, a] of ring.entries()) {
    const b = around(ring, index + 1);
    area += turn(ring[0], a, b);
    for (let other = index + 2; other < ring.length - (index ? 0 : 1); other++) {
      if (segmentsMeet(a, b, ring[other], around(ring, other + 1))) {
        const edges = `${points.indexOf(a)} and ${points.indexOf(ring[other])}`;
        invalid(field, `must not cross or touch their own outline, as the edges from points ${edges} do`);
      }
    }
  }
  if (area < 0) ring.reverse();
  return mergeConvex(clipEars(ring, field))
    .map(hull2d)
    .filter((piece) => piece.length > 2);
}

/** The item at an index that wraps around. */
export function around<T>(ring: readonly T[], index: number): T {
  return ring[(index + ring.length) % ring.length];
}

/** 1 for a left turn, -1 for a right turn, and 0 for a turn too slight to tell from rounding. */
function side(a: Vector, b: Vector, c: Vector): number {
  const area = turn(a, b, c);
  return Math.abs(area) > STRAIGHT * (square(c.x - a.x) + square(c.y - a.y)) ? Math.sign(area) : 0;
}

/** In place. Repeated points go too. */
function dropStraightCorners(ring: Vector[]): Vector[] {
  for (let before = 0; before !== ring.length; ) {
    before = ring.length;
    for (let index = before - 1; index >= 0; index--) {
      if (!side(around(ring, index - 1), ring[index], around(ring, index + 1))) ring.splice(index, 1);
    }
  }
  return ring;
}

function segmentsMeet(a: Vector, b: Vector, c: Vector, d: Vector): boolean {
  const overlap = (axis: 'x' | 'y'): boolean =>
    Math.max(a[axis], b[axis]) >= Math.min(c[axis], d[axis]) &&
    Math.max(c[axis], d[axis]) >= Math.min(a[axis], b[axis]);
  return overlap('x') && overlap('y') && turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
}

/** Empties `ring` into triangles. The edge from a triangle's last corner to its first is the cut that freed it. */
function clipEars(ring: Vector[], field: string): Vector[][] {
  const triangles: Vector[][] = [];
  for (let index = 0, misses = 0; ring.length > 3; index = (index + 1) % ring.length) {
    const ear = [around(ring, index - 1), ring[index], around(ring, index + 1)];
    const [a, b, c] = ear;
    // A point on the cut blocks it too, even if rounding has put it just outside.
    const blocks = (p: Vector): boolean =>
      side(c, p, a) <= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && !ear.includes(p);
    if (side(a, b, c) > 0 && !ring.some(blocks)) {
      triangles.push(ear);
      ring.splice(index, 1);
      misses = 0;
    } else if (++misses > ring.length) {
      invalid(field, 'make an outline that is too thin in places: move its edges apart');
    }
  }
  return [...triangles, ring];
}

/** Hertel and Mehlhorn's method: undoes every cut that is not needed to keep both of its ends convex. */
function mergeConvex(triangles: readonly Vector[][]): Vector[][] {
  const pieces: Vector[][] = [];
  // Backwards, each ear is glued to an edge of what is already there.
  for (const ear of triangles.toReversed()) {
    const [a, b, c] = ear;
    const piece = pieces.findLast((other) => other.includes(a) && around(other, other.indexOf(a) + 1) === c) ?? [];
    const at = piece.indexOf(a);
    if (at >= 0 && side(around(piece, at - 1), a, b) >= 0 && side(b, c, around(piece, at + 2)) >= 0) {
      piece.splice(at + 1, 0, b);
    } else {
      pieces.push(ear);
    }
  }
  return pieces;
}
