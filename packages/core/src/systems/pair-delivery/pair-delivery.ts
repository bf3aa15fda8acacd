import type { Model } from '../../model/model.js';
import { NONE } from '../../model/props.js';
import type { BodyEvents, PairEvent } from '../../model/public/handles.js';
import type { BodyRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { Dispatcher } from '../../services/events/dispatcher.js';
import type { Contacts } from '../contacts/contacts.js';
import { ColliderPairEvent, ContactPairEvent } from '../pairs/events.js';
import { byColliderAge, hasListener, type Pair, type PairTable, type Touch } from '../pairs/pair-table.js';
import type { Sensors } from '../sensors/sensors.js';

type PairEventType = Exclude<keyof BodyEvents, 'sleep' | 'wake'>;

const EVENT_TYPES = {
  contacts: { enter: 'contactEnter', stay: 'contactStay', exit: 'contactExit' },
  triggers: { enter: 'triggerEnter', stay: 'triggerStay', exit: 'triggerExit' },
} as const;

/** When a collider turns into a sensor, its contact ends before its trigger begins. */
function inDeliveryOrder(a: Pair, b: Pair): number {
  return byColliderAge(a, b) || b.enteredAt - a.enteredAt || +(a.kind === 'triggers') - +(b.kind === 'triggers');
}

/**
 * Sends the events of contact and trigger pairs: one enter, any number of stays, and one exit each. After a step it
 * takes the pairs that both tables queued, and sorts them by the age of their colliders, so that the order is the same
 * on every engine and in a replay.
 */
export class PairDelivery implements System {
  readonly #model: Model;
  readonly #events: Dispatcher;
  readonly #contacts: Contacts;
  readonly #sensors: Sensors;
  readonly #due: Pair[] = [];
  /** For each of `#due`, whether it exits. That is decided before any listener can change the pairs. */
  readonly #exits: boolean[] = [];

  constructor(model: Model, events: Dispatcher, contacts: Contacts, sensors: Sensors) {
    this.#model = model;
    this.#events = events;
    this.#contacts = contacts;
    this.#sensors = sensors;
  }

  deliver(): void {
    const due = this.#due;
    this.#contacts.endPairs();
    this.#sensors.update();
    const triggers = this.#sensors.table;
    if (this.#events.hasListener('triggerStay')) for (const pair of triggers.all) triggers.queue(pair);
    this.#takeQueued(this.#contacts.table);
    this.#takeQueued(this.#sensors.table);
    if (due.length === 0) return;
    due.sort(inDeliveryOrder);
    for (let i = 0; i < due.length; i++) this.#exits[i] = !due[i].touching;
    for (let i = 0; i < due.length; i++) this.#deliverPair(due[i], this.#exits[i]);
    due.length = 0;
  }

  #takeQueued(table: PairTable): void {
    const contacts = this.#contacts;
    for (const pair of table.queued) {
      pair.queued = pair.isFresh = false;
      if (!pair.touching) table.delete(pair);
      const isWanted = pair.kind === 'triggers' || contacts.isTracked(pair) || (!pair.touching && pair.enteredAt > 0);
      if (isWanted) this.#due.push(pair);
      else Object.assign(pair, { enteredAt: 0, hits: NONE });
    }
    table.queued.length = 0;
  }

  #deliverPair(pair: Pair, exits: boolean): void {
    const model = this.#model;
    const { older, newer, kind, hits } = pair;
    pair.hits = NONE;
    const isContact = kind === 'contacts';
    const { stepCount } = model.state;
    const isGone = older.disposed || newer.disposed;
    if (pair.enteredAt === 0) {
      if (isGone) return;
      pair.enteredAt = stepCount;
      this.#emit(pair, 'enter', EVENT_TYPES[kind].enter);
    } else if (!exits && !isGone && hasListener(this.#events.scene, pair, EVENT_TYPES[kind].stay)) {
      if (isContact && !(this.#moved(older.body) || this.#moved(newer.body))) return;
      this.#emit(pair, 'stay', EVENT_TYPES[kind].stay);
    }
    for (const hit of isGone ? NONE : hits) this.#emit(pair, 'enter', 'hit', hit);
    if (!exits) return;
    pair.exitedAt = stepCount;
    if (!isContact) this.#sensors.objects.exited.push(pair);
    this.#emit(pair, 'exit', EVENT_TYPES[kind].exit);
  }

  #moved({ slot }: BodyRecord): boolean {
    return this.#model.motion.state.stepped.has(slot);
  }

  /** Once an event has begun, all its listeners get it, so each of them sees an exit only after an enter. */
  #emit(pair: Pair, stage: PairEvent['type'], type: PairEventType, touch?: Touch): void {
    const events = this.#events;
    const Event = pair.kind === 'contacts' ? ContactPairEvent : ColliderPairEvent;
    const { listeners: olderListeners } = pair.older.body;
    const { listeners: newerListeners } = pair.newer.body;
    if (events.scene.has(type)) events.emit(type, new Event(stage, pair, pair.swapped, touch));
    if (olderListeners?.has(type)) events.emit(type, new Event(stage, pair, false, touch), olderListeners);
    if (newerListeners?.has(type)) events.emit(type, new Event(stage, pair, true, touch), newerListeners);
  }
}
