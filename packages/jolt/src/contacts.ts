import { type DriverHost, type DriverSettings, ManifoldAverage, type StateRegistry } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import {
  BODY_ID,
  CONTACT_FRICTION,
  CONTACT_RESTITUTION,
  HIT_SUB_SHAPES,
  MANIFOLD_NORMAL,
  MANIFOLD_ORIGIN,
  MANIFOLD_POINTS,
  MANIFOLD_SUB_SHAPES,
} from './layout.js';
import type { Parts } from './parts.js';
import { type Body, partOf, type Records, slotOf } from './records.js';
import type { System } from './system.js';

const average = new ManifoldAverage();

/**
 * Jolt's contact listener, which reports contacts, filters a compound's children and combines materials. Jolt calls
 * it for every contact in every step, so it is attached only while the scene needs one of those.
 */
export class Contacts {
  readonly #system: System;
  readonly #records: Records;
  readonly #parts: Parts;
  readonly #host: DriverHost;
  readonly #words: Uint32Array;
  readonly #floats: Float32Array;
  /** Whether the scene's combine rules are not the ones built into Jolt. */
  readonly #ownRules: boolean;
  readonly #listener: Jolt.ContactListener;
  /** The contacts begun in the step that starts reporting. Jolt may persist one twice when a body has ccd. */
  readonly #caughtUp = new Set<string>();
  /** 'starting' lasts for one step, in which contacts that already exist are reported as new. */
  readonly #state = { reporting: 'off' as 'off' | 'starting' | 'on' };

  constructor(
    registry: StateRegistry,
    system: System,
    records: Records,
    parts: Parts,
    settings: DriverSettings,
    host: DriverHost,
  ) {
    const state = registry.register(this.#state);
    const { instance } = system;
    this.#system = system;
    this.#records = records;
    this.#parts = parts;
    this.#host = host;
    this.#words = instance.words;
    this.#floats = instance.floats;
    this.#ownRules = settings.frictionCombine !== 'geometric' || settings.restitutionCombine !== 'max';
    this.#listener = instance.implement(new instance.jolt.ContactListenerJS(), {
      OnContactValidate: (a, b, _origin, hit) => this.#validate(this.#bodyAt(a), this.#bodyAt(b), hit >> 2),
      OnContactAdded: (a, b, manifold, out) => this.#touch(a, b, manifold >> 2, out >> 2, state.reporting !== 'off'),
      OnContactPersisted: (a, b, manifold, out) => {
        const begins = state.reporting === 'starting';
        if (begins || this.#ownRules || records.mixed > 0) this.#touch(a, b, manifold >> 2, out >> 2, begins);
      },
      OnContactRemoved: (pair) => state.reporting === 'on' && this.#end(pair >> 2),
    });
  }

  report(on: boolean): void {
    if (!on) this.#state.reporting = 'off';
    else if (this.#state.reporting === 'off') this.#state.reporting = 'starting';
  }

  /** Returns whether the listener is attached. */
  beforeStep(): boolean {
    const { reporting } = this.#state;
    const { mixed, asking, compound } = this.#records;
    const needed = reporting !== 'off' || this.#ownRules || mixed > 0 || (asking > 0 && compound > 0);
    this.#system.physics.SetContactListener(needed ? this.#listener : (0 as never));
    return needed;
  }

  afterStep(): void {
    const state = this.#state;
    if (state.reporting !== 'starting') return;
    state.reporting = 'on';
    this.#caughtUp.clear();
  }

  #bodyAt(address: number): Body {
    return this.#records.slots[slotOf(this.#words[(address >> 2) + BODY_ID])];
  }

  #validate(a: Body, b: Body, hit: number): number {
    const { jolt, words } = this.#system.instance;
    const settled = !(a.asks || b.asks) || a.parts.length + b.parts.length === 2;
    if (settled) return jolt.ValidateResult_AcceptAllContactsForThisBodyPair;
    return this.#host.shouldCollide(partOf(a, words[hit + HIT_SUB_SHAPES]), partOf(b, words[hit + HIT_SUB_SHAPES + 1]))
      ? jolt.ValidateResult_AcceptContact
      : jolt.ValidateResult_RejectContact;
  }

  #touch(addressA: number, addressB: number, manifold: number, out: number, begins: boolean): void {
    const a = this.#bodyAt(addressA);
    const b = this.#bodyAt(addressB);
    const subShapeA = this.#words[manifold + MANIFOLD_SUB_SHAPES];
    const subShapeB = this.#words[manifold + MANIFOLD_SUB_SHAPES + 1];
    const partA = partOf(a, subShapeA);
    const partB = partOf(b, subShapeB);
    if (this.#ownRules || a.mixed || b.mixed) this.#combine(partA, partB, out);
    if (!begins) return;
    if (this.#state.reporting === 'starting') {
      const key = `${partA} ${subShapeA} ${partB} ${subShapeB}`;
      if (this.#caughtUp.has(key)) return;
      this.#caughtUp.add(key);
    }
    this.#host.beginContact(partA, partB, this.#summarize(manifold));
  }

  #combine(partA: number, partB: number, out: number): void {
    const { friction, restitution } = this.#host.combineMaterials(partA, partB);
    this.#floats[out + CONTACT_FRICTION] = friction;
    this.#floats[out + CONTACT_RESTITUTION] = restitution;
  }

  /** The middle of a manifold's points, and its normal. */
  #summarize(manifold: number): Float64Array | undefined {
    const floats = this.#floats;
    const points = manifold + MANIFOLD_POINTS;
    for (let i = 1; i <= this.#words[points]; i++) average.add(floats, points + 4 * i);
    const result = average.finish(floats, manifold + MANIFOLD_NORMAL);
    for (let axis = 0; result && axis < 3; axis++) result[axis] += floats[manifold + MANIFOLD_ORIGIN + axis];
    return result;
  }

  /** `pair` is a body id and a sub-shape id for each side, as they were in the step before. */
  #end(pair: number): void {
    const words = this.#words;
    const { slots } = this.#records;
    const a = partOf(slots[slotOf(words[pair])], words[pair + 1]);
    const b = partOf(slots[slotOf(words[pair + 2])], words[pair + 3]);
    if (!this.#parts.wasRemoved(a) && !this.#parts.wasRemoved(b)) this.#host.endContact(a, b);
  }
}
