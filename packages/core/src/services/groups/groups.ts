import { Bounds } from '../../base/math/bounds.js';
import { Vector } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Model } from '../../model/model.js';
import { STRIDE } from '../../model/motion-store.js';
import type { BodyRecord, JointRecord } from '../../model/records.js';
import type { ColliderIndex } from '../broad-phase/collider-index.js';
import { Member } from './member.js';

/** Seconds between surveys. It is less than any engine takes to put a body to sleep. */
export const SURVEY_INTERVAL = 0.25;
/** In metres: bodies twice this far apart may be touching. */
const MARGIN = 0.025;
/** In metres: how far ahead of a body to look. More would make every fast body a neighbour of every other. */
const LOOK_AHEAD = 5;
/** In m/s: a heavy body that falls this fast counts double. */
const HARD_LANDING = 15;
/** Members are sorted along a skewed direction, so that a row along an axis does not fall on one point. */
const SKEW = 0.37;
// A packed box has its member's `start`, and then the corners of its reach in the frame.
const MIN = 1;
const MAX = 4;
const BOX = 7;
/** The low bits of a sort key that hold a slot. */
const SLOT_BITS = 0xfffff;

const [X, Y, Z] = [new Vector(1, 0, 0), new Vector(0, 1, 0), new Vector(0, 0, 1)];
/** For gravity nearest to each axis: the two axes across it, and then that one. */
const FRAMES = [
  [Y, Z, X],
  [X, Z, Y],
  [X, Y, Z],
];
let frame = FRAMES[1];

const bounds = new Bounds();
const gravity = new Vector();
const travel = new Vector();
const spin = new Vector();

/**
 * Sorts the awake bodies into groups that touch or are jointed, and works out what each body carries. It goes by
 * bounds, so a group holds at least one whole island of the engine's, and needs no contacts from it.
 */
export class Groups {
  /** The awake bodies, and the sleepers that they may touch, from the top down. */
  readonly members: Member[] = [];
  readonly #model: Model;
  readonly #sleepers: ColliderIndex;
  readonly #bySlot: Member[] = [];
  readonly #listed = new SlotSet();
  /** Sorting borrows it for its keys. */
  #boxes = new Float64Array(0);
  /** Three numbers for each link: the slot of the body below, the next link of the one above, and its share's weight. */
  #links = new Float64Array(0);
  #linksEnd = 0;

  constructor(model: Model, sleepers: ColliderIndex) {
    this.#model = model;
    this.#sleepers = sleepers;
  }

  /** The member at the joint's other end, if that is one. */
  across({ bodyA, bodyB }: JointRecord, body: BodyRecord): Member | undefined {
    const other = bodyB === body ? bodyA : bodyB;
    return other && this.#listed.has(other.slot) ? this.#bySlot[other.slot] : undefined;
  }

  /** A body with more mass than `heavy` is also a neighbour of what it is about to land on. */
  survey(heavy: number): void {
    const { members } = this;
    const { bodies, motion } = this.#model;
    const { awake } = motion.state;
    const sleepers = this.#sleepers;
    const { x, y, z } = this.#model.getGravity(gravity);
    frame = FRAMES[x * x > y * y && x * x > z * z ? 0 : z * z > y * y ? 2 : 1];
    this.#listed.clear();
    this.#linksEnd = 0;
    for (let i = 0; i < awake.size; i++) this.#add(bodies.at(awake.slots[i]), heavy);
    for (let i = 0; i < awake.size && sleepers.tree.size > 0; i++) {
      const { reach } = members[i];
      for (let k = sleepers.query(reach); k--; ) this.#add(sleepers.found[k].body, Infinity);
    }
    members.length = this.#listed.size;
    this.#boxes = withRoom(this.#boxes, members.length * BOX);
    this.#sort(false);
    this.#findNeighbours();
    for (let i = 0; i < members.length; i++) {
      const a = members[i];
      const { joints } = a.body;
      for (let k = 0; k < joints.length; k++) {
        const other = this.across(joints[k], a.body);
        if (other) a.join(other);
        else a.root.isAnchored = true;
      }
    }
    this.#sort(true);
    for (let i = 0; i < members.length; i++) this.#passLoadDown(members[i]);
  }

  #add(body: BodyRecord, heavy: number): void {
    const { motion, unitsPerMeter, dimensions } = this.#model;
    const { slot, colliders } = body;
    if (!this.#listed.add(slot)) return;
    while (this.#bySlot.length <= slot) this.#bySlot.push(new Member());
    const member = this.#bySlot[slot];
    const { reach } = member;
    const { min, max } = reach.clear();
    const u = frame[0];
    const v = frame[1];
    const up = frame[2];
    for (let i = 0; i < colliders.length; i++) {
      if (colliders[i].isSolid()) reach.merge(colliders[i].worldBounds(bounds));
    }
    if (min.x > max.x) reach.include(travel.load(motion.state.values, slot * STRIDE));
    this.members[this.#listed.size - 1] = member.parent = member.top = member;
    member.body = body;
    member.bottom = gravity.dot(up) > 0 ? -max.dot(up) : min.dot(up);
    travel.copy(max).sub(min);
    member.height = travel.dot(up);
    member.width = Math.min(travel.dot(u), dimensions === 3 ? travel.dot(v) : Infinity);
    member.u = min.dot(u) + travel.dot(u) / 2;
    member.v = min.dot(v) + travel.dot(v) / 2;
    member.mass = member.load = body.mass.mass;
    member.support = member.jointEffort = member.effort = 0;
    member.size = member.column = 1;
    member.link = -1;
    member.isMoving = member.isRocking = member.isFree = member.isAnchored = false;
    reach.grow(MARGIN * unitsPerMeter);
    travel.set(0, 0, 0);
    if (member.mass > heavy) {
      motion.getVelocity(slot, travel, spin);
      member.load *= 1 + Math.abs(travel.dot(up)) / (HARD_LANDING * unitsPerMeter);
      // The game may throw it down before the next survey.
      travel.addScaled(gravity, 2 * SURVEY_INTERVAL);
    }
    travel.addScaled(gravity, SURVEY_INTERVAL / 2).scale(SURVEY_INTERVAL);
    travel.scale(Math.min(1, (LOOK_AHEAD * unitsPerMeter) / travel.length()));
    reach.include(spin.copy(max).add(travel)).include(travel.add(min));
    member.start = min.dot(u) + SKEW * min.dot(v);
  }

  /** By `start`, or from the top down, and then by slot. Bare numbers sort several times quicker than objects. */
  #sort(fromTheTop: boolean): void {
    const { members } = this;
    const keys = this.#boxes;
    const words = new Int32Array(keys.buffer);
    for (let i = 0; i < members.length; i++) {
      keys[i] = fromTheTop ? -members[i].bottom : members[i].start;
      words[2 * i] = (words[2 * i] & ~SLOT_BITS) | members[i].body.slot;
    }
    keys.subarray(0, members.length).sort();
    for (let i = 0; i < members.length; i++) members[i] = this.#bySlot[words[2 * i] & SLOT_BITS];
  }

  /** Sweeps over the sorted members. Most pairs are rejected, which is several times quicker in one packed array. */
  #findNeighbours(): void {
    const { members } = this;
    const last = members.length * BOX;
    const boxes = this.#boxes;
    for (let at = 0; at < last; at += BOX) {
      const { reach, start } = members[at / BOX];
      boxes[at] = start;
      for (let k = 0; k < 3; k++) {
        boxes[at + MIN + k] = reach.min.dot(frame[k]);
        boxes[at + MAX + k] = reach.max.dot(frame[k]);
      }
    }
    for (let a = 0; a < last; a += BOX) {
      const end = boxes[a + MAX] + SKEW * boxes[a + MAX + 1];
      const left = boxes[a + MIN + 1];
      const right = boxes[a + MAX + 1];
      const bottom = boxes[a + MIN + 2];
      const top = boxes[a + MAX + 2];
      for (let b = a + BOX; b < last && boxes[b] <= end; b += BOX) {
        // One test for four sides, which the processor predicts better than several. A side that misses makes it < 0.
        const beside = (boxes[b + MAX + 1] - left) * (right - boxes[b + MIN + 1]);
        const level = (boxes[b + MAX + 2] - bottom) * (top - boxes[b + MIN + 2]);
        if (beside - Math.abs(beside) + (level - Math.abs(level)) < 0) continue;
        const across = overlap(boxes, a, b);
        if (across >= 0) this.#touch(members[a / BOX], members[b / BOX], across * overlap(boxes, a + 1, b + 1));
      }
    }
  }

  /** `area` is how much of one is over the other. */
  #touch(a: Member, b: Member, area: number): void {
    a.join(b);
    const above = a.bottom > b.bottom ? a : b;
    const below = above === a ? b : a;
    // Over the middle of a body, another may also be inside it, as in a cart.
    const rise = offset(a, b) < below.width / 2 ? below.height / 100 : below.height / 2;
    if (above.bottom - below.bottom <= rise || !area || gravity.isZero()) return;
    const at = this.#linksEnd;
    const links = withRoom(this.#links, at + 3);
    links[at] = below.body.slot;
    links[at + 1] = above.link;
    links[at + 2] = area * below.mass;
    above.support += links[at + 2];
    above.link = at;
    this.#links = links;
    this.#linksEnd += 3;
  }

  #passLoadDown(above: Member): void {
    const links = this.#links;
    for (let link = above.link; link >= 0; link = links[link + 1]) {
      const below = this.#bySlot[links[link]];
      below.load += (above.load * links[link + 2]) / above.support;
      if (above.column < below.column || offset(above, below) >= below.width / 3) continue;
      below.column = above.column + 1;
      below.top = above.top;
    }
  }
}

function overlap(boxes: Float64Array, a: number, b: number): number {
  return Math.min(boxes[a + MAX], boxes[b + MAX]) - Math.max(boxes[a + MIN], boxes[b + MIN]);
}

/** How far apart their middles are, across gravity. */
export function offset(a: Member, b: Member): number {
  return Math.max(Math.abs(a.u - b.u), Math.abs(a.v - b.v));
}
