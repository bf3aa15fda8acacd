import { Vector } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import { restitutionOf } from '../../model/materials.js';
import type { Model } from '../../model/model.js';
import { ASLEEP, LINEAR, STRIDE } from '../../model/motion-store.js';
import { SLEEP } from '../../model/observers.js';
import { NONE } from '../../model/props.js';
import type { BodyRecord } from '../../model/records.js';
import { divideByInertia, knownVelocityAt, leverArm } from '../../model/spin.js';
import type { System } from '../../model/system.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { PoseReadback } from '../../services/engine/pose-readback.js';
import { measureContact } from '../contacts/contact-geometry.js';
import type { Contacts } from '../contacts/contacts.js';
import type { Forces } from '../forces/forces.js';
import { type Pair, Touch } from '../pairs/pair-table.js';
import { Balance } from './balance.js';

const velocity = new Vector();
const lever = new Vector();
const touch = new Touch();

/**
 * Finds how hard pairs pressed on each other.
 *
 * Engines miss the impulse of a swept impact, double that of a bounce, and never see those that the core adds. So it
 * comes from momentum wherever that settles it, and from the engine only where it does not, as in a pile.
 */
export class Impulses implements System {
  readonly state = {
    /** Three for each awake body: its velocity with what its force will add, and then what else the solve added. */
    changes: new Float64Array(0),
    /** The length of the last solve, and how many made up its step. */
    dt: 0,
    solves: 1,
  };
  readonly #model: Model;
  readonly #contacts: Contacts;
  readonly #forces: Forces;
  readonly #readback: PoseReadback;
  readonly #balance: Balance;

  constructor(model: Model, engine: CurrentEngine, contacts: Contacts, forces: Forces, readback: PoseReadback) {
    this.#model = model;
    this.#contacts = contacts;
    this.#forces = forces;
    this.#readback = readback;
    this.#balance = new Balance(engine, contacts.table, (body, out) => this.#getPush(body, out));
    contacts.measure = (pair) => this.#measure(pair);
  }

  /** A sleeper's pairs keep the load that they last had. */
  didChange(body: BodyRecord, change: number): void {
    if (!(change & SLEEP && this.#contacts.state.on)) return;
    // One that a solve wakes was still when it began.
    this.state.changes.fill(0, 3 * body.slot, 3 * body.slot + 3);
    if (!this.#model.motion.has(body.slot, ASLEEP)) return;
    const { stepCount } = this.#model.state;
    for (const pair of this.#contacts.table.ofBody(body)) {
      if (pair.weighedAt >= stepCount || !this.#contacts.isTracked(pair)) continue;
      // What it had may be that of its landing.
      pair.impulse = 0;
      pair.impulse = this.#measure(pair).impulse;
      pair.weighedAt = stepCount;
    }
  }

  beforeSolve(dt: number): void {
    if (!this.#contacts.state.on) return;
    const { bodies, settings, splits } = this.#model;
    const { state } = this;
    const { pushed } = this.#forces.state;
    const changes = withRoom(state.changes, 3 * bodies.state.slots.end);
    state.changes = changes;
    state.dt = dt;
    state.solves = settings.substeps * splits;
    this.#subtractFromVelocities(0);
    for (let i = 0; i < pushed.size; i++) {
      const body = bodies.at(pushed.slots[i]);
      const force = this.#forces.getDue(body.slot, lever);
      velocity
        .load(changes, 3 * body.slot)
        .addScaled(force, dt / body.mass.mass)
        .store(changes, 3 * body.slot);
    }
  }

  afterSolve(): void {
    const contacts = this.#contacts;
    if (!contacts.state.on) return;
    this.#readback.readVelocities();
    this.#subtractFromVelocities(1);
    contacts.queueStays();
    for (const pair of contacts.table.queued) if (pair.touching && contacts.isTracked(pair)) this.#add(pair);
  }

  /** Runs over every awake body twice in a solve, so it reads nothing but these two arrays. */
  #subtractFromVelocities(factor: 0 | 1): void {
    const { values, awake } = this.#model.motion.state;
    const { slots, size } = awake;
    const { changes } = this.state;
    const stride = STRIDE;
    const linear = LINEAR;
    for (let i = 0; i < size; i++) {
      const at = slots[i] * 3;
      const from = slots[i] * stride + linear;
      changes[at] = values[from] - (factor ? changes[at] : 0);
      changes[at + 1] = values[from + 1] - (factor ? changes[at + 1] : 0);
      changes[at + 2] = values[from + 2] - (factor ? changes[at + 2] : 0);
    }
  }

  /** Adds the last solve's impulse to the step's, and gives it to the hits of that solve. */
  #add(pair: Pair): void {
    const step = this.#model.state.stepCount + 1;
    if (pair.weighedAt !== step) pair.impulse = 0;
    pair.weighedAt = step;
    if (pair.getFirstNormal().isZero() || !pair.isFresh) measureContact(pair);
    pair.impulse += this.#balance.solve(pair, pair.normal, pair.isFresh || pair.hits !== NONE);
    for (const hit of pair.hits) {
      if (hit.impulse < 0) hit.impulse = this.#balance.solve(pair, hit.normal, true) + restOfBlow(pair, hit);
    }
  }

  /** Where no event needed its impulse, takes the step to have been like its last solve. It leaves the pair as it is. */
  #measure(pair: Pair): Touch {
    const { state, motion } = this.#model;
    const moved = motion.state.stepped.has(pair.older.body.slot) || motion.state.stepped.has(pair.newer.body.slot);
    const isKnown = pair.weighedAt >= state.stepCount || (pair.impulse > 0 && !moved);
    measureContact(pair, touch);
    touch.approachSpeed = pair.approachSpeed;
    touch.impulse = isKnown ? pair.impulse : this.#balance.solve(pair, touch.normal, false) * this.state.solves;
    return touch;
  }

  /** The impulse that contacts and joints gave a dynamic body in the last solve. */
  #getPush({ slot, props, mass }: BodyRecord, out: Vector): Vector {
    const { motion, state } = this.#model;
    const { changes, dt } = this.state;
    out.load(state.gravity, 0).scale(-props.gravityScale * dt);
    if (motion.state.awake.has(slot) && motion.state.stepped.has(slot)) {
      const damped = 1 - 1 / (1 + props.linearDamping * dt);
      out.addScaled(velocity.load(changes, 3 * slot), 1 - damped);
      out.addScaled(velocity.load(motion.state.values, slot * STRIDE + LINEAR), damped);
    }
    return out.scale(mass.mass);
  }
}

/** What an impact has yet to give, when a solve only brought the two together. */
function restOfBlow({ older, newer }: Pair, { point, normal, approachSpeed }: Touch): number {
  const parting = restitutionOf(older, newer) * approachSpeed;
  let closing = 0;
  let inverseMass = 0;
  for (const { body } of [older, newer]) {
    closing += (body === older.body ? 1 : -1) * knownVelocityAt(body, point, velocity).dot(normal);
    if (body.props.type !== 'dynamic') continue;
    leverArm(body, lever.copy(point)).cross(normal);
    inverseMass += 1 / body.mass.mass + divideByInertia(body, velocity.copy(lever)).dot(lever);
  }
  return inverseMass > 0 && closing > -parting / 2 ? (closing + parting) / inverseMass : 0;
}
