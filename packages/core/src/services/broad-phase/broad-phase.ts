import type { Bounds } from '../../base/math/bounds.js';
import { withRoom } from '../../base/state/copy-state.js';
import { radiusOf } from '../../model/measure.js';
import type { Model } from '../../model/model.js';
import { ASLEEP, STRIDE } from '../../model/motion-store.js';
import { POSE, SHAPE, SLEEP, VISIBILITY } from '../../model/observers.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import { ColliderIndex } from './collider-index.js';

/** Finds colliders by their bounds. Each use has its own index, so a game pays only for those that it needs. */
export class BroadPhase implements System {
  readonly isCache = true;
  declare readonly solids: ColliderIndex;
  /** The solids of static and kinematic bodies. */
  declare readonly level: ColliderIndex;
  declare readonly sensors: ColliderIndex;
  declare readonly sleepers: ColliderIndex;
  readonly #model: Model;
  readonly #indexes: ColliderIndex[] = [];
  /** By body slot: how far its colliders reach from its origin, or 0 until that is needed. */
  #radii = new Float64Array(0);

  constructor(model: Model) {
    this.#model = model;
    this.solids = this.createIndex((collider) => collider.isSolid());
    this.level = this.createIndex((collider) => collider.body.props.type !== 'dynamic' && collider.isSolid());
    this.sensors = this.createIndex((collider) => collider.props.sensor && collider.isPresent());
    this.sleepers = this.createIndex((collider) => model.motion.has(collider.body.slot, ASLEEP) && collider.isSolid());
  }

  /** `includes` may depend only on a collider's properties and its body's. */
  createIndex(includes: (collider: ColliderRecord) => boolean): ColliderIndex {
    const index = new ColliderIndex(this.#model, includes);
    this.#indexes.push(index);
    return index;
  }

  /** A cube that holds a body however it turns. It does not read the body's record, which saves cache misses. */
  around(slot: number, out: Bounds): Bounds {
    const { bodies, motion } = this.#model;
    this.#radii = withRoom(this.#radii, slot + 1);
    this.#radii[slot] ||= radiusOf(bodies.at(slot));
    out.max.copy(out.min.load(motion.state.values, slot * STRIDE));
    return out.grow(this.#radii[slot]);
  }

  added(body: BodyRecord): void {
    this.didChange(body, SHAPE, body.colliders);
  }

  didChange({ slot }: BodyRecord, change: number, colliders: readonly ColliderRecord[]): void {
    if (change & SLEEP) this.sleepers.moved(slot);
    if (change & POSE) for (const index of this.#indexes) index.moved(slot);
    if (!(change & (SHAPE | VISIBILITY))) return;
    this.#radii[slot] = 0;
    for (const index of this.#indexes) for (const collider of colliders) index.invalidate(collider);
  }

  afterSolve(): void {
    // A sleeper joins its index when it stops and leaves it when it wakes, so steps do not concern that one.
    for (const index of this.#indexes)
      if (index !== this.sleepers && index !== this.level) index.movedAll(this.#model.motion.state.stepped);
  }
}
