import { combine, type DriverHost, type DriverSettings, Vector } from '@anyphys/core/driver';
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
import type { System } from './system.js';
import { type Body, partOf, slotOf, type Tables } from './tables.js';

const point = new Vector();
const term = new Vector();
const pointAndNormal = new Float64Array(6);

/**
 * Jolt's contact listener, which reports contacts, filters a compound's children and combines materials. Jolt calls
 * it for every contact in every step, so it is attached only while the scene needs one of those.
 */
export class Contacts {
  readonly #system: System;
  readonly #tables: Tables;
  readonly #host: DriverHost;
  readonly #settings: DriverSettings;
  readonly #words: Uint32Array;
  readonly #floats: Float32Array;
  /** Whether the scene's combine rules are not the ones built into Jolt. */
  readonly #ownRules: boolean;
  readonly #listener: Jolt.ContactListener;
  /** The contacts begun in the step that starts reporting. Jolt may persist one twice when a body has ccd. */
  readonly #caughtUp = new Set<string>();

  constructor(system: System, tables: Tables, settings: DriverSettings, host: DriverHost) {
    const { instance } = system;
    this.#system = system;
    this.#tables = tables;
    this.#host = host;
    this.#settings = settings;
    this.#words = instance.words;
    this.#floats = instance.floats;
    this.#ownRules = settings.frictionCombine !== 'geometric' || settings.restitutionCombine !== 'max';
    this.#listener = instance.implement(new instance.jolt.ContactListenerJS(), {
      OnContactValidate: (a, b, _origin, hit) => this.#validate(this.#bodyAt(a), this.#bodyAt(b), hit >> 2),
      OnContactAdded: (a, b, manifold, out) => this.#touch(a, b, manifold >> 2, out >> 2, tables.reporting !== 'off'),
      OnContactPersisted: (a, b, manifold, out) => {
        const begins = tables.reporting === 'starting';
        if (begins || this.#ownRules || tables.mixed > 0) this.#touch(a, b, manifold >> 2, out >> 2, begins);
      },
      OnContactRemoved: (pair) => tables.reporting === 'on' && this.#end(pair >> 2),
    });
  }

  report(on: boolean): void {
    if (!on) this.#tables.reporting = 'off';
    else if (this.#tables.reporting === 'off') this.#tables.reporting = 'starting';
  }

  /** Returns whether the listener is attached. */
  beforeStep(): boolean {
    const { reporting, mixed, asking, compound } = this.#tables;
    const needed = reporting !== 'off' || this.#ownRules || mixed > 0 || (asking > 0 && compound > 0);
    this.#system.physics.SetContactListener(needed ? this.#listener : (0 as never));
    return needed;
  }

  afterStep(): void {
    const tables = this.#tables;
    if (tables.removedParts.size > 0) tables.removedParts.clear();
    if (tables.reporting !== 'starting') return;
    tables.reporting = 'on';
    this.#caughtUp.clear();
  }

  #bodyAt(address: number): Body {
    return this.#tables.slots[slotOf(this.#words[(address >> 2) + BODY_ID])];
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
    if (this.#tables.reporting === 'starting') {
      const key = `${partA} ${subShapeA} ${partB} ${subShapeB}`;
      if (this.#caughtUp.has(key)) return;
      this.#caughtUp.add(key);
    }
    this.#host.beginContact(partA, partB, this.#summarize(manifold));
  }

  #combine(partA: number, partB: number, out: number): void {
    const a = this.#tables.parts[partA];
    const b = this.#tables.parts[partB];
    const { frictionCombine, restitutionCombine } = this.#settings;
    this.#floats[out + CONTACT_FRICTION] = combine(frictionCombine, a.friction, b.friction);
    this.#floats[out + CONTACT_RESTITUTION] = combine(restitutionCombine, a.restitution, b.restitution);
  }

  /** The middle of a manifold's points, and its normal. */
  #summarize(manifold: number): Float64Array {
    const floats = this.#floats;
    const count = this.#words[manifold + MANIFOLD_POINTS];
    point.load(floats, manifold + MANIFOLD_ORIGIN);
    for (let i = 1; i <= count; i++) point.addScaled(term.load(floats, manifold + MANIFOLD_POINTS + 4 * i), 1 / count);
    point.store(pointAndNormal, 0);
    term.load(floats, manifold + MANIFOLD_NORMAL).store(pointAndNormal, 3);
    return pointAndNormal;
  }

  /** `pair` is a body id and a sub-shape id for each side, as they were in the step before. */
  #end(pair: number): void {
    const words = this.#words;
    const { slots, removedParts } = this.#tables;
    const a = partOf(slots[slotOf(words[pair])], words[pair + 1]);
    const b = partOf(slots[slotOf(words[pair + 2])], words[pair + 3]);
    if (!removedParts.has(a) && !removedParts.has(b)) this.#host.endContact(a, b);
  }
}
