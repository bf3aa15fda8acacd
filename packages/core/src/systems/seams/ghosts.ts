import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { Visitor } from '../../collision/geometry/box-tree.js';
import { separate } from '../../collision/geometry/contact.js';
import { Convex, FIRST_PART, type Part } from '../../collision/geometry/convex.js';
import { relativePose } from '../../collision/geometry/frames.js';
import { gjk } from '../../collision/geometry/gjk.js';
import { type Inset, Proximity } from '../../collision/geometry/index.js';
import { partTree } from '../../collision/geometry/part-tree.js';
import type { ColliderRecord } from '../../model/records.js';

/** In metres: no engine makes a contact across a wider gap, apart from what a body covers in the solve. */
export const CONTACT_GAP = 0.06;
/** In metres: surfaces this close to level, or to each other, are flush. */
const FLUSH = 0.005;
/** In metres: an engine may round a tile's own edge by this much, so a moving body is taken to be that far back. */
const LAG = 0.01;
/** In metres per solve: slower than this, a body may be resting on what it nears. */
const NEARING = 3e-4;
/** A ghost normal closer than this to the true one, by 1 - cosine, changes a velocity by under 0.5%. */
const SAME_NORMAL = 1e-5;
/** A body that covers more parts than this is so large that a seam hardly moves it. */
const MAX_PARTS = 400;

/** A convex part of the level, near the body. */
class Neighbour {
  collider!: ColliderRecord;
  piece = 0;
  readonly convex = new Convex();
  /** Out of the part, towards the body. */
  readonly normal = new Vector();
  /** The way that the body moves in the solve, as the part sees it. */
  readonly travel = new Vector();
  /** From the inset. */
  distance = Infinity;
  /** Whether it is near enough to hold the body off. */
  canHold = false;
  /** Of its touching plane, along the normal. */
  offset = Infinity;
  isGhost = false;
}

const whole = new Convex();
/** The inset of the piece. Its normals are those of a body with rounded edges, as an engine may make it. */
const mover = new Convex();
const close = new Bounds();
const swept = new Bounds();
const local = new Transform();
const frame = new Transform();
const bounds = new Bounds();
const partBounds = new Bounds();
const pair = new Proximity();
const velocity = new Vector();
const across = new Vector();
const top = new Vector();
const point = new Vector();

/**
 * Finds the ghost contacts of one convex piece of a dynamic body. A contact is a ghost if its normal comes from an edge
 * that lies in or under a surface which already holds the body off, as the leading edge of the next floor tile does.
 */
export class Ghosts implements Visitor<Part> {
  reach = Infinity;
  /** The length of the solve. */
  dt = Infinity;
  /** The colliders to look at, oldest first. The lists only grow, so that they make no garbage. */
  readonly near: ColliderRecord[] = [];
  nearCount = 0;
  /** For each piece of the level that the engine should skip: the `id` given to `find`, its collider's, and its number. */
  readonly skipped: number[] = [];
  skippedCount = 0;
  readonly #all: Neighbour[] = [];
  #count = 0;
  #collider!: ColliderRecord;
  #meter = Infinity;

  /** Adds to `skipped`. `travel` is the way that the body moves in the solve. */
  find(owner: ColliderRecord, inset: Inset, id: number, pose: Transform, travel: Vector): void {
    const { near } = this;
    const all = this.#all;
    const { x, y, z } = travel;
    const distance = Math.sqrt(x * x + y * y + z * z);
    this.#meter = near[0].body.context.unitsPerMeter;
    this.reach = CONTACT_GAP * this.#meter + distance;
    this.#count = 0;
    whole
      .place(inset.whole, FIRST_PART, pose)
      .bounds(close)
      .grow(CONTACT_GAP * this.#meter);
    swept.copy(close).grow(distance);
    for (let i = 0; i < this.nearCount; i++) {
      const collider = near[i];
      const tree = partTree(collider.shapeFor(owner));
      this.#collider = collider;
      collider.worldPose(frame);
      if (tree) tree.near(mover.place(inset.whole, FIRST_PART, relativePose(pose, frame, local)).bounds(bounds), this);
      else this.visit(FIRST_PART);
    }
    // An engine sees to the edges within one mesh.
    let several = false;
    for (let i = 1; i < this.#count; i++) several ||= !isSamePiece(all[0], all[i]);
    if (!several || this.#count === MAX_PARTS) return;
    mover.place(inset.shape, FIRST_PART, pose);
    mover.position.addScaled(travel, -Math.min(1, Math.min(LAG * this.#meter, inset.depth) / distance));
    this.#measure(travel);
    if (this.#count > 1 && this.#alignCorner(travel)) this.#measure(travel);
    const count = this.#count;
    for (let i = 0; i < count; i++) {
      all[i].isGhost = false;
      for (let k = 0; k < i && !all[i].isGhost; k++) all[i].isGhost = this.#hides(all[k], all[i]);
    }
    for (let i = 0; i < count; i++) {
      // A mesh is skipped whole, so only while none of its triangles is really met. Its last one lists it.
      let skips = all[i].isGhost;
      for (let k = 0; k < count && skips; k++) skips = !isSamePiece(all[i], all[k]) || (k <= i && all[k].isGhost);
      if (!skips) continue;
      this.skipped[this.skippedCount++] = id;
      this.skipped[this.skippedCount++] = all[i].collider.id;
      this.skipped[this.skippedCount++] = all[i].piece;
    }
  }

  visit(part: Readonly<Part>): void {
    if (this.#count === MAX_PARTS) {
      this.reach = -1;
      return;
    }
    this.#all[this.#count] ??= new Neighbour();
    const neighbour = this.#all[this.#count];
    neighbour.collider = this.#collider;
    neighbour.piece = part.piece;
    neighbour.convex.place(this.#collider.props.shape, part, frame).bounds(partBounds);
    neighbour.canHold = close.overlaps(partBounds);
    if (swept.overlaps(partBounds)) this.#count++;
  }

  /** Moves the parts that the body may touch in this solve to the front, nearest first, and drops the rest. */
  #measure(travel: Vector): void {
    const all = this.#all;
    let count = 0;
    for (let i = 0; i < this.#count; i++) {
      const neighbour = all[i];
      const { convex, normal, collider } = neighbour;
      collider.body.context.motion.getKnownVelocity(collider.body.slot, velocity, point);
      neighbour.travel.copy(travel).addScaled(velocity, -this.dt);
      gjk.measure(convex, mover);
      separate(convex, mover, pair);
      normal.copy(pair.normal);
      neighbour.distance = pair.distance;
      neighbour.offset = convex.support(normal, 1, point).dot(normal) + convex.margin;
      const gap = whole.support(normal, -1, point).dot(normal) - whole.margin - neighbour.offset;
      neighbour.canHold &&= gap < CONTACT_GAP * this.#meter;
      if (gap + Math.min(0, neighbour.travel.dot(normal)) > CONTACT_GAP * this.#meter) continue;
      if (convex.front(point).dot(normal) < 0) continue;
      let at = count++;
      for (all[i] = all[at]; at > 0 && all[at - 1].distance > neighbour.distance; at--) all[at] = all[at - 1];
      all[at] = neighbour;
    }
    this.#count = count;
  }

  /** If the body slides on a rear corner, the inset's corner runs ahead of it. Moves that back, and says if it did. */
  #alignCorner(travel: Vector): boolean {
    const up = this.#all[0].normal;
    across.copy(travel).addScaled(up, -travel.dot(up)).normalize();
    velocity.copy(up).addScaled(across, -0.02);
    const lead = mover
      .support(velocity, -1, top)
      .sub(whole.support(velocity, -1, point))
      .dot(across);
    if (lead <= 0) return false;
    mover.position.addScaled(across, -lead - LAG * this.#meter);
    return true;
  }

  #hides(support: Neighbour, { convex, normal, travel }: Neighbour): boolean {
    const up = support.normal;
    const flush = FLUSH * this.#meter;
    const cosine = normal.dot(up);
    if (support.isGhost || !support.canHold || cosine > 1 - SAME_NORMAL) return false;
    // The highest point of the face, edge or corner that the normal comes from. A wall's is above the floor.
    convex.support(point.copy(normal).addScaled(up, 1e-3), 1, top).addScaled(normal, convex.margin);
    if (top.dot(up) > support.offset + flush) return false;
    across.copy(normal).addScaled(up, -cosine);
    if (travel.dot(across) < -NEARING * this.#meter) return true;
    // A body at rest may lie across a gap, or be about to tip on to the part.
    if (mover.support(across, -1, point).sub(top).dot(across) < 0) return false;
    gjk.reach = gjk.enough = flush + convex.margin + support.convex.margin;
    return gjk.run(convex, support.convex);
  }
}

function isSamePiece(a: Neighbour, b: Neighbour): boolean {
  return a.collider === b.collider && a.piece === b.piece;
}
