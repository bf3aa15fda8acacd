import { type DriverHost, ManifoldAverage, type StateRegistry } from '@anyphys/core/driver';
import type { Handles } from './handles.js';
import { RESULT, VISIT } from './imports.js';
import type { Instance } from './instance.js';
import type { Parts } from './parts.js';

export class Contacts {
  readonly #instance: Instance;
  readonly #colliders: Handles;
  readonly #parts: Parts;
  readonly #host: DriverHost;
  readonly #average = new ManifoldAverage();
  /** 'starting' lasts for one step, which reports every pair that touches instead of those that changed. */
  readonly #state = { reporting: 'off' as 'off' | 'starting' | 'on' };

  constructor(state: StateRegistry, instance: Instance, colliders: Handles, parts: Parts, host: DriverHost) {
    state.register(this.#state);
    this.#instance = instance;
    this.#colliders = colliders;
    this.#parts = parts;
    this.#host = host;
  }

  setReporting(on: boolean): void {
    if (!on) this.#state.reporting = 'off';
    else if (this.#state.reporting === 'off') this.#state.reporting = 'starting';
  }

  /** Tells the host what the last step found. */
  report(): void {
    const { api, events, imports } = this.#instance;
    if (this.#state.reporting === 'on') {
      imports.visit = this.#onEvent;
      api.raweventqueue_drainCollisionEvents(events, VISIT);
    } else if (this.#state.reporting === 'starting') {
      this.#beginAll();
      this.#state.reporting = 'on';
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
    for (let i = 0; i < count; i++) {
      api.rawcontactmanifold_solver_contact_point(manifold, bodies, i, RESULT);
      this.#average.add(imports.result, 0);
    }
    api.rawcontactmanifold_normal(manifold, RESULT);
    api.__wbg_rawcontactmanifold_free(manifold, false);
    return this.#average.finish(imports.result, 0);
  }
}
