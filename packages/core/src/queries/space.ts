import type { SlotSet } from '../base/state/slot-set.js';
import { ASLEEP } from '../bodies/motion-store.js';
import type { ColliderRecord } from '../colliders/record.js';
import type { World } from '../scene/world.js';
import { ColliderIndex } from './collider-index.js';

/** Where the colliders are. Each use has its own index, so a game pays only for those that it needs. */
export class Space {
  readonly solids: ColliderIndex;
  readonly sensors: ColliderIndex;
  readonly platforms: ColliderIndex;
  readonly sleepers: ColliderIndex;
  readonly #all: readonly ColliderIndex[];

  constructor(world: World) {
    this.solids = new ColliderIndex(world, (collider) => collider.isSolid());
    this.sensors = new ColliderIndex(world, (collider) => collider.props.sensor && collider.isPresent());
    this.platforms = new ColliderIndex(world, (collider) => !!collider.props.oneWay && collider.isSolid());
    this.sleepers = new ColliderIndex(
      world,
      (collider) => world.motion.has(collider.body.slot, ASLEEP) && collider.isSolid(),
    );
    this.#all = [this.solids, this.sensors, this.platforms, this.sleepers];
  }

  invalidate(collider: ColliderRecord): void {
    for (const index of this.#all) index.invalidate(collider);
  }

  moved(bodySlot: number): void {
    for (const index of this.#all) index.moved(bodySlot);
  }

  /** Sleepers are left out: they join their index when they stop, and leave it when they wake. */
  stepped(bodySlots: SlotSet): void {
    this.solids.movedAll(bodySlots);
    this.sensors.movedAll(bodySlots);
    this.platforms.movedAll(bodySlots);
  }
}
