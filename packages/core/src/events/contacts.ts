import { invalid } from '../base/checks/values.js';
import { Bounds } from '../base/math/bounds.js';
import { SlotSet } from '../base/state/slot-set.js';
import { ASLEEP } from '../bodies/motion-store.js';
import type { BodyRecord } from '../bodies/record.js';
import { areWithin } from '../colliders/measure.js';
import type { ColliderRecord } from '../colliders/record.js';
import { mayTouch } from '../layers/pair-rule.js';
import type { ColliderIndex } from '../queries/collider-index.js';
import type { World } from '../scene/world.js';
import { measureApproach, measureContact, readManifold } from './contact-geometry.js';
import { Contact } from './pair-events.js';
import { byColliderAge, type Pair, PairTable } from './pair-table.js';
import type { ContactEvent } from './types.js';

/** In metres: about the gap at which the engines begin a contact. */
const TOUCH_GAP = 0.02;
/** In metres: the widest gap at which an engine is believed that a pair still touches. */
const HELD_GAP = 0.06;

const bounds = new Bounds();

/**
 * Knows which solids touch. An engine's begin is believed. Its end is only a hint, since engines also end a contact
 * for sleep, for refiltering and for each triangle left behind; geometry then decides.
 */
export class Contacts {
  readonly state = {
    /** Whether anything asks for contacts. */
    on: false,
    sceneAsks: false,
    /** The bodies that asked, as of the last solve. */
    asking: new SlotSet(),
    /** The bodies whose asking or whose quiet neighbours may have changed. */
    toReview: new SlotSet(),
  };
  readonly table = new PairTable('contacts');
  readonly #world: World;
  readonly #doubted: Pair[] = [];
  /** Begun in this solve with no manifold. */
  readonly #unmeasured: Pair[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  isTracked({ older, newer }: Pick<Pair, 'older' | 'newer'>): boolean {
    const { sceneAsks, asking } = this.state;
    return sceneAsks || asking.has(older.body.slot) || asking.has(newer.body.slot);
  }

  review(body: BodyRecord): void {
    if (this.state.on || asks(body)) this.state.toReview.add(body.slot);
  }

  forget(slot: number): void {
    this.state.asking.delete(slot);
    this.state.toReview.delete(slot);
  }

  begin(a: ColliderRecord, b: ColliderRecord, manifold: ArrayLike<number> | undefined): void {
    if (!this.state.on) return;
    const known = this.table.find(a, b);
    const pair = known ?? this.table.create(a, b);
    pair.holds++;
    if (known) return;
    if (manifold && readManifold(pair, manifold, a !== pair.older)) measureApproach(pair);
    else this.#unmeasured.push(pair);
  }

  end(a: ColliderRecord, b: ColliderRecord): void {
    const pair = this.table.find(a, b);
    if (pair && pair.holds > 0 && --pair.holds === 0) this.#doubt(pair);
  }

  /** The collider moved or changed in a way that the engine may not notice. */
  doubt({ contacts }: ColliderRecord): void {
    if (contacts) for (const pair of contacts.values()) this.#doubt(pair);
  }

  /** The engine will send no ends for the collider's old parts. */
  lostParts(collider: ColliderRecord): void {
    if (!collider.contacts) return;
    for (const pair of collider.contacts.values()) pair.holds = 0;
    this.doubt(collider);
  }

  woke(body: BodyRecord): void {
    if (!this.state.on) return;
    for (const { contacts } of body.props.colliders) {
      if (contacts) for (const pair of contacts.values()) if (pair.holds === 0) this.#doubt(pair);
    }
  }

  beforeSolve(): void {
    const { state } = this;
    const { bodies, events, link, motion } = this.#world;
    const { toReview, asking } = state;
    if (state.sceneAsks !== events.scene.hearsContacts()) {
      state.sceneAsks = !state.sceneAsks;
      for (const body of bodies.all()) toReview.add(body.slot);
    }
    for (let i = 0; i < toReview.size; i++) asking.toggle(toReview.slots[i], asks(bodies.at(toReview.slots[i])));
    if (state.on !== (state.sceneAsks || asking.size > 0)) {
      state.on = !state.on;
      link.driver.reportContacts?.(state.on);
      for (const pair of this.table.all) this.lostParts(pair.older);
    }
    for (let i = 0; i < toReview.size; i++) this.#catchUp(bodies.at(toReview.slots[i]));
    toReview.clear();
    if (state.on) motion.pullVelocities();
  }

  afterSolve(): void {
    const { bodies, link, motion, space } = this.#world;
    if (this.state.on && !link.driver.reportContacts) {
      const { stepped } = motion.state;
      for (let i = 0; i < stepped.size; i++) this.#search(bodies.at(stepped.slots[i]), space.solids, true);
    }
    for (let pair = this.#unmeasured.pop(); pair; pair = this.#unmeasured.pop()) {
      if (!this.isTracked(pair)) continue;
      measureContact(pair);
      measureApproach(pair);
    }
  }

  /** Checks the doubted pairs against geometry. One that only geometry holds stays doubted while it can move. */
  resolveDoubts(): void {
    const { motion } = this.#world;
    const doubted = this.#doubted;
    let kept = 0;
    for (const pair of doubted) {
      const wanted = pair.enteredAt > 0 || pair.holds > 0 || this.isTracked(pair);
      if (!wanted || !this.#touches(pair)) this.table.part(pair);
      const canMove = motion.isActive(pair.older.body.slot) || motion.isActive(pair.newer.body.slot);
      pair.doubted = pair.touching && pair.holds === 0 && canMove;
      if (pair.doubted) doubted[kept++] = pair;
    }
    doubted.length = kept;
  }

  restored(): void {
    this.#doubted.length = 0;
    this.table.unpack();
    for (const pair of this.table.all) if (pair.doubted) this.#doubted.push(pair);
    // Listeners are not part of a snapshot, so some may have come or gone since.
    const { asking, toReview } = this.state;
    for (const body of this.#world.bodies.all()) if (asks(body) !== asking.has(body.slot)) toReview.add(body.slot);
  }

  of(body: BodyRecord): ContactEvent[] {
    if (!asks(body) && !this.#world.events.scene.hearsContacts()) {
      invalid('reportContacts', 'is false: set it, or add a contact listener, before calling getContacts');
    }
    const pairs = body.props.colliders.flatMap(({ contacts }) => [...(contacts?.values() ?? [])]);
    const current = pairs.filter((pair) => pair.touching && (!pair.doubted || this.#touches(pair)));
    return current.sort(byColliderAge).map((pair) => {
      measureContact(pair);
      return new Contact('stay', pair, pair.newer.body === body);
    });
  }

  #touches({ older, newer, holds }: Pair): boolean {
    return (
      mayTouch(older, newer) && areWithin(older, newer, (holds > 0 ? HELD_GAP : TOUCH_GAP) * this.#world.unitsPerMeter)
    );
  }

  #doubt(pair: Pair): void {
    if (!pair.doubted) this.#doubted.push(pair);
    pair.doubted = true;
  }

  /** Gives the body's known pairs their enter if it is now due, and finds those that a quiet engine will not report. */
  #catchUp(body: BodyRecord): void {
    const { motion, space } = this.#world;
    for (const { contacts } of body.props.colliders) {
      if (contacts) for (const pair of contacts.values()) this.table.queue(pair);
    }
    if (!this.state.on || motion.state.awake.has(body.slot)) return;
    this.#search(body, motion.has(body.slot, ASLEEP) ? space.solids : space.sleepers, false);
  }

  #search(body: BodyRecord, index: ColliderIndex, withAwake: boolean): void {
    const { motion, unitsPerMeter } = this.#world;
    const gap = TOUCH_GAP * unitsPerMeter;
    for (const collider of body.props.colliders) {
      const count = collider.isSolid() ? index.near(collider.worldBounds(bounds).grow(gap)) : 0;
      for (let i = 0; i < count; i++) {
        const other = index.found[i];
        if (this.table.find(collider, other) || (!withAwake && motion.state.awake.has(other.body.slot))) continue;
        if (!this.isTracked({ older: collider, newer: other })) continue;
        if (!mayTouch(collider, other) || !areWithin(collider, other, gap)) continue;
        const pair = this.table.create(collider, other);
        this.#doubt(pair);
        this.#unmeasured.push(pair);
      }
    }
  }
}

function asks({ props, listeners }: BodyRecord): boolean {
  return props.reportContacts || listeners?.hearsContacts() === true;
}
