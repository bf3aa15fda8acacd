import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import { SlotSet } from '../../base/state/slot-set.js';
import { CastHit } from '../../collision/geometry/index.js';
import { proximityOf, sweepAgainst } from '../../model/measure.js';
import type { Model } from '../../model/model.js';
import { AFFECTS_PAIRS, PAIR_RULE, SHAPE } from '../../model/observers.js';
import { shouldCollide } from '../../model/pair-rule.js';
import { NONE } from '../../model/props.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { BroadPhase } from '../../services/broad-phase/broad-phase.js';
import type { ColliderIndex } from '../../services/broad-phase/collider-index.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Kinematics } from '../kinematics/kinematics.js';

/** In metres: how far ahead of one solve's travel a pair is decided. */
const LOOK_AHEAD = 0.1;
/** In metres: a body that is no deeper than this in a platform counts as on top of it. */
const SINK = 0.03;
/** In metres per solve: a body that rises out of a platform this fast is not landing, and would get a false contact. */
const LEAVING = 0.005;
/** Cosines between a contact normal and the solid side. The limit for staying on is lower, so that a contact does not flicker. */
const TO_LAND = 0.5;
const TO_STAY = 0.1;

const bounds = new Bounds();
const otherBounds = new Bounds();
const pose = new Transform();
const up = new Vector();
const travel = new Vector();
const velocity = new Vector();
const spin = new Vector();
const hit = new CastHit();

/**
 * Makes one-way colliders solid from one side.
 *
 * Few engines can reject a contact by its normal, so the core decides ahead of each solve. A one-way platform lets
 * everything through, except the colliders that list it as a blocker. A collider lists each platform near it that it
 * is on the solid side of. When that list changes, the engine filters the collider's pairs again.
 */
export class OneWayPlatforms implements System {
  readonly state = {
    /** By collider slot: the ids of the platforms that block it. Each list is replaced rather than changed. */
    blockers: [] as (readonly number[] | undefined)[],
    /** Colliders that were placed or changed since the last solve. A sleeper needs its list before a hit wakes it. */
    dirty: new SlotSet(),
  };
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #kinematics: Kinematics;
  readonly #solids: ColliderIndex;
  readonly #platforms: ColliderIndex;
  readonly #movers = new SlotSet();
  readonly #found: number[] = [];

  constructor(model: Model, engine: CurrentEngine, broadPhase: BroadPhase, kinematics: Kinematics) {
    this.#model = model;
    this.#engine = engine;
    this.#kinematics = kinematics;
    this.#solids = broadPhase.solids;
    this.#platforms = broadPhase.createIndex((collider) => !!collider.props.oneWay && collider.isSolid());
    model.contactFilters.push((a, b) => this.#blocks(a, b) && this.#blocks(b, a));
  }

  #blocks(platform: ColliderRecord, other: ColliderRecord): boolean {
    return platform.props.oneWay === undefined || this.state.blockers[other.slot]?.includes(platform.id) === true;
  }

  added(body: BodyRecord): void {
    this.didChange(body, SHAPE, body.colliders);
  }

  didChange(body: BodyRecord, change: number, colliders: readonly ColliderRecord[]): void {
    if (!(change & AFFECTS_PAIRS)) return;
    const { blockers, dirty } = this.state;
    for (const { slot, disposed, props } of colliders) {
      if (disposed && blockers[slot]) blockers[slot] = undefined;
      dirty.toggle(slot, !disposed && (body.props.type === 'dynamic' || !!props.oneWay));
    }
  }

  /** `ids` are those of the platforms that block the collider from now on. */
  setBlockers(collider: ColliderRecord, ids: readonly number[]): void {
    const { blockers } = this.state;
    const { link } = this.#engine;
    while (blockers.length < collider.slot) blockers.push(undefined);
    blockers[collider.slot] = ids;
    link.parts.refilter(collider);
    link.keepAsleep(collider.body);
    this.#model.observers.didChange(collider.body, PAIR_RULE, [collider]);
  }

  beforeSolve(dt: number): void {
    const { motion, colliders } = this.#model;
    const { dirty } = this.state;
    const movers = this.#movers;
    const hasPlatforms = this.#platforms.tree.size > 0;
    movers.clear();
    for (let i = 0; hasPlatforms && i < dirty.size; i++) this.#gatherCollider(colliders.at(dirty.slots[i]), dt);
    dirty.clear();
    if (!hasPlatforms) return;
    const platformTravel = Math.max(
      this.#gather(motion.state.awake, dt),
      this.#gather(this.#kinematics.state.movers, dt),
    );
    // Refiltering reaches the engine, so its order must not depend on the shape of a tree.
    movers.slots.subarray(0, movers.size).sort();
    for (let i = 0; i < movers.size; i++) this.#updateBlockers(colliders.at(movers.slots[i]), dt, platformTravel);
  }

  /** Notes the colliders of moving bodies. Returns the longest reach of a platform among them. */
  #gather({ slots, size }: SlotSet, dt: number): number {
    const { bodies } = this.#model;
    let longest = 0;
    for (let i = 0; i < size; i++) {
      for (const collider of bodies.at(slots[i]).colliders)
        longest = Math.max(longest, this.#gatherCollider(collider, dt));
    }
    return longest;
  }

  /** Notes a collider and, if it is a platform, those near it. Returns a platform's reach, or 0. */
  #gatherCollider(collider: ColliderRecord, dt: number): number {
    if (!collider.isSolid()) return 0;
    this.#movers.add(collider.slot);
    if (!collider.props.oneWay) return 0;
    const reach = this.#reachOf(collider, dt);
    const count = this.#solids.query(collider.worldBounds(bounds).grow(reach));
    for (let k = 0; k < count; k++) {
      const other = this.#solids.found[k];
      if (bounds.overlaps(other.worldBounds(otherBounds))) this.#movers.add(other.slot);
    }
    return reach;
  }

  #reachOf({ body }: ColliderRecord, dt: number): number {
    this.#model.motion.getVelocity(body.slot, velocity, spin);
    return velocity.length() * dt + LOOK_AHEAD * this.#model.unitsPerMeter;
  }

  #updateBlockers(collider: ColliderRecord, dt: number, platformTravel: number): void {
    const before: readonly number[] = this.state.blockers[collider.slot] ?? NONE;
    const count = this.#platforms.query(
      collider.worldBounds(bounds).grow(this.#reachOf(collider, dt) + platformTravel),
    );
    let blocking = 0;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const platform = this.#platforms.found[i];
      const hasDynamic = collider.body.props.type === 'dynamic' || platform.body.props.type === 'dynamic';
      if (!hasDynamic || !bounds.overlaps(platform.worldBounds(otherBounds)) || !shouldCollide(collider, platform))
        continue;
      const blocked = before.includes(platform.id);
      if (!this.#isOnSolidSide(collider, platform, blocked, dt)) continue;
      this.#found[blocking++] = platform.id;
      if (blocked) kept++;
    }
    if (kept !== blocking || kept !== before.length) this.setBlockers(collider, this.#found.slice(0, blocking));
  }

  #isOnSolidSide(collider: ColliderRecord, platform: ColliderRecord, blocked: boolean, dt: number): boolean {
    const { motion, unitsPerMeter } = this.#model;
    const nearest = proximityOf(platform, collider);
    if (!nearest) return false;
    const { distance } = nearest;
    up.copy(platform.props.oneWay ?? ZERO).rotate(platform.worldPose(pose).rotation);
    const facing = nearest.normal.dot(up);
    motion.getVelocity(collider.body.slot, travel, spin);
    motion.getVelocity(platform.body.slot, velocity, spin);
    travel.sub(velocity).scale(dt);
    if (distance > SINK * unitsPerMeter) {
      // The nearest face may not be the one that a fast body is about to meet.
      if (sweepAgainst(collider, ZERO, travel.scale(1.5), platform, hit)) return hit.normal.dot(up) > TO_LAND;
    } else if (!blocked && travel.dot(nearest.normal) > LEAVING * unitsPerMeter) {
      return false;
    }
    return blocked ? facing > TO_STAY : facing > TO_LAND && distance > -SINK * unitsPerMeter;
  }
}
