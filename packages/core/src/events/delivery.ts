import type { BodyRecord } from '../bodies/record.js';
import type { World } from '../scene/world.js';
import { measureContact } from './contact-geometry.js';
import { Contact, Meeting } from './pair-events.js';
import { byColliderAge, type Pair, type PairTable } from './pair-table.js';
import type { BodyEvents, PairEvent } from './types.js';

type PairEventType = Exclude<keyof BodyEvents, 'sleep' | 'wake'>;

const EVENT_TYPES = {
  contacts: { enter: 'contactEnter', stay: 'contactStay', exit: 'contactExit' },
  triggers: { enter: 'triggerEnter', stay: 'triggerStay', exit: 'triggerExit' },
} as const;

/** When a collider turns into a sensor, its contact ends before its trigger begins. */
function inDeliveryOrder(a: Pair, b: Pair): number {
  return byColliderAge(a, b) || b.enteredAt - a.enteredAt || +(a.kind === 'triggers') - +(b.kind === 'triggers');
}

/** Turns what the pair tables know into one enter, some stays and one exit for each pair, in a repeatable order. */
export class Delivery {
  readonly #world: World;
  readonly #due: Pair[] = [];
  /** Parallel to `#due` once sorted. Listeners change the tables, so what each pair is owed is settled first. */
  readonly #parted: boolean[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  run(): void {
    const { contacts, triggers } = this.#world;
    const due = this.#due;
    contacts.resolveDoubts();
    triggers.update();
    this.#queueStays();
    this.#take(contacts.table);
    this.#take(triggers.table);
    if (due.length === 0) return;
    due.sort(inDeliveryOrder);
    for (let i = 0; i < due.length; i++) this.#parted[i] = !due[i].touching;
    for (let i = 0; i < due.length; i++) this.#deliver(due[i], this.#parted[i]);
    due.length = 0;
  }

  #queueStays(): void {
    const { bodies, contacts, triggers, events, motion } = this.#world;
    if (events.isHeard('triggerStay')) for (const pair of triggers.table.all) triggers.table.queue(pair);
    if (!events.isHeard('contactStay')) return;
    const { stepped } = motion.state;
    for (let i = 0; i < stepped.size; i++) {
      for (const collider of bodies.at(stepped.slots[i]).props.colliders) {
        if (!collider.contacts) continue;
        for (const pair of collider.contacts.values())
          if (this.#isHeard(pair, 'contactStay')) contacts.table.queue(pair);
      }
    }
  }

  #take(table: PairTable): void {
    const { contacts } = this.#world;
    for (const pair of table.queued) {
      pair.queued = false;
      if (!pair.touching) table.delete(pair);
      const isWanted = pair.kind === 'triggers' || contacts.isTracked(pair) || (!pair.touching && pair.enteredAt > 0);
      if (isWanted) this.#due.push(pair);
      else pair.enteredAt = 0;
    }
    table.queued.length = 0;
  }

  #deliver(pair: Pair, parted: boolean): void {
    const world = this.#world;
    const { older, newer, kind } = pair;
    const isContact = kind === 'contacts';
    const { stepCount } = world.state;
    const isGone = older.disposed || newer.disposed;
    if (pair.enteredAt === 0) {
      if (isGone) return;
      pair.enteredAt = stepCount;
      // A pair that began while nobody asked was never measured.
      if (isContact && !(pair.normal.length() > 0.5)) measureContact(pair);
      this.#emit(pair, 'enter', EVENT_TYPES[kind].enter);
      if (isContact && pair.approachSpeed >= (world.settings.hitThreshold ?? world.unitsPerMeter)) {
        this.#emit(pair, 'enter', 'hit');
      }
    } else if (!parted && !isGone && this.#isHeard(pair, EVENT_TYPES[kind].stay)) {
      if (isContact && !(this.#moved(older.body) || this.#moved(newer.body))) return;
      if (isContact) measureContact(pair);
      this.#emit(pair, 'stay', EVENT_TYPES[kind].stay);
    }
    if (!parted) return;
    pair.exitedAt = stepCount;
    if (!isContact) world.triggers.exited.push(pair);
    this.#emit(pair, 'exit', EVENT_TYPES[kind].exit);
  }

  #moved({ slot }: BodyRecord): boolean {
    return this.#world.motion.state.stepped.has(slot);
  }

  #isHeard({ older, newer }: Pair, type: PairEventType): boolean {
    return this.#world.events.scene.has(type) || !!older.body.listeners?.has(type) || !!newer.body.listeners?.has(type);
  }

  /** Once an event has begun, all its listeners get it, so each of them sees an exit only after an enter. */
  #emit(pair: Pair, stage: PairEvent['type'], type: PairEventType): void {
    const { events } = this.#world;
    const Event = pair.kind === 'contacts' ? Contact : Meeting;
    const { listeners: olderListeners } = pair.older.body;
    const { listeners: newerListeners } = pair.newer.body;
    if (events.scene.has(type)) events.emit(type, new Event(stage, pair, pair.swapped));
    if (olderListeners?.has(type)) events.emit(type, new Event(stage, pair, false), olderListeners);
    if (newerListeners?.has(type)) events.emit(type, new Event(stage, pair, true), newerListeners);
  }
}
