import { Bounds } from '../../base/math/bounds.js';
import { IDENTITY, Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { CookedShape } from '../shapes/cooked.js';
import type { Visitor } from './box-tree.js';
import { findPoints, separate } from './contact.js';
import { Convex, FIRST_PART, Part } from './convex.js';
import { relativePose } from './frames.js';
import { gjk } from './gjk.js';
import { partTree } from './part-tree.js';
import { Proximity } from './results.js';

const a = new Convex();
const b = new Convex();
const relative = new Transform();
const bounds = new Bounds();
const local = new Vector();
const pair = new Proximity();
const tried = new Part();

/** Looks for the nearest or deepest pair of parts. It works in B's frame, so B should be the one with more parts. */
class PairSearch implements Visitor<Part> {
  reach = Infinity;
  /** Any pair within reach will do. */
  any = false;
  found = false;
  readonly best = new Proximity();
  readonly #partA = new Part();
  readonly #partB = new Part();
  #shapeB!: CookedShape;
  #improved = false;

  run(shape: CookedShape, poseA: Transform, shapeB: CookedShape, poseB: Transform): boolean {
    const shapeA = shape.tiles?.flatten(shape) ?? shape;
    this.found = false;
    relativePose(poseA, poseB, relative);
    for (let piece = 0; piece < shapeA.pieces.length; piece++) {
      const { form } = shapeA.pieces[piece];
      const end = form.type === 'surface' ? form.indices.length : 0;
      for (let at = end ? 0 : -1; at < end && this.reach >= 0; at += shapeA.dimensions) {
        a.place(shapeA, tried.set(piece, at), relative);
        if (this.against(shapeB)) this.#partA.set(piece, at);
      }
    }
    if (this.found && !this.any) {
      findPoints(a.place(shapeA, this.#partA, relative), b.place(shapeB, this.#partB, IDENTITY), this.best);
    }
    return this.found;
  }

  /** True if `a`, as it is placed, gives a better pair than any so far. */
  against(shape: CookedShape): boolean {
    const tree = partTree(shape);
    this.#shapeB = shape;
    this.#improved = false;
    if (tree) tree.near(a.bounds(bounds), this);
    else this.visit(FIRST_PART);
    return this.#improved;
  }

  visit(part: Readonly<Part>): void {
    b.place(this.#shapeB, part, IDENTITY);
    gjk.reach = this.reach + a.margin + b.margin;
    gjk.enough = this.any ? gjk.reach : 0;
    if (this.any) {
      this.found = holdsCenter(b, a) || holdsCenter(a, b) || gjk.run(a, b);
      if (this.found) this.reach = -1;
      return;
    }
    if (!gjk.run(a, b)) return;
    separate(a, b, pair);
    if (this.found && pair.distance >= this.best.distance) return;
    this.found = this.#improved = true;
    this.best.distance = pair.distance;
    this.best.normal.copy(pair.normal);
    this.#partB.set(part.piece, part.at);
    this.reach = Math.max(0, pair.distance);
  }
}

const search = new PairSearch();

/** True if a box core is within `gjk.reach` of the centre of a primitive, which settles most overlaps at once. */
function holdsCenter(box: Convex, other: Convex): boolean {
  if (box.core !== 'box' || other.core === 'points') return false;
  const { axisX, axisY, axisZ, halfSize } = box;
  const dx = other.position.x - box.position.x;
  const dy = other.position.y - box.position.y;
  const dz = other.position.z - box.position.z;
  const x = Math.max(0, Math.abs(dx * axisX.x + dy * axisX.y + dz * axisX.z) - halfSize.x);
  const y = Math.max(0, Math.abs(dx * axisY.x + dy * axisY.y + dz * axisY.z) - halfSize.y);
  const z = Math.max(0, Math.abs(dx * axisZ.x + dy * axisZ.y + dz * axisZ.z) - halfSize.z);
  return x * x + y * y + z * z <= gjk.reach * gjk.reach;
}

function searchPair(shapeA: CookedShape, poseA: Transform, shapeB: CookedShape, poseB: Transform, out?: Proximity) {
  const x = poseA.position.x - poseB.position.x;
  const y = poseA.position.y - poseB.position.y;
  const z = poseA.position.z - poseB.position.z;
  const limit = (shapeA.radius + shapeB.radius + search.reach) * (1 + 1e-12);
  if (x * x + y * y + z * z > limit * limit) return false;
  const swap = (partTree(shapeA)?.count ?? 1) > (partTree(shapeB)?.count ?? 1);
  search.any = !out;
  if (!(swap ? search.run(shapeB, poseB, shapeA, poseA) : search.run(shapeA, poseA, shapeB, poseB))) return false;
  if (out) report(swap ? poseA : poseB, swap, out);
  return true;
}

function report(frame: Transform, swap: boolean, out: Proximity): void {
  const { best } = search;
  out.distance = best.distance;
  frame.toWorld(out.pointA.copy(swap ? best.pointB : best.pointA));
  frame.toWorld(out.pointB.copy(swap ? best.pointA : best.pointB));
  out.normal.copy(best.normal).rotate(frame.rotation);
  if (swap) out.normal.scale(-1);
}

/** Fills `out`, unless the shapes are further apart than `reach`. An overlap is that of the deepest pair of parts. */
export function proximity(
  shapeA: CookedShape,
  poseA: Transform,
  shapeB: CookedShape,
  poseB: Transform,
  reach: number,
  out: Proximity,
): boolean {
  search.reach = reach;
  return searchPair(shapeA, poseA, shapeB, poseB, out);
}

/** True if the shapes are at most `gap` apart. Much cheaper than `proximity`. */
export function isWithin(
  shapeA: CookedShape,
  poseA: Transform,
  shapeB: CookedShape,
  poseB: Transform,
  gap: number,
): boolean {
  search.reach = gap;
  return searchPair(shapeA, poseA, shapeB, poseB);
}

class PointSearch implements Visitor<Part> {
  reach = Infinity;
  shape!: CookedShape;
  readonly nearest = new Vector();
  readonly part = new Part();
  distance = Infinity;

  visit(part: Readonly<Part>): void {
    gjk.measure(a, b.place(this.shape, part, IDENTITY));
    const distance = gjk.distance - b.margin;
    if (distance >= this.distance) return;
    this.distance = distance > gjk.tolerance ? distance : 0;
    this.reach = this.distance || -1;
    this.part.set(part.piece, part.at);
    gjk.simplex.pointOnB(this.nearest).addScaled(gjk.normal, -b.margin);
  }
}

const pointSearch = new PointSearch();

/** The part that the last `closestPoint` found. */
export const closestPart: Readonly<Part> = pointSearch.part;

/** Returns the distance to the shape's nearest point, which goes in `out`. A point inside is its own nearest. */
export function closestPoint(shape: CookedShape, pose: Transform, point: Vector, out: Vector): number {
  const tree = partTree(shape);
  a.placePoint(pose.toLocal(local.copy(point)));
  pointSearch.shape = shape;
  pointSearch.reach = pointSearch.distance = Infinity;
  if (tree) tree.near(a.bounds(bounds), pointSearch);
  else pointSearch.visit(FIRST_PART);
  out.copy(pointSearch.distance ? pose.toWorld(pointSearch.nearest) : point);
  return pointSearch.distance;
}
