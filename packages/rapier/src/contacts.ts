import type { ContactOutput } from '@anyphys/core/driver';
import { type Handles, slotOf } from './handles.js';
import { RESULT, VISIT } from './imports.js';
import type { Instance } from './instance.js';
import { MANIFOLD_SIZE } from './layout.js';
import type { Parts } from './parts.js';

/** Lists contacts after a step, from Rapier's queue of collision events and its narrow phase. */
export class Contacts {
  readonly #instance: Instance;
  readonly #colliders: Handles;
  readonly #parts: Parts;
  #output!: ContactOutput;

  constructor(instance: Instance, colliders: Handles, parts: Parts) {
    this.#instance = instance;
    this.#colliders = colliders;
    this.#parts = parts;
  }

  afterStep(output: ContactOutput): void {
    const { api, events, imports } = this.#instance;
    this.#output = output;
    if (output.reporting === 'on') {
      imports.visit = this.#onEvent;
      api.raweventqueue_drainCollisionEvents(events, VISIT);
    } else if (output.reporting === 'starting') {
      this.#beginAll();
    }
  }

  getImpulse(body: number, counts: (partA: number, partB: number) => boolean): number {
    const { api, imports, narrowPhase, bodies } = this.#instance;
    const { byId, idBySlot } = this.#colliders;
    let impulse = 0;
    for (let i = api.rawrigidbodyset_rbNumColliders(bodies, body) - 1; i >= 0; i--) {
      const handle = api.rawrigidbodyset_rbCollider(bodies, body, i);
      const a = idBySlot[slotOf(handle)];
      imports.visit = (other) => {
        const b = idBySlot[imports.slotOf(other)];
        if (counts(a, b)) impulse += this.#impulseOf(api.rawnarrowphase_contact_pair(narrowPhase, handle, byId[b]));
      };
      api.rawnarrowphase_contact_pairs_with(narrowPhase, handle, VISIT);
    }
    return impulse;
  }

  /** Frees the pair. */
  #impulseOf(pair: number): number {
    const { api, heap, layout } = this.#instance;
    const count = pair && api.rawcontactpair_numContactManifolds(pair);
    let impulse = 0;
    if (count > 0) {
      // Where the solver merged the manifolds, as on a mesh, only the merged ones have impulses. Rapier has no getter
      // for those, so one that it gave is pointed at each in turn.
      const manifold = api.rawcontactpair_contactManifold(pair, 0);
      const { words } = heap;
      const clusters = (words[(pair >>> 2) + 1] >>> 2) + layout.clusters;
      const first = words[clusters + 1] ? words[clusters] : words[(manifold >>> 2) + 1];
      for (let k = (words[clusters + 1] || count) - 1; k >= 0; k--) {
        words[(manifold >>> 2) + 1] = first + k * MANIFOLD_SIZE;
        for (let i = api.rawcontactmanifold_num_contacts(manifold) - 1; i >= 0; i--)
          impulse += api.rawcontactmanifold_contact_impulse(manifold, i);
      }
      api.__wbg_rawcontactmanifold_free(manifold, false);
    }
    if (pair) api.__wbg_rawcontactpair_free(pair, false);
    return impulse;
  }

  readonly #onEvent = (first: number, second: number, started: boolean): void => {
    const a = this.#partOf(first);
    const b = this.#partOf(second);
    if (a < 0 || b < 0) return;
    if (started) this.#begin(a, b, false);
    else this.#output.end(a, b);
  };

  #beginAll(): void {
    const { api, imports, narrowPhase, colliders } = this.#instance;
    this.#colliders.byId.forEach((handle, a) => {
      if (!api.rawcolliderset_contains(colliders, handle)) return;
      imports.visit = (other) => {
        const b = this.#partOf(other);
        if (a < b) this.#begin(a, b, true);
      };
      api.rawnarrowphase_contact_pairs_with(narrowPhase, handle, VISIT);
    });
  }

  /** -1 for a removed collider, whose pairs still stop in the next step. */
  #partOf(reference: number): number {
    const { api, imports, colliders } = this.#instance;
    const exists = api.rawcolliderset_contains(colliders, imports.handles[reference]);
    return exists ? this.#colliders.idBySlot[imports.slotOf(reference)] : -1;
  }

  #begin(a: number, b: number, onlyIfStarted: boolean): void {
    const { api, narrowPhase } = this.#instance;
    const { byId } = this.#colliders;
    // The search runs through all the pairs of the first collider, and a floor may have thousands.
    const first = this.#parts.isOnDynamicBody(a) ? a : b;
    const pair = api.rawnarrowphase_contact_pair(narrowPhase, byId[first], byId[first === a ? b : a]);
    if (!pair) {
      if (!onlyIfStarted) this.#output.begin(a, b);
      return;
    }
    if (!onlyIfStarted || this.#instance.hasStarted(pair)) {
      if (api.rawcontactpair_collider1(pair) === byId[a]) this.#output.begin(a, b);
      else this.#output.begin(b, a);
      // Of several manifolds, as on a mesh, the solver uses merged ones that cannot be read.
      if (api.rawcontactpair_numContactManifolds(pair) === 1) this.#readManifold(pair);
    }
    api.__wbg_rawcontactpair_free(pair, false);
  }

  #readManifold(pair: number): void {
    const { api, bodies, imports } = this.#instance;
    const { result } = imports;
    const manifold = api.rawcontactpair_contactManifold(pair, 0);
    const count = api.rawcontactmanifold_num_solver_contacts(manifold);
    for (let i = 0; i < count; i++) {
      api.rawcontactmanifold_solver_contact_point(manifold, bodies, i, RESULT);
      this.#output.addPoint(result[0], result[1], result[2]);
    }
    api.rawcontactmanifold_normal(manifold, RESULT);
    this.#output.setNormal(result[0], result[1], result[2]);
    api.__wbg_rawcontactmanifold_free(manifold, false);
  }
}
