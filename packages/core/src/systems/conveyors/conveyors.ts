import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { SlotSet } from '../../base/state/slot-set.js';
import { Proximity, proximity } from '../../collision/geometry/index.js';
import type { Model } from '../../model/model.js';
import { SHAPE, SURFACE } from '../../model/observers.js';
import { shouldContact } from '../../model/pair-rule.js';
import { NONE } from '../../model/props.js';
import { type BodyRecord, type ColliderRecord, tilesOf } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { BroadPhase } from '../../services/broad-phase/broad-phase.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Sleep } from '../sleep/sleep.js';

/** In metres: a body this near a surface may touch it. So may one that is nearer than it travels, up to `MAX_GAP`. */
const GAP = 0.03;
const MAX_GAP = 1;
/** A face that is this close to parallel with a conveyor's velocity, as a sine, has all of it. */
const PARALLEL = 0.02;
/** The lane that all riders on such a face share. Any other rider has its own, numbered by its slot. */
const SHARED = 1;

const bounds = new Bounds();
const pose = new Transform();
const sunk = new Transform();
const nearest = new Proximity();
const own = new Vector();
const velocity = new Vector();

/**
 * Gives surfaces their velocity, which few engines can.
 *
 * A dynamic collider that touches a conveyor meets a kinematic copy of it instead: a lane, which moves along the
 * touching face in each solve and is then put back. So friction is the engine's own, for loads and joints too. A
 * dynamic conveyor, such as a tank's track, gets a lane of the ground that runs the other way.
 */
export class Conveyors implements System {
  readonly isCache = true;
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #broadPhase: BroadPhase;
  readonly #sleep: Sleep;
  /** The colliders that have a surface velocity, and the dynamic ones that may ride a lane. */
  readonly #belts = new SlotSet();
  readonly #riders = new SlotSet();
  /** The level near a rider, and then two numbers for each lane that it rides: the id of its owner, and its own. */
  readonly #near = new SlotSet();
  readonly #lanes: number[] = [];
  /** The places of the lanes that move in this solve. */
  readonly #moving = new SlotSet();
  #dt = 0;

  constructor(model: Model, engine: CurrentEngine, broadPhase: BroadPhase, sleep: Sleep) {
    this.#model = model;
    this.#engine = engine;
    this.#broadPhase = broadPhase;
    this.#sleep = sleep;
  }

  added(body: BodyRecord): void {
    this.didChange(body, SHAPE, body.colliders);
  }

  didChange(_body: BodyRecord, change: number, colliders: readonly ColliderRecord[]): void {
    if (!(change & (SHAPE | SURFACE))) return;
    for (const { slot, props, disposed } of colliders)
      this.#belts.toggle(slot, !disposed && !props.surfaceVelocity.isZero());
  }

  beforeSolve(dt: number): void {
    const { colliders, unitsPerMeter } = this.#model;
    const { parts, proxies } = this.#engine.link;
    const { solids } = this.#broadPhase;
    const belts = this.#belts;
    const riders = this.#riders;
    if (belts.size + parts.state.riding.size === 0) return;
    riders.clear();
    riders.addAll(parts.state.riding);
    for (let i = 0; i < belts.size; i++) {
      const belt = colliders.at(belts.slots[i]);
      if (belt.body.props.type === 'dynamic') riders.add(belt.slot);
      else
        for (let k = solids.query(belt.worldBounds(bounds).grow(MAX_GAP * unitsPerMeter)); k--; )
          if (solids.found[k].body.props.type === 'dynamic') riders.add(solids.found[k].slot);
    }
    this.#moving.clear();
    this.#dt = dt;
    // Lanes reach the engine in this order, so it must not depend on the shape of a tree.
    riders.sort();
    for (let i = 0; i < riders.size; i++) this.#ride(colliders.at(riders.slots[i]), dt);
    const { all } = proxies.objects;
    for (let place = 0; place < all.length; place++) {
      const proxy = all[place];
      if (proxy?.lane && !this.#moving.has(place)) proxies.remove(proxy);
    }
  }

  #ride(rider: ColliderRecord, dt: number): void {
    const { colliders, motion, unitsPerMeter } = this.#model;
    const { parts, proxies } = this.#engine.link;
    const { level } = this.#broadPhase;
    motion.getVelocity(rider.body.slot, velocity, own);
    const gap = Math.min(GAP * unitsPerMeter + velocity.length() * dt, MAX_GAP * unitsPerMeter);
    const near = this.#near;
    const left = parts.objects.linked[rider.slot]?.lanes ?? NONE;
    let count = 0;
    near.clear();
    for (let k = level.query(rider.worldBounds(bounds).grow(gap)); k--; ) near.add(level.found[k].slot);
    near.sort();
    // Sunk a little, it is nearer the face that bears it than a corner which it only touches.
    rider.worldPose(sunk).position.addScaled(this.#model.getGravity(own), dt * dt);
    own.copy(rider.props.surfaceVelocity).rotate(sunk.rotation);
    for (let i = 0; i < near.size; i++) {
      const ground = colliders.at(near.slots[i]);
      const speed = velocity
        .copy(ground.props.surfaceVelocity)
        .rotate(ground.worldPose(pose).rotation)
        .sub(own)
        .length();
      if (speed === 0 || !shouldContact(this.#model, rider, ground)) continue;
      if (!proximity(ground.shapeFor(rider), ground.worldPose(pose), rider.shapeFor(ground), sunk, gap, nearest))
        continue;
      const inward = velocity.dot(nearest.normal);
      const isShared = own.isZero() && Math.abs(inward) < PARALLEL * speed;
      if (!isShared && velocity.addScaled(nearest.normal, -inward).length() < PARALLEL * speed) continue;
      const lane = isShared ? SHARED : SHARED + 1 + rider.slot;
      this.#lanes[count++] = ground.id;
      this.#lanes[count++] = lane;
      this.#sleep.wake(rider.body);
      velocity.scale(dt);
      const tiles = tilesOf(ground);
      if (tiles) tiles.load(ground, rider, lane, this.#move);
      else this.#move(proxies.find(ground, lane, 0) ?? proxies.add(ground, lane, { id: 0, shape: ground.props.shape }));
    }
    // The engine sends no end for a lane that is removed.
    if (parts.ride(rider, this.#lanes, count))
      for (let i = 0; i < left.length; i += 2) this.#engine.contacts.forget(rider, colliders.find(left[i]));
  }

  /** Has a lane drift by `velocity`, which by now is the way that it goes in the solve. */
  readonly #move = ({ place }: { place: number }): void => {
    if (this.#moving.add(place)) this.#engine.link.proxies.rewind(place, velocity, this.#dt);
  };
}
