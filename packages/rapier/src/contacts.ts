import type { DriverHost } from '@anyphys/core/driver';
import { RESULT, VISIT } from './imports.js';
import type { Instance } from './instance.js';
import type { Tables } from './tables.js';

export class Contacts {
  readonly #instance: Instance;
  readonly #tables: Tables;
  readonly #host: DriverHost;
  readonly #manifold = new Float64Array(6);

  constructor(instance: Instance, tables: Tables, host: DriverHost) {
    this.#instance = instance;
    this.#tables = tables;
    this.#host = host;
  }

  setReporting(on: boolean): void {
    if (!on) this.#tables.reporting = 'off';
    else if (this.#tables.reporting === 'off') this.#tables.reporting = 'starting';
  }

  /** Tells the host what the last step found. */
  report(): void {
    const { api, events, imports } = this.#instance;
    if (this.#tables.reporting === 'on') {
      imports.visit = this.#onEvent;
      api.raweventqueue_drainCollisionEvents(events, VISIT);
    } else if (this.#tables.reporting === 'starting') {
      this.#beginAll();
      this.#tables.reporting = 'on';
    }
  }

  readonly #onEvent = (first: number, second: number, started: boolean): void => {
    const a = this.#partOf(first);
    const b = this.#partOf(second);
    if (a < 0 || b < 0) return;
    if (started) this.#begin(a, b, false);
    else this.#host.endContact(a, b);
  };

  #beginAll(): void {
    const { api, imports, narrowPhase, colliders } = this.#instance;
    this.#tables.parts.byId.forEach((handle, a) => {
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
    return exists ? this.#tables.parts.idBySlot[imports.slotOf(reference)] : -1;
  }

  #begin(a: number, b: number, onlyIfStarted: boolean): void {
    const { api, narrowPhase } = this.#instance;
    const { byId } = this.#tables.parts;
    // The search runs through all the pairs of the first collider, and a floor may have thousands.
    const first = this.#tables.onDynamicBody[a] ? a : b;
    const pair = api.rawnarrowphase_contact_pair(narrowPhase, byId[first], byId[first === a ? b : a]);
    if (!pair) {
      if (!onlyIfStarted) this.#host.beginContact(a, b);
      return;
    }
    if (!onlyIfStarted || this.#instance.hasStarted(pair)) {
      const manifold = this.#readManifold(pair);
      if (api.rawcontactpair_collider1(pair) === byId[a]) this.#host.beginContact(a, b, manifold);
      else this.#host.beginContact(b, a, manifold);
    }
    api.__wbg_rawcontactpair_free(pair, false);
  }

  /** Undefined for a pair with several manifolds, as on a mesh: the solver uses merged ones that cannot be read. */
  #readManifold(pair: number): Float64Array | undefined {
    const { api, bodies, imports } = this.#instance;
    if (api.rawcontactpair_numContactManifolds(pair) !== 1) return undefined;
    const manifold = api.rawcontactpair_contactManifold(pair, 0);
    const count = api.rawcontactmanifold_num_solver_contacts(manifold);
    const out = this.#manifold.fill(0);
    for (let i = 0; i < count; i++) {
      api.rawcontactmanifold_solver_contact_point(manifold, bodies, i, RESULT);
      for (let axis = 0; axis < 3; axis++) out[axis] += imports.result[axis] / count;
    }
    api.rawcontactmanifold_normal(manifold, RESULT);
    for (let axis = 0; axis < 3; axis++) out[3 + axis] = imports.result[axis];
    api.__wbg_rawcontactmanifold_free(manifold, false);
    return count > 0 ? out : undefined;
  }
}
