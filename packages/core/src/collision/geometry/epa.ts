import { Vector } from '../../base/math/vector.js';
import type { Convex } from './convex.js';
import { perpendicular } from './frames.js';
import { gjk } from './gjk.js';

/** Only deep overlaps of curved or finely cut shapes use them all. The way out is then true, but may not be the least. */
const MAX_POINTS = 160;

/** A triangle of the polytope, counter-clockwise from outside. In 2D, an edge from `a` to `b`. */
class Face {
  a = 0;
  b = 0;
  c = 0;
  readonly normal = new Vector();
  /** Of its plane from the origin. */
  distance = Infinity;
}

const scratch = new Vector();
const probe = new Vector();

/** How deep two cores overlap, by growing a polytope inside their Minkowski difference. */
class Epa {
  depth = Infinity;
  /** Unit, from A to B. Moving B this way by `depth` frees it. */
  readonly normal = new Vector();
  readonly #points = Array.from({ length: MAX_POINTS }, () => new Vector());
  readonly #faces: Face[] = [];
  /** Pairs of points: the rim of the hole that a new point opens. */
  readonly #rim: number[] = [];
  #faceCount = 0;
  #rimLength = 0;
  #planar = false;

  /** Carries on from a run of `gjk` that ended at distance 0. */
  run(a: Convex, b: Convex): void {
    const { simplex, tolerance } = gjk;
    const points = this.#points;
    this.#planar = b.planar;
    this.depth = Infinity;
    let count = 0;
    for (; count < simplex.count; count++) points[count].copy(simplex.corners[count].point);
    for (; count < (b.planar ? 3 : 4) && this.depth > tolerance; count++) {
      this.#extend(a, b, this.#across(count), count);
    }
    if (this.depth > tolerance) this.#enclose();
    for (; count < MAX_POINTS && this.depth > tolerance; count++) {
      const face = this.#nearestFace();
      const { x, y, z } = this.#extend(a, b, face.normal, count);
      if (x * face.normal.x + y * face.normal.y + z * face.normal.z - face.distance <= 2 * tolerance) break;
      this.#absorb(count);
      // More faces than a convex polytope can have: rounding has folded it, and the best so far is as good as it gets.
      if (this.#faceCount > 2 * count) break;
    }
    if (this.depth <= tolerance) this.depth = 0;
  }

  /** A direction that leaves the point, line or plane of the first `count` points. */
  #across(count: number): Vector {
    const points = this.#points;
    if (count === 1) return probe.set(0, 1, 0);
    scratch.copy(points[1]).sub(points[0]);
    if (count === 2) return perpendicular(scratch, probe);
    return probe.copy(points[2]).sub(points[0]).cross(scratch).normalize();
  }

  /** Finds the furthest point along `direction`. Each one shows a way out, and the shortest is kept. */
  #extend(a: Convex, b: Convex, direction: Vector, index: number): Vector {
    const point = a.support(direction, 1, this.#points[index]).sub(b.support(direction, -1, scratch));
    const depth = point.x * direction.x + point.y * direction.y + point.z * direction.z;
    if (depth < this.depth) {
      this.depth = depth;
      this.normal.copy(direction);
    }
    return point;
  }

  #enclose(): void {
    this.#faceCount = 0;
    const first = this.#addFace(0, 1, 2);
    const inward = this.#points[this.#planar ? 2 : 3].dot(first.normal) > first.distance;
    const a = inward ? 1 : 0;
    const b = 1 - a;
    this.#faceCount = 0;
    this.#addFace(a, b, 2);
    this.#addFace(b, this.#planar ? 2 : a, 3);
    this.#addFace(2, this.#planar ? a : b, 3);
    if (!this.#planar) this.#addFace(a, 2, 3);
  }

  #nearestFace(): Face {
    const faces = this.#faces;
    let nearest = faces[0];
    for (let index = 1; index < this.#faceCount; index++) {
      if (faces[index].distance < nearest.distance) nearest = faces[index];
    }
    return nearest;
  }

  /** Replaces the faces that a new point can see with a fan around it. */
  #absorb(added: number): void {
    const faces = this.#faces;
    const rim = this.#rim;
    const { x, y, z } = this.#points[added];
    this.#rimLength = 0;
    for (let index = this.#faceCount - 1; index >= 0; index--) {
      const face = faces[index];
      if (x * face.normal.x + y * face.normal.y + z * face.normal.z - face.distance <= gjk.tolerance) continue;
      faces[index] = faces[--this.#faceCount];
      faces[this.#faceCount] = face;
      // In 2D the rim is the ends of the open outline, with -1 standing for the new point.
      this.#toggleRim(face.a, this.#planar ? -1 : face.b);
      this.#toggleRim(this.#planar ? -1 : face.c, this.#planar ? face.b : face.a);
      if (!this.#planar) this.#toggleRim(face.b, face.c);
    }
    for (let at = 0; at < this.#rimLength; at += 2) {
      this.#addFace(rim[at] < 0 ? added : rim[at], rim[at + 1] < 0 ? added : rim[at + 1], added);
    }
  }

  /** An edge between two removed faces comes once each way, and cancels. */
  #toggleRim(from: number, to: number): void {
    const rim = this.#rim;
    for (let at = 0; at < this.#rimLength; at += 2) {
      if (rim[at] !== to || rim[at + 1] !== from) continue;
      rim[at + 1] = rim[--this.#rimLength];
      rim[at] = rim[--this.#rimLength];
      return;
    }
    rim[this.#rimLength++] = from;
    rim[this.#rimLength++] = to;
  }

  #addFace(a: number, b: number, c: number): Face {
    if (this.#faceCount === this.#faces.length) this.#faces.push(new Face());
    const face = this.#faces[this.#faceCount++];
    const points = this.#points;
    face.a = a;
    face.b = b;
    face.c = c;
    if (this.#planar) scratch.set(0, 0, 1);
    else scratch.copy(points[c]).sub(points[a]);
    const normal = face.normal.copy(points[b]).sub(points[a]).cross(scratch).normalize();
    face.distance = normal.dot(points[a]);
    if (normal.isZero()) face.distance = Infinity;
    return face;
  }
}

export const epa = new Epa();
