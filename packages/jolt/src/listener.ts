import { type DriverHost, type DriverSettings, hasDefaultCombineRules } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import { BODY_ID, CONTACT_FRICTION, CONTACT_RESTITUTION, HIT_SUB_SHAPES, MANIFOLD_SUB_SHAPES } from './layout.js';
import { type Body, partOf, type Records, slotOf } from './records.js';
import type { System } from './system.js';

/**
 * Jolt's contact listener, which filters a compound's children and combines materials. Jolt calls it for every contact
 * in every step, so it is attached only while the scene needs one of those.
 */
export class Listener {
  /** Whether the scene's combine rules are not the ones built into Jolt. */
  readonly combinesAll: boolean;
  readonly #system: System;
  readonly #records: Records;
  readonly #listener: Jolt.ContactListener;
  /** Its methods are empty functions of the engine's own, which a worker can call. */
  readonly #quiet: Jolt.ContactListener;

  constructor(system: System, records: Records, settings: DriverSettings, host: DriverHost) {
    const { instance } = system;
    const { jolt, build } = instance;
    const bodyAt = (address: number): Body => records.slots[slotOf(instance.words[(address >> 2) + BODY_ID])];
    const combine = (addressA: number, addressB: number, manifold: number, out: number): void => {
      if (!this.combinesAll && records.withMixedMaterials === 0) return;
      const a = bodyAt(addressA);
      const b = bodyAt(addressB);
      if (!(this.combinesAll || a.hasMixedMaterials || b.hasMixedMaterials)) return;
      const { words, floats } = instance;
      const at = (manifold >> 2) + MANIFOLD_SUB_SHAPES;
      const { friction, restitution } = host.combineMaterials(partOf(a, words[at]), partOf(b, words[at + 1]));
      floats[(out >> 2) + CONTACT_FRICTION] = friction;
      floats[(out >> 2) + CONTACT_RESTITUTION] = restitution;
    };
    this.combinesAll = !hasDefaultCombineRules(settings);
    this.#system = system;
    this.#records = records;
    this.#listener = instance.implement(new jolt.ContactListenerJS(), {
      OnContactValidate(addressA, addressB, _origin, hit) {
        const a = bodyAt(addressA);
        const b = bodyAt(addressB);
        const at = (hit >> 2) + HIT_SUB_SHAPES;
        // The collision group's callback has already decided a pair of single parts.
        const isDecided = !(a.needsCallback || b.needsCallback) || a.parts.length + b.parts.length === 2;
        if (isDecided) return jolt.ValidateResult_AcceptAllContactsForThisBodyPair;
        return host.shouldCollide(partOf(a, instance.words[at]), partOf(b, instance.words[at + 1]))
          ? jolt.ValidateResult_AcceptContact
          : jolt.ValidateResult_RejectContact;
      },
      OnContactAdded: combine,
      OnContactPersisted: combine,
      OnContactRemoved() {},
    });
    // An object is the address of its table of methods, which here follows it. The first two are never called.
    const quiet = jolt._webidl_malloc(28);
    instance.words.set([quiet + 4, 0, 0, ...build.quietMethods], quiet >> 2);
    this.#quiet = quiet as never;
  }

  /** Without any listener, Jolt leaves the contacts that a sweep finds out of its cache. */
  attach(mayCallBack: boolean, reportsContacts: boolean): void {
    const { withMixedMaterials, withCallback, withSeveralParts, withCcd } = this.#records;
    const isNeeded = this.combinesAll || withMixedMaterials > 0 || (withCallback > 0 && withSeveralParts > 0);
    const otherwise = reportsContacts && withCcd > 0 ? this.#quiet : (0 as never);
    this.#system.physics.SetContactListener(mayCallBack && isNeeded ? this.#listener : otherwise);
  }
}
