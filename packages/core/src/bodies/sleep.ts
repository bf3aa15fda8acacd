import { Bounds } from '../base/math/bounds.js';
import { SlotSet } from '../base/state/slot-set.js';
import { areWithin, depthBetween } from '../colliders/measure.js';
import type { ColliderRecord } from '../colliders/record.js';
import { mayMeet } from '../layers/pair-rule.js';
import { byAge } from '../model/record-table.js';
import type { World } from '../scene/world.js';
import { ASLEEP, TOLD_ASLEEP } from './motion-store.js';
import type { BodyRecord } from './record.js';

/** In metres: wider than the gap at which any engine lets one body rest on another. */
const SUPPORT_GAP = 0.05;
/** In metres: a body placed flush against a sleeper does not disturb it. */
const LEAST_INTRUSION = 0.001;

const bounds = new Bounds();

/** Decides what wakes, since each engine misses some of the changes that leave a sleeper hanging in the air. */
export class Sleep {
  readonly state = {
    /** The bodies that fell asleep or woke since listeners were last told. */
    changed: new SlotSet(),
  };
  /** Bodies with this id or a later one are not woken by what is placed beside them, as while a file loads. */
  spareFrom = Infinity;
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  /** Restarts the sleep timer of a body that is awake. */
  wake(body: BodyRecord): void {
    if (body.props.type !== 'dynamic') return;
    if (this.#world.motion.has(body.slot, ASLEEP)) this.record(body.slot, false);
    this.#world.link.setAwake(body, true);
  }

  putToSleep(body: BodyRecord): void {
    if (body.props.type !== 'dynamic' || this.#world.motion.has(body.slot, ASLEEP)) return;
    this.record(body.slot, true);
    this.#world.forces.forget(body.slot);
    this.#world.link.setAwake(body, false);
  }

  /** Notes a change, without telling the engine. */
  record(slot: number, asleep: boolean): void {
    const world = this.#world;
    world.motion.setAsleep(slot, asleep);
    world.space.sleepers.moved(slot);
    this.state.changed.add(slot);
    if (!asleep) world.contacts.woke(world.bodies.at(slot));
  }

  forget(slot: number): void {
    this.state.changed.delete(slot);
  }

  /** Wakes what may be resting on a collider that is about to change. */
  wakeAround(collider: ColliderRecord): void {
    this.#wakeNear(collider, SUPPORT_GAP * this.#world.unitsPerMeter);
  }

  /** Wakes what a collider was just placed into. */
  wakeInside(collider: ColliderRecord): void {
    this.#wakeNear(collider, 0);
  }

  /** Delivers `sleep` and `wake`. A body that did both since the last time has no news. */
  tellListeners(): void {
    const { bodies, motion, events } = this.#world;
    const { changed } = this.state;
    if (changed.size === 0) return;
    const news: [BodyRecord, 'sleep' | 'wake'][] = [];
    for (let i = 0; i < changed.size; i++) {
      const body = bodies.at(changed.slots[i]);
      const asleep = motion.has(body.slot, ASLEEP);
      if (asleep === motion.has(body.slot, TOLD_ASLEEP)) continue;
      motion.setFlag(body.slot, TOLD_ASLEEP, asleep);
      const type = asleep ? 'sleep' : 'wake';
      if (events.scene.has(type) || body.listeners?.has(type)) news.push([body, type]);
    }
    changed.clear();
    for (const [body, type] of news.sort(([a], [b]) => byAge(a, b))) {
      if (body.disposed) continue;
      events.emit(type, body.handle);
      events.emit(type, body.handle, body.listeners ?? null);
    }
  }

  #wakeNear(collider: ColliderRecord, gap: number): void {
    const { space, unitsPerMeter } = this.#world;
    if (!collider.isSolid() || space.sleepers.tree.size === 0) return;
    const count = space.sleepers.near(collider.worldBounds(bounds).grow(gap));
    if (count === 0) return;
    // The order of waking reaches the solver, so it must not depend on the shape of the tree.
    for (const other of space.sleepers.found.slice(0, count).sort(byAge)) {
      if (other.body.id >= this.spareFrom || !mayMeet(collider, other)) continue;
      const disturbed =
        gap > 0 ? areWithin(collider, other, gap) : depthBetween(collider, other) > LEAST_INTRUSION * unitsPerMeter;
      if (disturbed) this.wake(other.body);
    }
  }
}
