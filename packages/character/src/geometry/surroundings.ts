import {
  Bounds,
  type ColliderRecord,
  FIRST_PART,
  type Part,
  partTree,
  type Simulation,
  shouldCollide,
  type TilePiece,
} from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';
import type { Roster } from '../model/roster.js';
import { difference, unit } from '../model/vectors.js';
import type { Walker } from '../model/walker.js';
import { Obstacle } from './obstacle.js';

/** A character that is no deeper than this share of its skin in a one-way part is on top of it. */
const SINK = 0.5;

const pose = new Transform();
const standing = new Transform();
const search = new Bounds();
const center = new Vector();
const halfSize = new Vector();
const localCenter = new Vector();
const localHalfSize = new Vector();
const localWay = new Vector();
const axis = new Vector();
const spin = new Vector();

/** The convex parts around one character. The scene's trees are searched once for a move, and not for each cast. */
export class Surroundings {
  /** Oldest collider first. Those from `count` on are spare. */
  readonly obstacles: Obstacle[] = [];
  count = 0;
  /** The box in which no part is missing. */
  readonly region = new Bounds();
  /** Whether any part is one-way, and whether any can move or is a conveyor. */
  hasOneWay = false;
  isLively = false;
  /** Set after `begin`. */
  stepHeight = 0.5;
  /** How far the region is swept, for the trees. */
  reach = 0.5;
  readonly #way = new Vector(1, 0, 0);
  readonly #simulation: Simulation;
  readonly #roster: Roster;
  readonly #found: ColliderRecord[] = [];
  #foundCount = 0;
  #walker!: Walker;
  #collider!: ColliderRecord;
  readonly #listing = {
    reach: 0.5,
    visit: (collider: ColliderRecord): void => {
      this.#found[this.#foundCount++] = collider;
    },
  };

  constructor(simulation: Simulation, roster: Roster) {
    this.#simulation = simulation;
    this.#roster = roster;
  }

  begin(walker: Walker): void {
    this.#walker = walker;
    this.count = 0;
    this.region.clear();
  }

  /** Makes sure of all parts in a box. */
  cover(box: Bounds): void {
    const { min, max } = this.region;
    const { min: low, max: high } = box;
    if (low.x >= min.x && low.y >= min.y && low.z >= min.z && high.x <= max.x && high.y <= max.y && high.z <= max.z)
      return;
    this.region.merge(box);
    this.reach = 0;
    this.#way.set(1, 0, 0);
    this.#gather();
  }

  /** Finds just the parts that a box passes on a long way, which may be far fewer than its bounds hold. */
  coverSweep(box: Bounds, motion: Vector): void {
    this.region.copy(box);
    this.reach = motion.length();
    unit(this.#way.copy(motion));
    this.#gather();
    this.region.clear();
  }

  /**
   * Another character counts as being where its own move takes it, so that two never step into one place. One that is
   * low enough to stand on is a platform like any other, whose motion is added later.
   */
  poseOf(collider: ColliderRecord): Transform {
    collider.worldPose(pose);
    const other = this.#roster.of(collider.body);
    if (other?.isPlanned && !this.#isUnderfoot(other)) pose.position.add(other.end).sub(other.origin);
    return pose;
  }

  /** Called by a shape's tree. */
  visit(part: Readonly<Part>): void {
    const collider = this.#collider;
    const { body, props } = collider;
    if (this.count === this.obstacles.length) this.obstacles.push(new Obstacle());
    const obstacle = this.obstacles[this.count];
    obstacle.load(collider, part, pose);
    if (this.reach === 0 && !obstacle.bounds.overlaps(this.region)) return;
    this.count++;
    if (body.props.type !== 'static' || !props.surfaceVelocity.isZero()) this.isLively = true;
    const side = (props.shape.tiles?.pieceAt(part.piece) as TilePiece | undefined)?.oneWay ?? props.oneWay;
    obstacle.isOneWay = side !== undefined;
    if (side) this.#markOneWay(obstacle, side);
  }

  #isUnderfoot({ origin, figure }: Walker): boolean {
    const { body, figure: own } = this.#walker;
    const { x, y, z } = difference(body.context.motion.getPose(body.slot, standing).position, origin, axis);
    return x * own.up.x + y * own.up.y + z * own.up.z - own.below + this.stepHeight + own.skin > figure.above;
  }

  #markOneWay(obstacle: Obstacle, side: Vector): void {
    const { body } = obstacle.collider;
    this.hasOneWay = true;
    obstacle.side.copy(side).rotate(pose.rotation);
    obstacle.sink = SINK * this.#walker.figure.skin;
    if (body.props.type !== 'dynamic') return;
    // A dynamic ledge may have risen into it unforeseen.
    body.context.motion.getVelocity(body.slot, axis, spin);
    obstacle.sink += Math.max(0, axis.dot(obstacle.side)) * this.#roster.dt;
  }

  #gather(): void {
    const own = this.#walker.collider;
    const { min, max } = this.region;
    this.count = 0;
    this.hasOneWay = this.isLively = false;
    if (!own.isSolid()) return;
    difference(max, min, halfSize).scale(0.5);
    center.copy(min).add(halfSize);
    this.#findColliders();
    const found = this.#found;
    for (let i = 0; i < this.#foundCount; i++) {
      const collider = found[i];
      // A character that rides on its head goes wherever it goes.
      if (!shouldCollide(own, collider) || this.#roster.of(collider.body)?.platform === own.body) continue;
      const tree = partTree(collider.props.shape);
      this.#collider = collider;
      this.poseOf(collider);
      if (!tree) this.visit(FIRST_PART);
      else tree.cast(intoFrame(this.#way), localWay, localHalfSize, this);
    }
  }

  #findColliders(): void {
    const { tree } = this.#simulation.broadPhase.solids;
    const { stride } = this.#roster;
    const found = this.#found;
    axis.x = axis.y = axis.z = stride;
    if (this.reach === 0) {
      difference(this.region.min, axis, search.min);
      search.max.copy(this.region.max).add(axis);
      this.#foundCount = tree.query(search, found);
    } else {
      this.#foundCount = 0;
      this.#listing.reach = this.reach;
      tree.cast(center, this.#way, axis.add(halfSize), this.#listing);
    }
    sortByAge(found, this.#foundCount);
  }
}

/** Puts the region and its way into the frame of `pose`, and returns its centre there. */
function intoFrame(way: Vector): Vector {
  const { x, y, z, w } = pose.rotation;
  const { x: hx, y: hy, z: hz } = halfSize;
  localHalfSize.x =
    Math.abs(1 - 2 * (y * y + z * z)) * hx + Math.abs(2 * (x * y + w * z)) * hy + Math.abs(2 * (x * z - w * y)) * hz;
  localHalfSize.y =
    Math.abs(2 * (x * y - w * z)) * hx + Math.abs(1 - 2 * (x * x + z * z)) * hy + Math.abs(2 * (y * z + w * x)) * hz;
  localHalfSize.z =
    Math.abs(2 * (x * z + w * y)) * hx + Math.abs(2 * (y * z - w * x)) * hy + Math.abs(1 - 2 * (x * x + y * y)) * hz;
  localWay.copy(way).unrotate(pose.rotation);
  return pose.toLocal(localCenter.copy(center));
}

/** What a move does must not depend on the shape of a tree. The lists are short, and `sort` would need a copy. */
export function sortByAge(colliders: ColliderRecord[], count: number): void {
  for (let i = 1; i < count; i++) {
    const collider = colliders[i];
    let at = i;
    for (; at > 0 && colliders[at - 1].id > collider.id; at--) colliders[at] = colliders[at - 1];
    colliders[at] = collider;
  }
}
