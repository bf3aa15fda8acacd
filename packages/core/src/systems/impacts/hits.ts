import type { Model } from '../../model/model.js';
import { NONE } from '../../model/props.js';
import type { System } from '../../model/system.js';
import type { Dispatcher } from '../../services/events/dispatcher.js';
import type { Contacts } from '../contacts/contacts.js';
import { hasListener, type Pair } from '../pairs/pair-table.js';
import { type ImpactSearch, SLACK } from './impact-search.js';

/** In m/s. Bodies at rest tremble by less. */
const SLOWEST = 0.05;
/** An engine may take this many more steps to finish an impact. */
const QUIET_STEPS = 2;
/** The cosine between two normals of one impact. */
const SAME_WAY = 0.8;

/** Finds the impacts that `hit` reports: as a pair begins to touch, and whenever a solve jolts one that does. */
export class Hits implements System {
  readonly #model: Model;
  readonly #events: Dispatcher;
  readonly #contacts: Contacts;
  readonly #search: ImpactSearch;
  #isOn = false;
  #pass = 0;

  constructor(model: Model, events: Dispatcher, contacts: Contacts, search: ImpactSearch) {
    this.#model = model;
    this.#events = events;
    this.#contacts = contacts;
    this.#search = search;
  }

  beforeSolve(dt: number): void {
    this.#isOn = this.#contacts.state.on && this.#events.hasListener('hit');
    if (this.#isOn) this.#search.record(dt);
  }

  afterSolve(): void {
    if (!this.#isOn) return;
    const { bodies, settings, unitsPerMeter } = this.#model;
    const { begun, table } = this.#contacts;
    const search = this.#search;
    const least = Math.max(settings.hitThreshold ?? unitsPerMeter, SLOWEST * unitsPerMeter);
    const pass = ++this.#pass;
    search.readback.readVelocities();
    for (const pair of begun) {
      if (pair.approachSpeed < least || !hasListener(this.#events.scene, pair, 'hit')) continue;
      search.load(pair.older, pair.newer);
      search.a.coast(0);
      search.b.coast(0);
      search.point.copy(pair.point);
      search.normal.copy(pair.normal);
      search.measure();
      search.approachSpeed = pair.approachSpeed;
      // An engine also begins a contact with what a body only passes, such as the edge of the next floor tile.
      if (search.speedLeft < 0.75 * pair.approachSpeed || search.find(least, pair.approachSpeed)) this.#add(pair);
    }
    const { slots, size } = this.#model.motion.state.stepped;
    for (let i = 0; i < size; i++) {
      const body = bodies.at(slots[i]);
      if (body.props.type !== 'dynamic') continue;
      const jolt = search.joltOf(body);
      if (jolt < least / 8) continue;
      for (const collider of body.colliders) {
        for (const pair of table.of(collider)?.values() ?? NONE) {
          if (pair.visit === pass || !hasListener(this.#events.scene, pair, 'hit')) continue;
          pair.visit = pass;
          search.load(pair.older, pair.newer);
          if (search.find(least, Math.max(least, jolt)) && search.approachSpeed - search.speedLeft > least / 8)
            this.#add(pair);
        }
      }
    }
  }

  /** Takes the impact that the search holds, unless it is the rest of the pair's last one. */
  #add(pair: Pair): void {
    const { state, unitsPerMeter, settings } = this.#model;
    const { a, b, point, normal, approachSpeed, speedLeft } = this.#search;
    const isNew = state.stepCount >= pair.quietUntil || normal.dot(pair.hitNormal) < SAME_WAY;
    // A contact begins across a gap, which takes a slow body several steps to close.
    const wait = speedLeft > approachSpeed / 2 ? (SLACK * unitsPerMeter) / (speedLeft * settings.timestep) : 0;
    pair.quietUntil = state.stepCount + 1 + QUIET_STEPS + Math.floor(wait);
    pair.hitNormal.copy(normal);
    if (!isNew) return;
    this.#contacts.addHit(pair, point, normal, approachSpeed, a.pose, b.pose);
  }
}
