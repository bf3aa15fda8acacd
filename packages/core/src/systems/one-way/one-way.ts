import { Bounds } from '../../base/math/bounds.js';
import { Vector } from '../../base/math/vector.js';
import { putAt } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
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
import { isOnSolidSide } from './side.js';

/** In metres: how far ahead of one solve's travel a pair is decided. */
const LOOK_AHEAD = 0.1;

const bounds = new Bounds();
const velocity = new Vector();
const spin = new Vector();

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
    this.#platforms = broadPhase.createIndex((collider) => isPlatform(collider) && collider.isSolid());
    model.contactFilters.push((a, b) => this.#blocks(a, b) && this.#blocks(b, a));
  }

  #blocks(platform: ColliderRecord, other: ColliderRecord): boolean {
    return !isPlatform(platform) || this.state.blockers[other.slot]?.includes(platform.id) === true;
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
    putAt(blockers, collider.slot, ids);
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
    movers.sort();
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
    if (!isPlatform(collider)) return 0;
    const reach = this.#reachOf(collider, dt);
    const count = this.#solids.query(collider.worldBounds(bounds).grow(reach));
    for (let k = 0; k < count; k++) this.#movers.add(this.#solids.found[k].slot);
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
      if (!hasDynamic || !shouldCollide(collider, platform)) continue;
      const blocked = before.includes(platform.id);
      if (!isOnSolidSide(collider, platform, platform.props.shape, platform.props.oneWay as Vector, blocked, dt))
        continue;
      this.#found[blocking++] = platform.id;
      if (blocked) kept++;
    }
    if (kept !== blocking || kept !== before.length) this.setBlockers(collider, this.#found.slice(0, blocking));
  }
}

/** A tile map decides for each of its pieces. */
function isPlatform({ props }: ColliderRecord): boolean {
  return props.oneWay !== undefined && !props.shape.tiles;
}
