import type { BodyDef, StateRegistry } from '@anyphys/core/driver';
import { SIM_DAMPING } from './layout.js';
import type { BodyIndices, World } from './world.js';

/** The core's coefficients are for a whole step. Box2D damps in each substep, whose number may change. */
export class Damping {
  readonly #world: World;
  readonly #indices: BodyIndices;
  readonly #state = { damped: new Map<number, BodyDef>(), dt: 1, substeps: 1 };

  constructor(state: StateRegistry, world: World, indices: BodyIndices) {
    state.register(this.#state);
    this.#world = world;
    this.#indices = indices;
  }

  update(def: BodyDef): void {
    if (def.linearDamping || def.angularDamping) this.#state.damped.set(def.id, def);
    else this.forget(def.id);
    this.#write(def);
  }

  forget(id: number): void {
    this.#state.damped.delete(id);
  }

  beforeStep(dt: number, substeps: number): void {
    const state = this.#state;
    if (dt === state.dt && substeps === state.substeps) return;
    state.dt = dt;
    state.substeps = substeps;
    for (const def of state.damped.values()) this.#write(def);
  }

  #write({ id, linearDamping, angularDamping }: BodyDef): void {
    const { dt, substeps } = this.#state;
    const { floats } = this.#world.instance;
    const field = this.#world.bodySim(this.#indices.byId[id]) + SIM_DAMPING;
    floats[field] = ((root(1 + linearDamping * dt, substeps) - 1) * substeps) / dt;
    floats[field + 1] = ((root(1 + angularDamping * dt, substeps) - 1) * substeps) / dt;
  }
}

/** Multiplies square roots by the binary digits of 1 / degree, since runtimes may round a power differently. */
function root(value: number, degree: number): number {
  let result = 1;
  for (let factor = value, rest = 1; rest > 0 && factor > 1 + 1e-12; rest *= 2, factor = Math.sqrt(factor)) {
    if (rest < degree) continue;
    rest -= degree;
    result *= factor;
  }
  return result;
}
