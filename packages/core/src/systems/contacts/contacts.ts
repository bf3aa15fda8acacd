import { invalid } from '../../base/checks/values.js';
import { Bounds } from '../../base/math/bounds.js';
import type { Transform } from '../../base/math/transform.js';
import type { Vector } from '../../base/math/vector.js';
import { SlotSet } from '../../base/state/slot-set.js';
import { areWithin, depthBetween } from '../../model/measure.js';
import type { Model } from '../../model/model.js';
import { ASLEEP } from '../../model/motion-store.js';
import { AFFECTS_PAIRS, CONTACT_REPORTING, ENGINE_PARTS, SHAPE, SLEEP } from '../../model/observers.js';
import { mayContact, passFilters, shouldContact } from '../../model/pair-rule.js';
import { NONE } from '../../model/props.js';
import type { ContactEvent } from '../../model/public/handles.js';
import { byAge } from '../../model/record-table.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { BroadPhase } from '../../services/broad-phase/broad-phase.js';
import type { ColliderIndex } from '../../services/broad-phase/collider-index.js';
import { type ContactBuffer, POINT_COUNT, RECORD_SIZE } from '../../services/engine/contact-buffer.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Dispatcher } from '../../services/events/dispatcher.js';
import { ContactPairEvent } from '../pairs/events.js';
import { byColliderAge, hasListener, type Pair, PairTable, Touch } from '../pairs/pair-table.js';
import { locate, measureApproach, measureContact, readManifold } from './contact-geometry.js';

/** In metres: about the gap at which the engines begin a contact. */
const TOUCH_GAP = 0.02;
/** In metres: the widest gap at which a contact that the engine still reports is kept. */
const KEEP_GAP = 0.06;

const bounds = new Bounds();

/**
 * Knows which solid colliders touch.
 *
 * While anything listens for contacts, the driver lists the parts that begin and end touching, and each pair of
 * colliders counts the begins that have not ended. A begin is trusted. An end is not, because engines also end a
 * contact when a body sleeps, when it is refiltered, and for each triangle that it leaves. So a pair whose count
 * drops to 0, or whose collider was edited, is only marked dirty. At the end of the step, the distance between the
 * two colliders decides whether it has ended. Pairs that an engine never reports, such as two sleepers when a listener
 * is added, are found through the broad phase.
 */
export class Contacts implements System {
  readonly state = {
    /** Whether anything wants contacts. */
    on: false,
    sceneListens: false,
    /** The bodies that wanted their contacts, as of the last solve. */
    reporting: new SlotSet(),
    /** The bodies to look at before the next solve: their colliders changed, or they are new. */
    dirtyBodies: new SlotSet(),
    /** Two ids for each pair that geometry ended ahead of the engine, which will not begin it again if it is back in time. */
    doubted: [] as number[],
  };
  declare readonly table: PairTable;
  /** The pairs that began in the last solve. */
  readonly begun: Pair[] = [];
  /** Says which further pairs touch: those of characters, which no engine sees. */
  alsoTouch: ((a: ColliderRecord, b: ColliderRecord) => boolean) | undefined;
  /** A pair as it is now, until the next call. Set by the system that finds impulses. */
  measure!: (pair: Pair) => Touch;
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #broadPhase: BroadPhase;
  readonly #events: Dispatcher;
  readonly #dirtyPairs: Pair[] = [];
  /** Both colliders of each doubted pair that was back together for the last solve, so that the engine kept it. */
  readonly #near: ColliderRecord[] = [];
  /** The bodies whose listeners may have changed. A late joiner adds its own again, and that must count for nothing. */
  readonly #rewired = new SlotSet();
  /** The pairs that began in this solve with no point or normal from the engine. */
  readonly #unmeasured: Pair[] = [];

  constructor(model: Model, engine: CurrentEngine, broadPhase: BroadPhase, events: Dispatcher) {
    this.#model = model;
    this.#engine = engine;
    this.#broadPhase = broadPhase;
    this.#events = events;
    this.table = model.states.register('contact pairs', new PairTable('contacts', model.colliders));
    engine.contacts = this;
  }

  /** Whether anything wants this pair's events. */
  isTracked({ older, newer }: Pick<Pair, 'older' | 'newer'>): boolean {
    const { sceneListens, reporting } = this.state;
    return sceneListens || reporting.has(older.body.slot) || reporting.has(newer.body.slot);
  }

  /** The body's current contacts. */
  of(body: BodyRecord): ContactEvent[] {
    if (!wantsContacts(body) && !this.#events.scene.hasContactListener()) {
      invalid('reportContacts', 'is false: set it, or add a contact listener first');
    }
    const current = this.table.ofBody(body).filter((pair) => pair.touching && (!pair.dirty || this.#touches(pair)));
    return current
      .sort(byColliderAge)
      .map((pair) => new ContactPairEvent('stay', pair, pair.newer.body === body, this.measure(pair)));
  }

  added(body: BodyRecord): void {
    if (this.state.on || wantsContacts(body)) this.state.dirtyBodies.add(body.slot);
  }

  didChange(body: BodyRecord, change: number, colliders: readonly ColliderRecord[]): void {
    if (change & SHAPE) this.added(body);
    if (change & CONTACT_REPORTING) this.#rewired.add(body.slot);
    if (this.table.all.size === 0) return;
    const woke = change & SLEEP && this.state.on && !this.#model.motion.has(body.slot, ASLEEP);
    const isEdit = change & (AFFECTS_PAIRS | ENGINE_PARTS);
    if (!isEdit && !woke) return;
    for (const collider of colliders) {
      for (const pair of this.table.of(collider)?.values() ?? NONE) {
        // The engine will send no ends for parts that it has dropped.
        if (change & ENGINE_PARTS) pair.begins = 0;
        if (isEdit) pair.isAllowed = false;
        if (collider.disposed) this.table.separate(pair);
        else if (isEdit || pair.begins === 0) this.markDirty(pair);
      }
      if (collider.disposed) this.table.release(collider);
    }
  }

  removed({ slot }: BodyRecord): void {
    this.state.reporting.delete(slot);
    this.state.dirtyBodies.delete(slot);
    this.#rewired.delete(slot);
  }

  /** Counts the begins and ends that the engine listed in a solve. */
  read({ values, last }: ContactBuffer): void {
    const { parts } = this.#engine.link;
    for (let at = 0; at <= last; at += RECORD_SIZE) {
      const a = parts.colliderOf(values[at]);
      const b = parts.colliderOf(values[at + 1]);
      if (!a || !b) continue;
      const known = this.table.find(a, b);
      if (values[at + POINT_COUNT] < 0) {
        if (known?.begins && --known.begins === 0) this.markDirty(known);
      } else if (known) {
        known.begins++;
      } else {
        const pair = this.table.create(a, b);
        pair.begins = 1;
        pair.isAllowed = true;
        this.begun.push(pair);
        if (!readManifold(pair, values, at, a !== pair.older)) this.#unmeasured.push(pair);
        else {
          measureApproach(pair);
          if (this.isTracked(pair)) locate(pair, pair);
        }
      }
    }
  }

  /** Has geometry decide when a pair ends, since the engine has dropped some of its parts. */
  forget(a: ColliderRecord, b: ColliderRecord | undefined): void {
    const pair = b && this.table.find(a, b);
    if (!pair) return;
    pair.begins = 0;
    this.markDirty(pair);
  }

  /** Notes an impact that the engine did not see. `normal` points from `a` to `b`. */
  meet(a: ColliderRecord, b: ColliderRecord, point: Vector, normal: Vector, approachSpeed: number): void {
    if (!this.isTracked({ older: a, newer: b }) || this.table.find(a, b)) return;
    const pair = this.table.create(a, b);
    pair.point.copy(point);
    pair.normal.copy(normal).scale(a === pair.older ? 1 : -1);
    pair.approachSpeed = approachSpeed;
    locate(pair, pair);
    this.markDirty(pair);
    this.begun.push(pair);
  }

  /** Its impulse is -1 until the solve's corrections are in. The poses default to where the pair's colliders are now. */
  addHit(pair: Pair, point: Vector, normal: Vector, speed: number, older?: Transform, newer?: Transform): Touch {
    const hit = new Touch();
    hit.point.copy(point);
    hit.normal.copy(normal);
    hit.approachSpeed = speed;
    hit.impulse = -1;
    locate(pair, hit, older, newer);
    pair.hits = [...pair.hits, hit];
    this.table.queue(pair);
    return hit;
  }

  beforeSolve(): void {
    const { state } = this;
    const { bodies, colliders, motion, unitsPerMeter } = this.#model;
    const { dirtyBodies, doubted, reporting } = state;
    this.begun.length = this.#near.length = 0;
    if (state.sceneListens !== this.#events.scene.hasContactListener()) {
      state.sceneListens = !state.sceneListens;
      for (const body of bodies.all()) dirtyBodies.add(body.slot);
    }
    for (let i = 0; i < this.#rewired.size; i++) {
      const body = bodies.at(this.#rewired.slots[i]);
      if (wantsContacts(body) !== reporting.has(body.slot)) dirtyBodies.add(body.slot);
    }
    this.#rewired.clear();
    dirtyBodies.sort();
    const { slots, size } = dirtyBodies;
    for (let i = 0; i < size; i++) reporting.toggle(slots[i], wantsContacts(bodies.at(slots[i])));
    if (state.on !== (state.sceneListens || reporting.size > 0)) {
      state.on = !state.on;
      for (const pair of this.table.all) {
        pair.begins = 0;
        this.markDirty(pair);
      }
    }
    for (let i = 0; i < size; i++) this.#refresh(bodies.at(slots[i]));
    dirtyBodies.clear();
    if (!state.on) return;
    for (let i = 0; i < doubted.length; i += 2) {
      const older = colliders.find(doubted[i]);
      const newer = colliders.find(doubted[i + 1]);
      if (older && newer && this.#canMove(older, newer) && areWithin(older, newer, KEEP_GAP * unitsPerMeter))
        this.#near.push(older, newer);
    }
    this.#findMissed(this.#engine.link.parts.state.skipping, 'skipped', 2 * TOUCH_GAP);
    // Approach speeds come from the velocities before the solve. Those that the last solve listed are known already.
    if (!this.#engine.link.state.reported) motion.pullVelocities();
  }

  afterSolve(): void {
    const { bodies, motion } = this.#model;
    if (this.state.on && !this.#engine.link.driver.reportsContacts) {
      const { stepped } = motion.state;
      for (let i = 0; i < stepped.size; i++)
        this.#findPairs(bodies.at(stepped.slots[i]), this.#broadPhase.solids, true);
    }
    for (let pair = this.#unmeasured.pop(); pair; pair = this.#unmeasured.pop()) {
      measureContact(pair);
      measureApproach(pair);
    }
  }

  /** Queues the pairs that are due a stay event. */
  queueStays(): void {
    const { bodies, motion } = this.#model;
    const { slots, size } = motion.state.stepped;
    const { table } = this;
    if (!this.#events.hasListener('contactStay')) return;
    for (let i = 0; i < size; i++) {
      for (const collider of bodies.at(slots[i]).colliders) {
        for (const pair of table.of(collider)?.values() ?? NONE)
          if (hasListener(this.#events.scene, pair, 'contactStay')) table.queue(pair);
      }
    }
  }

  /** Ends the dirty pairs that no longer touch. One that the engine does not report stays dirty while it can move. */
  endPairs(): void {
    const { colliders } = this.#model;
    const { doubted } = this.state;
    const near = this.#near;
    const dirty = this.#dirtyPairs;
    let kept = 0;
    if (this.state.on) this.#findMissed(this.#engine.link.parts.state.riding, 'lanes', 0);
    while (doubted.length) this.#beginMissed(colliders.find(doubted.pop() as number), doubted.pop() as number, 0);
    for (let i = 0; i < near.length; i += 2) {
      if (!this.table.find(near[i], near[i + 1])?.begins) doubted.push(near[i].id, near[i + 1].id);
    }
    // No snapshot holds it, and the next step may have no solve.
    near.length = 0;
    for (const pair of dirty) {
      const wanted = pair.enteredAt > 0 || pair.begins > 0 || this.#isKept(pair.older, pair.newer);
      if (!wanted || !this.#touches(pair)) this.table.separate(pair);
      if (!pair.touching && pair.begins) doubted.push(pair.older.id, pair.newer.id);
      pair.dirty = pair.touching && pair.begins === 0 && this.#canMove(pair.older, pair.newer);
      if (pair.dirty) dirty[kept++] = pair;
    }
    dirty.length = kept;
  }

  afterRestore(): void {
    this.#dirtyPairs.length = 0;
    for (const pair of this.table.all) if (pair.dirty) this.#dirtyPairs.push(pair);
    // Listeners are not part of a snapshot, so some may have been added or removed since.
    this.#rewired.clear();
    for (const body of this.#model.bodies.all()) this.#rewired.add(body.slot);
  }

  /** Impulses need the pairs that nothing listens to as well, which an engine that lists contacts gives anyway. */
  #isKept(older: ColliderRecord, newer: ColliderRecord): boolean {
    return this.isTracked({ older, newer }) || (this.state.on && !this.#engine.link.driver.reportsContacts);
  }

  #canMove(a: ColliderRecord, b: ColliderRecord): boolean {
    const { motion } = this.#model;
    return motion.isActive(a.body.slot) || motion.isActive(b.body.slot);
  }

  #touches(pair: Pair): boolean {
    const { older, newer, begins } = pair;
    pair.isAllowed ||= mayContact(older, newer);
    const gap = (begins > 0 ? KEEP_GAP : TOUCH_GAP) * this.#model.unitsPerMeter;
    return (
      (pair.isAllowed && passFilters(this.#model, older, newer) && areWithin(older, newer, gap)) ||
      !!this.alsoTouch?.(older, newer)
    );
  }

  /** Has geometry decide, at the end of the step, whether the pair still touches. */
  markDirty(pair: Pair): void {
    if (!pair.dirty) this.#dirtyPairs.push(pair);
    pair.dirty = true;
  }

  /**
   * Queues the body's known pairs, since a new listener needs their enter events. Then finds its pairs in which no body
   * is awake, which an engine does not report.
   */
  #refresh(body: BodyRecord): void {
    const { motion } = this.#model;
    const { solids, sleepers } = this.#broadPhase;
    for (const collider of body.colliders) {
      for (const pair of this.table.of(collider)?.values() ?? NONE) this.table.queue(pair);
    }
    if (!this.state.on || motion.state.awake.has(body.slot)) return;
    this.#findPairs(body, motion.has(body.slot, ASLEEP) ? solids : sleepers, false);
  }

  /** Finds new pairs from geometry. */
  #findPairs(body: BodyRecord, index: ColliderIndex, withAwake: boolean): void {
    const { motion, unitsPerMeter } = this.#model;
    const gap = TOUCH_GAP * unitsPerMeter;
    for (const collider of body.colliders) {
      const count = collider.isSolid() ? index.query(collider.worldBounds(bounds).grow(gap)) : 0;
      let met: ColliderRecord[] | undefined;
      for (let i = 0; i < count; i++) {
        const other = index.found[i];
        if (this.table.find(collider, other) || (!withAwake && motion.state.awake.has(other.body.slot))) continue;
        if (!this.#isKept(collider, other)) continue;
        if (shouldContact(this.#model, collider, other) && areWithin(collider, other, gap)) {
          met ??= [];
          met.push(other);
        }
      }
      // Impulses add up in the order of the pairs, so that must not depend on the shape of a tree.
      for (const other of met?.sort(byAge) ?? NONE) {
        const pair = this.table.create(collider, other);
        this.markDirty(pair);
        this.#unmeasured.push(pair);
        this.begun.push(pair);
      }
    }
  }

  /**
   * Begins the overlaps that the engine will not: of a body that was put deep inside both sides of a seam, and of one
   * whose pair geometry ended while the engine kept a contact with a conveyor.
   */
  #findMissed({ slots, size }: SlotSet, list: 'skipped' | 'lanes', depth: number): void {
    const { linked } = this.#engine.link.parts.objects;
    for (let i = 0; i < size; i++) {
      const ids = linked[slots[i]]?.[list] ?? NONE;
      for (let at = list === 'lanes' ? 0 : 1; at < ids.length; at += list === 'lanes' ? 2 : 3) {
        this.#beginMissed(this.#model.colliders.at(slots[i]), ids[at], depth);
      }
    }
  }

  /** If the two overlap by `depth` metres or, with 0, touch. */
  #beginMissed(older: ColliderRecord | undefined, otherId: number, depth: number): void {
    const { colliders, unitsPerMeter } = this.#model;
    const newer = colliders.find(otherId);
    if (!older || !newer || this.table.find(older, newer) || !this.isTracked({ older, newer })) return;
    if (!shouldContact(this.#model, older, newer) || !areWithin(older, newer, TOUCH_GAP * unitsPerMeter)) return;
    if (depth && depthBetween(older, newer) <= depth * unitsPerMeter) return;
    const pair = this.table.create(older, newer);
    this.markDirty(pair);
    measureContact(pair);
  }
}

function wantsContacts({ props, listeners }: BodyRecord): boolean {
  return props.reportContacts || listeners?.hasContactListener() === true;
}
