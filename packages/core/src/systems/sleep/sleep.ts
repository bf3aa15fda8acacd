import { Bounds } from '../../base/math/bounds.js';
import { SlotSet } from '../../base/state/slot-set.js';
import { areWithin, depthBetween } from '../../model/measure.js';
import type { Model } from '../../model/model.js';
import { ASLEEP, REPORTED_ASLEEP } from '../../model/motion-store.js';
import { FILTER, POSE, PRESENCE, SHAPE, SLEEP, TELEPORT } from '../../model/observers.js';
import { shouldCollide } from '../../model/pair-rule.js';
import { byAge } from '../../model/record-table.js';
import type { BodyRecord, ColliderRecord, JointRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { BroadPhase } from '../../services/broad-phase/broad-phase.js';
import type { ColliderIndex } from '../../services/broad-phase/collider-index.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Dispatcher } from '../../services/events/dispatcher.js';
import type { Rest } from './rest.js';

/** In metres: wider than the gap at which any engine lets one body rest on another. */
const SUPPORT_GAP = 0.05;
/** In metres: a body placed flush against a sleeper does not wake it. */
const MIN_PENETRATION = 0.001;

const bounds = new Bounds();

/** Decides what wakes, since each engine misses some of the changes that leave a sleeper hanging in the air. */
export class Sleep implements System {
  /** The bodies that fell asleep or woke since events were last sent. */
  readonly state = { changed: new SlotSet() };
  /** Bodies with this id or a later one are not woken by what is placed beside them, as while a file loads. */
  keepAsleepFrom = Infinity;
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #sleepers: ColliderIndex;
  readonly #events: Dispatcher;
  readonly #rest: Rest;

  constructor(model: Model, engine: CurrentEngine, broadPhase: BroadPhase, events: Dispatcher, rest: Rest) {
    this.#rest = rest;
    this.#model = model;
    this.#engine = engine;
    this.#sleepers = broadPhase.sleepers;
    this.#events = events;
  }

  /** Also restarts the sleep timer of a body that is awake. */
  wake(body: BodyRecord): void {
    if (body.props.type !== 'dynamic') return;
    if (this.#model.motion.has(body.slot, ASLEEP)) this.#model.setAsleep(body.slot, false);
    this.#rest.added(body);
    this.#engine.link.setAwake(body, true);
  }

  wakeJoint({ bodyA, bodyB }: JointRecord): void {
    if (bodyA) this.wake(bodyA);
    this.wake(bodyB);
  }

  added({ slot, colliders }: BodyRecord): void {
    if (!this.#model.motion.has(slot, ASLEEP)) this.#wakeNear(colliders, 0);
  }

  /** Wakes whatever may be resting on the body or hanging from it. */
  willChange(body: BodyRecord, change: number, colliders: readonly ColliderRecord[]): void {
    if (change & (POSE | SHAPE | FILTER)) this.#wakeNear(colliders, SUPPORT_GAP);
    if (!(change & (TELEPORT | PRESENCE))) return;
    for (const joint of body.joints) this.wakeJoint(joint);
    this.wake(body);
  }

  /** Wakes whatever the body now overlaps, or may now collide with. */
  didChange(body: BodyRecord, change: number, colliders: readonly ColliderRecord[]): void {
    if (change & SLEEP) this.state.changed.add(body.slot);
    if (change & (POSE | SHAPE)) this.#wakeNear(colliders, 0);
    if (!(change & FILTER)) return;
    this.#wakeNear(colliders, SUPPORT_GAP);
    if (colliders.some(({ props }) => !props.sensor)) this.wake(body);
  }

  removed({ slot }: BodyRecord): void {
    this.state.changed.delete(slot);
  }

  /** Sends `sleep` and `wake`. A body that did both since the last time gets neither. */
  deliver(): void {
    const { bodies, motion } = this.#model;
    const events = this.#events;
    const { changed } = this.state;
    if (changed.size === 0) return;
    const due: [BodyRecord, 'sleep' | 'wake'][] = [];
    for (let i = 0; i < changed.size; i++) {
      const body = bodies.at(changed.slots[i]);
      const asleep = motion.has(body.slot, ASLEEP);
      if (asleep === motion.has(body.slot, REPORTED_ASLEEP)) continue;
      motion.set(body.slot, REPORTED_ASLEEP, asleep);
      const type = asleep ? 'sleep' : 'wake';
      if (events.scene.has(type) || body.listeners?.has(type)) due.push([body, type]);
    }
    changed.clear();
    for (const [body, type] of due.sort(([a], [b]) => byAge(a, b))) {
      if (body.disposed) continue;
      events.emit(type, body.handle);
      events.emit(type, body.handle, body.listeners ?? null);
    }
  }

  /** Wakes the sleepers within `meters` of the colliders or, with 0, those that they penetrate. */
  #wakeNear(colliders: readonly ColliderRecord[], meters: number): void {
    const { unitsPerMeter } = this.#model;
    const sleepers = this.#sleepers;
    const gap = meters * unitsPerMeter;
    for (const collider of colliders) {
      if (!collider.isSolid() || (gap === 0 && sleepers.tree.size === 0)) continue;
      collider.worldBounds(bounds).grow(gap);
      if (gap > 0) this.#rest.noteEdit(bounds);
      const count = sleepers.query(bounds);
      if (count === 0) continue;
      // The order of waking affects the solver, so it must not depend on the shape of the tree.
      for (const other of sleepers.found.slice(0, count).sort(byAge)) {
        if (other.body.id >= this.keepAsleepFrom || !shouldCollide(collider, other)) continue;
        const disturbed =
          gap > 0 ? areWithin(collider, other, gap) : depthBetween(collider, other) > MIN_PENETRATION * unitsPerMeter;
        if (disturbed) this.wake(other.body);
      }
    }
  }
}
