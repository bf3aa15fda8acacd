import { type ContactOutput, type DriverHost, type DriverSettings, hasDefaultCombineRules } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { Instance } from './instance.js';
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

/**
 * Jolt's contact listener, which reports contacts, filters a compound's children and combines materials. Jolt calls
 * it for every contact in every step, so it is attached only while the scene needs one of those.
 */
export class Contacts {
  readonly #system: System;
  readonly #records: Records;
  readonly #parts: Parts;
  readonly #host: DriverHost;
  readonly #instance: Instance;
  /** Whether the scene's combine rules are not the ones built into Jolt. */
  readonly #combinesAll: boolean;
  readonly #listener: Jolt.ContactListener;
  /** The contacts listed in a 'starting' step. With `ccd`, Jolt may report that one persists twice in a step. */
  readonly #alreadyBegun = new Set<string>();
  #output!: ContactOutput;

  constructor(system: System, records: Records, parts: Parts, settings: DriverSettings, host: DriverHost) {
    const { instance } = system;
    this.#system = system;
    this.#records = records;
    this.#parts = parts;
    this.#host = host;
    this.#instance = instance;
    this.#combinesAll = !hasDefaultCombineRules(settings);
    this.#listener = instance.implement(new instance.jolt.ContactListenerJS(), {
      OnContactValidate: (a, b, _origin, hit) => this.#validate(this.#bodyAt(a), this.#bodyAt(b), hit >> 2),
      OnContactAdded: (a, b, manifold, out) =>
        this.#onContact(a, b, manifold >> 2, out >> 2, this.#output.reporting !== 'off'),
      OnContactPersisted: (a, b, manifold, out) => {
        const begins = this.#output.reporting === 'starting';
        if (begins || this.#combinesAll || records.withMixedMaterials > 0)
          this.#onContact(a, b, manifold >> 2, out >> 2, begins);
      },
      OnContactRemoved: (pair) => this.#output.reporting === 'on' && this.#end(pair >> 2),
    });
  }

  /** Returns whether the listener is attached. */
  beforeStep(output: ContactOutput): boolean {
    const { withMixedMaterials, withCallback, withSeveralParts } = this.#records;
    const needed =
      output.reporting !== 'off' ||
      this.#combinesAll ||
      withMixedMaterials > 0 ||
      (withCallback > 0 && withSeveralParts > 0);
    this.#output = output;
    if (this.#alreadyBegun.size > 0) this.#alreadyBegun.clear();
    this.#system.physics.SetContactListener(needed ? this.#listener : (0 as never));
    return needed;
  }

  #bodyAt(address: number): Body {
    return this.#records.slots[slotOf(this.#instance.words[(address >> 2) + BODY_ID])];
  }

  #validate(a: Body, b: Body, hit: number): number {
    const { jolt, words } = this.#instance;
    // The collision group's callback has already decided a pair of single parts.
    const isDecided = !(a.needsCallback || b.needsCallback) || a.parts.length + b.parts.length === 2;
    if (isDecided) return jolt.ValidateResult_AcceptAllContactsForThisBodyPair;
    return this.#host.shouldCollide(partOf(a, words[hit + HIT_SUB_SHAPES]), partOf(b, words[hit + HIT_SUB_SHAPES + 1]))
      ? jolt.ValidateResult_AcceptContact
      : jolt.ValidateResult_RejectContact;
  }

  #onContact(addressA: number, addressB: number, manifold: number, out: number, begins: boolean): void {
    const a = this.#bodyAt(addressA);
    const b = this.#bodyAt(addressB);
    const subShapeA = this.#instance.words[manifold + MANIFOLD_SUB_SHAPES];
    const subShapeB = this.#instance.words[manifold + MANIFOLD_SUB_SHAPES + 1];
    const partA = partOf(a, subShapeA);
    const partB = partOf(b, subShapeB);
    if (this.#combinesAll || a.hasMixedMaterials || b.hasMixedMaterials) this.#combine(partA, partB, out);
    if (!begins) return;
    if (this.#output.reporting === 'starting') {
      const key = `${partA} ${subShapeA} ${partB} ${subShapeB}`;
      if (this.#alreadyBegun.has(key)) return;
      this.#alreadyBegun.add(key);
    }
    this.#output.begin(partA, partB);
    this.#readManifold(manifold);
  }

  #combine(partA: number, partB: number, out: number): void {
    const { friction, restitution } = this.#host.combineMaterials(partA, partB);
    this.#instance.floats[out + CONTACT_FRICTION] = friction;
    this.#instance.floats[out + CONTACT_RESTITUTION] = restitution;
  }

  #readManifold(manifold: number): void {
    const { floats } = this.#instance;
    const origin = manifold + MANIFOLD_ORIGIN;
    const normal = manifold + MANIFOLD_NORMAL;
    const points = manifold + MANIFOLD_POINTS;
    this.#output.setNormal(floats[normal], floats[normal + 1], floats[normal + 2]);
    for (let at = points + 4 * this.#instance.words[points]; at > points; at -= 4) {
      this.#output.addPoint(
        floats[origin] + floats[at],
        floats[origin + 1] + floats[at + 1],
        floats[origin + 2] + floats[at + 2],
      );
    }
  }

  /** `pair` is a body id and a sub-shape id for each side, as they were in the step before. */
  #end(pair: number): void {
    const { words } = this.#instance;
    const { slots } = this.#records;
    const a = partOf(slots[slotOf(words[pair])], words[pair + 1]);
    const b = partOf(slots[slotOf(words[pair + 2])], words[pair + 3]);
    if (!this.#parts.wasRemoved(a) && !this.#parts.wasRemoved(b)) this.#output.end(a, b);
  }
}
