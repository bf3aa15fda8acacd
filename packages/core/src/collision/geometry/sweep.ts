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
import { type CastHit, Proximity } from './results.js';

/**
 * The moving part is swept this much smaller than it is, so that whatever it only grazes is missed, such as the side of
 * the next floor tile. The distance of a hit is still that of its true size.
 */
const SHRINK = 1e-6;
/** A motion this close to parallel with a surface does not approach it. */
const PARALLEL = 1e-10;
/** Hits closer together than this share of the moving shape's size come at once. */
const TIE = 1e-7;
const MAX_ADVANCES = 48;

const whole = new Convex();
const shrunk = new Convex();
const obstacle = new Convex();
const rival = new Convex();
const relative = new Transform();
const bounds = new Bounds();
const start = new Vector();
const center = new Vector();
const halfSize = new Vector();
const outer = new Vector();
const inner = new Vector();
const pair = new Proximity();

/** Looks for the first part of a target that a moving shape meets, in the target's frame. */
class Sweep implements Visitor<Part> {
  reach = Infinity;
  limit = Infinity;
  /** Whether it passes through the back of a one-sided surface. */
  frontsOnly = false;
  readonly direction = new Vector();
  readonly #contact = new Proximity();
  readonly #moving = new Part();
  readonly #bestMoving = new Part();
  readonly #bestTarget = new Part();
  #target!: CookedShape;
  /** Of the best hit. One that starts inside counts as minus its depth. */
  #best = Infinity;
  /** Of the part being tried. */
  #travel = Infinity;

  run(shape: CookedShape, pose: Transform, target: CookedShape, targetPose: Transform, out: CastHit): boolean {
    const moving = shape.tiles?.flatten(shape) ?? shape;
    const tree = partTree(target);
    const part = this.#moving;
    this.#target = target;
    this.#best = Infinity;
    this.direction.unrotate(targetPose.rotation);
    relativePose(pose, targetPose, relative);
    for (part.piece = 0; part.piece < moving.pieces.length; part.piece++) {
      whole.place(moving, part, relative);
      shrink(shrunk.place(moving, part, relative), target);
      if (tree) {
        const { min, max } = whole.bounds(bounds);
        halfSize.copy(max).sub(min).scale(0.5);
        tree.cast(center.copy(min).add(halfSize), this.direction, halfSize, this);
      } else {
        this.visit(FIRST_PART);
      }
    }
    if (this.#best === Infinity) return false;
    whole.place(moving, this.#bestMoving, relative);
    this.#report(targetPose, out);
    return true;
  }

  visit(part: Readonly<Part>): void {
    obstacle.place(this.#target, part, IDENTITY);
    if ((this.frontsOnly && obstacle.front(outer).dot(this.direction) > 0) || !this.#advance()) return;
    const travel = this.#travel;
    const tie = TIE * whole.size;
    const tied = travel >= 0 && this.#best >= 0 && Math.abs(travel - this.#best) < tie;
    if (tied ? !this.#hasTruerNormal() : travel > this.#best) return;
    this.#best = travel;
    this.#contact.normal.copy(pair.normal);
    this.#bestMoving.piece = this.#moving.piece;
    this.#bestTarget.set(part.piece, part.at);
    this.reach = Math.min(this.limit, Math.max(0, travel) + tie);
  }

  /** Of two parts met at once, a normal that belongs to their seam has a plane that cuts into the other part. */
  #hasTruerNormal(): boolean {
    const { normal } = this.#contact;
    rival.place(this.#target, this.#bestTarget, IDENTITY);
    const cutByOld = rival
      .support(normal, -1, outer)
      .sub(obstacle.support(normal, -1, inner))
      .dot(normal);
    return (
      obstacle
        .support(pair.normal, -1, outer)
        .sub(rival.support(pair.normal, -1, inner))
        .dot(pair.normal) < cutByOld
    );
  }

  /** Conservative advancement: moves up to the plane that separates the two, again and again, until they touch. */
  #advance(): boolean {
    const { direction } = this;
    const { normal } = pair;
    const margin = shrunk.margin + obstacle.margin;
    let travel = 0;
    let advanced = 0;
    shrunk.position.copy(start);
    for (let step = 0; step < MAX_ADVANCES; step++) {
      gjk.measure(shrunk, obstacle);
      if (step === 0 && gjk.distance <= margin) return this.#startInside();
      if (gjk.distance === 0) break;
      const touching = gjk.distance - margin <= 4 * gjk.tolerance || gjk.clearance <= margin;
      // Cores that all but touch give a poor normal, and the last one is as good as exact.
      if (touching && step > 0 && margin === 0) break;
      const { x, y, z } = normal.copy(gjk.normal);
      const speed = x * direction.x + y * direction.y + z * direction.z;
      if (speed < PARALLEL) return false;
      whole.support(normal, 1, outer);
      obstacle.support(normal, -1, inner);
      const gap = x * (inner.x - outer.x) + y * (inner.y - outer.y) + z * (inner.z - outer.z);
      travel = Math.max(travel, (gap - whole.margin - obstacle.margin) / speed);
      if (travel > this.reach + gjk.tolerance) return false;
      if (touching) break;
      advanced += (gjk.clearance - margin) / speed;
      shrunk.position.x = start.x + direction.x * advanced;
      shrunk.position.y = start.y + direction.y * advanced;
      shrunk.position.z = start.z + direction.z * advanced;
    }
    this.#travel = Math.min(travel, this.limit);
    return true;
  }

  #startInside(): boolean {
    gjk.measure(whole, obstacle);
    separate(whole, obstacle, pair);
    this.#travel = pair.distance;
    return pair.distance < 0;
  }

  #report(frame: Transform, out: CastHit): void {
    const contact = this.#contact;
    out.startedInside = this.#best < 0;
    out.distance = Math.max(0, this.#best);
    out.depth = Math.max(0, -this.#best);
    out.part.set(this.#bestTarget.piece, this.#bestTarget.at);
    contact.distance = -out.depth;
    whole.position.addScaled(this.direction, out.distance);
    findPoints(whole, obstacle.place(this.#target, this.#bestTarget, IDENTITY), contact);
    frame.toWorld(out.point.copy(contact.pointB));
    out.normal.copy(contact.normal).scale(-1).rotate(frame.rotation);
  }
}

/** Shrinks a part about its centre, by more than the rounding of a huge target, and notes where it starts. */
function shrink(part: Convex, target: CookedShape): void {
  const rounding = (target.types.includes('cylinder') ? 1e-8 : 1e-11) * target.radius;
  const loss = Math.min(1e-2, SHRINK + rounding / part.size);
  start.copy(part.position).addScaled(part.center(center).sub(part.position), loss);
  part.axisX.scale(1 - loss);
  part.axisY.scale(1 - loss);
  part.axisZ.scale(1 - loss);
  part.margin *= 1 - loss;
}

const sweep = new Sweep();

/**
 * Moves a shape that has no surfaces along a unit direction, and fills `out` if it meets the target. One that starts by
 * touching it hits only if it moves inwards. With `frontsOnly` it passes one-sided surfaces from behind, as a body does.
 */
export function castShape(
  moving: CookedShape,
  pose: Transform,
  direction: Vector,
  maxDistance: number,
  target: CookedShape,
  targetPose: Transform,
  out: CastHit,
  frontsOnly = false,
): boolean {
  sweep.frontsOnly = frontsOnly;
  sweep.reach = sweep.limit = maxDistance;
  sweep.direction.copy(direction);
  return sweep.run(moving, pose, target, targetPose, out);
}
