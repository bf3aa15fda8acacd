import type { EffortLevers, StateRegistry } from '@anyphys/core/driver';
import type { Handles } from './handles.js';
import type { Instance } from './instance.js';

/** For each unit of effort beyond the first. */
const SUBSTEPS = 2;
/** Of a contact's spring, in Hz. The first is Rapier's default. Beyond the second, stacks with no extra effort sway. */
const FREQUENCY = 30;
const MAX_FREQUENCY = 120;
/**
 * With Rapier's usual single pass, boxes that meet face on fly apart spinning, and a ragdoll twitches instead of
 * sleeping. A second pass adds about 5% to a step.
 */
export const PASSES = 2;

export class Effort implements EffortLevers {
  readonly state = { mostExtraSubsteps: 0 };
  readonly #instance: Instance;
  readonly #handles: Handles;

  constructor(state: StateRegistry, instance: Instance, handles: Handles) {
    state.register(this.state);
    this.#instance = instance;
    this.#handles = handles;
  }

  setBody(id: number, effort: number): void {
    const { api, bodies } = this.#instance;
    api.rawrigidbodyset_rbSetAdditionalSolverIterations(bodies, this.#handles.byId[id], SUBSTEPS * (effort - 1));
  }

  /** A contact is a spring tuned to the masses that touch, so a load sinks in however many substeps it gets. */
  setScene(effort: number): void {
    const { api, parameters } = this.#instance;
    const frequency = Math.min(FREQUENCY * Math.sqrt(effort), MAX_FREQUENCY);
    api.rawintegrationparameters_set_contact_natural_frequency(parameters, frequency);
    this.state.mostExtraSubsteps = SUBSTEPS * (effort - 1);
  }
}
