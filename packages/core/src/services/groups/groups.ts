import { Bounds } from '../../base/math/bounds.js';
import { Vector } from '../../base/math/vector.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Model } from '../../model/model.js';
import type { BodyRecord, JointRecord } from '../../model/records.js';
import type { ColliderIndex } from '../broad-phase/collider-index.js';
import { Member } from './member.js';

/** Seconds between surveys. It is less than any engine takes to put a body to sleep. */
export const SURVEY_INTERVAL = 0.25;
/** In metres: bodies twice this far apart may be touching. */
const MARGIN = 0.025;
/** In metres: how far ahead of a body to look. More would make every fast body a neighbour of every other. */
const LOOK_AHEAD = 5;
/** Members are sorted along a skewed direction, so that a row along an axis does not fall on one point. */
const SKEW = 0.37;
const AXES = ['x', 'y', 'z'] as const;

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
  /** Two numbers for each link: the slot of the body below, and the next link of the body above. */
  readonly #links: number[] = [];
  #linksEnd = 0;
  #up: (typeof AXES)[number] = 'y';
  #u = this.#up;
  #v = this.#up;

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
    const axis = x * x > y * y && x * x > z * z ? 0 : z * z > y * y ? 2 : 1;
    this.#up = AXES[axis];
    this.#u = axis ? 'x' : 'y';
    this.#v = axis === 2 ? 'y' : 'z';
    this.#listed.clear();
    this.#linksEnd = 0;
    for (let i = 0; i < awake.size; i++) this.#add(bodies.at(awake.slots[i]), heavy);
    for (let i = 0; i < awake.size && sleepers.tree.size > 0; i++) {
      const { reach } = members[i];
      for (let k = sleepers.query(reach); k--; ) {
        // The tree may find more, depending on its history.
        const collider = sleepers.found[k];
        if (collider.worldBounds(bounds).overlaps(reach)) this.#add(collider.body, Infinity);
      }
    }
    members.length = this.#listed.size;
    members.sort(byStart);
    for (let i = 0; i < members.length; i++) {
      const a = members[i];
      const { reach } = a;
      const end = reach.max[this.#u] + SKEW * reach.max[this.#v];
      for (let k = i + 1; k < members.length && members[k].start <= end; k++) {
        if (reach.overlaps(members[k].reach)) this.#touch(a, members[k]);
      }
      const { joints } = a.body;
      for (let k = 0; k < joints.length; k++) {
        const other = this.across(joints[k], a.body);
        if (other) a.join(other);
        else a.root.isAnchored = true;
      }
    }
    members.sort(fromTheTop);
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
    const up = this.#up;
    const u = this.#u;
    const v = this.#v;
    for (let i = 0; i < colliders.length; i++)
      if (colliders[i].isSolid()) reach.merge(colliders[i].worldBounds(bounds));
    this.members[this.#listed.size - 1] = member.parent = member;
    member.body = body;
    member.bottom = gravity[up] > 0 ? -max[up] : min[up];
    member.height = max[up] - min[up];
    member.u = (min[u] + max[u]) / 2;
    member.v = (min[v] + max[v]) / 2;
    member.width = Math.min(max[u] - min[u], dimensions === 3 ? max[v] - min[v] : Infinity);
    member.load = body.mass.mass;
    member.support = member.jointEffort = member.effort = 0;
    member.size = member.column = 1;
    member.link = -1;
    member.isMoving = member.isRocking = member.isFree = member.isAnchored = false;
    reach.grow(MARGIN * unitsPerMeter);
    if (member.height > 0) {
      if (member.load > heavy) motion.getVelocity(slot, travel, spin);
      else travel.set(0, 0, 0);
      travel.addScaled(gravity, SURVEY_INTERVAL / 2).scale(SURVEY_INTERVAL);
      travel.scale(Math.min(1, (LOOK_AHEAD * unitsPerMeter) / travel.length()));
      reach.include(spin.copy(max).add(travel)).include(travel.add(min));
    }
    member.start = min[u] + SKEW * min[v];
  }

  #touch(a: Member, b: Member): void {
    a.join(b);
    const above = a.bottom > b.bottom ? a : b;
    const below = above === a ? b : a;
    // Over the middle of a body, another may also be inside it, as in a cart.
    const rise = offset(a, b) < below.width / 2 ? below.height / 100 : below.height / 2;
    if (above.bottom - below.bottom <= rise || gravity.isZero()) return;
    above.support += below.body.mass.mass;
    this.#links[this.#linksEnd] = below.body.slot;
    this.#links[this.#linksEnd + 1] = above.link;
    above.link = this.#linksEnd;
    this.#linksEnd += 2;
  }

  #passLoadDown(above: Member): void {
    const links = this.#links;
    for (let link = above.link; link >= 0; link = links[link + 1]) {
      const below = this.#bySlot[links[link]];
      below.load += (above.load * below.body.mass.mass) / above.support;
      if (offset(above, below) < below.width / 3) below.column = Math.max(below.column, above.column + 1);
    }
  }
}

function offset(a: Member, b: Member): number {
  return Math.max(Math.abs(a.u - b.u), Math.abs(a.v - b.v));
}

// These return whole numbers, which V8 need not box.
function byStart(a: Member, b: Member): number {
  return a.start < b.start ? -1 : a.start > b.start ? 1 : a.body.id - b.body.id;
}

function fromTheTop(a: Member, b: Member): number {
  return a.bottom > b.bottom ? -1 : a.bottom < b.bottom ? 1 : 0;
}
