import { Bounds } from '../base/math/bounds.js';
import { Transform } from '../base/math/transform.js';
import { Vector, ZERO } from '../base/math/vector.js';
import { SlotSet } from '../base/state/slot-set.js';
import { NONE } from '../bodies/record.js';
import { proximityOf, sweepAgainst } from '../colliders/measure.js';
import type { ColliderRecord } from '../colliders/record.js';
import { CastHit } from '../collision/geometry/index.js';
import type { World } from '../scene/world.js';
import { mayMeet } from './pair-rule.js';

/** In metres: how far ahead of one solve's travel a pair is decided. */
const LOOK_AHEAD = 0.1;
/** In metres: a body this little way into a platform counts as on top of it. */
const SINK = 0.03;
/** In metres a solve: a body that rises out of a platform this fast is not landing, and would get a false contact. */
const LEAVING = 0.005;
/** Cosines between a contact normal and the solid side. Staying on is easier than getting on, so nothing flickers. */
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

/** Decides before each solve which one-way platforms are solid to which colliders, and refilters those that change. */
export class OneWayPlatforms {
  readonly state = {
    /** By collider slot: the platforms that block it. It passes through all others. */
    blockers: [] as (readonly ColliderRecord[] | undefined)[],
  };
  readonly #world: World;
  readonly #movers = new SlotSet();
  readonly #found: ColliderRecord[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  blocks(platform: ColliderRecord, other: ColliderRecord): boolean {
    return platform.props.oneWay === undefined || this.state.blockers[other.slot]?.includes(platform) === true;
  }

  forget({ slot }: ColliderRecord): void {
    if (this.state.blockers[slot]) this.state.blockers[slot] = undefined;
  }

  update(dt: number): void {
    const { space, motion, kinematics, colliders } = this.#world;
    if (space.platforms.tree.size === 0) return;
    const movers = this.#movers;
    movers.clear();
    const platformTravel = Math.max(this.#gather(motion.state.awake, dt), this.#gather(kinematics.state.movers, dt));
    // Refiltering reaches the engine, so its order must not depend on the shape of a tree.
    movers.slots.subarray(0, movers.size).sort();
    for (let i = 0; i < movers.size; i++) this.#decide(colliders.at(movers.slots[i]), dt, platformTravel);
  }

  /** Notes the colliders of moving bodies, and those near a moving platform. Returns the longest reach of one. */
  #gather({ slots, size }: SlotSet, dt: number): number {
    const { bodies, space } = this.#world;
    let longest = 0;
    for (let i = 0; i < size; i++) {
      for (const collider of bodies.at(slots[i]).props.colliders) {
        if (!collider.isSolid()) continue;
        this.#movers.add(collider.slot);
        if (!collider.props.oneWay) continue;
        const reach = this.#reachOf(collider, dt);
        const count = space.solids.near(collider.worldBounds(bounds).grow(reach));
        for (let k = 0; k < count; k++) {
          const other = space.solids.found[k];
          if (bounds.overlaps(other.worldBounds(otherBounds))) this.#movers.add(other.slot);
        }
        longest = Math.max(longest, reach);
      }
    }
    return longest;
  }

  #reachOf({ body }: ColliderRecord, dt: number): number {
    this.#world.motion.getVelocity(body.slot, velocity, spin);
    return velocity.length() * dt + LOOK_AHEAD * this.#world.unitsPerMeter;
  }

  #decide(collider: ColliderRecord, dt: number, platformTravel: number): void {
    const { space, link, contacts } = this.#world;
    const { blockers } = this.state;
    const before = blockers[collider.slot] ?? NONE;
    const count = space.platforms.near(collider.worldBounds(bounds).grow(this.#reachOf(collider, dt) + platformTravel));
    let blocking = 0;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const platform = space.platforms.found[i];
      const hasDynamic = collider.body.props.type === 'dynamic' || platform.body.props.type === 'dynamic';
      if (!hasDynamic || !bounds.overlaps(platform.worldBounds(otherBounds)) || !mayMeet(collider, platform)) continue;
      const blocked = (before as readonly ColliderRecord[]).includes(platform);
      if (!this.#isOnSolidSide(collider, platform, blocked, dt)) continue;
      this.#found[blocking++] = platform;
      if (blocked) kept++;
    }
    if (kept === blocking && kept === before.length) return;
    while (blockers.length < collider.slot) blockers.push(undefined);
    blockers[collider.slot] = this.#found.slice(0, blocking);
    link.parts.refilter(collider);
    contacts.doubt(collider);
  }

  #isOnSolidSide(collider: ColliderRecord, platform: ColliderRecord, blocked: boolean, dt: number): boolean {
    const { motion, unitsPerMeter } = this.#world;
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
