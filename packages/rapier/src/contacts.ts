import type { ContactOutput } from '@anyphys/core/driver';
import type { Handles } from './handles.js';
import { RESULT, VISIT } from './imports.js';
import type { Instance } from './instance.js';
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
