import { axesOf, type EffortLevers, type JointDef, type StateRegistry } from '@anyphys/core/driver';
import type { Handles } from './handles.js';
import type { Instance } from './instance.js';

/** Rapier's default. */
export const SUBSTEPS = 4;
/**
 * With Rapier's usual single pass, boxes that meet face on fly apart spinning, and a ragdoll twitches instead of
 * sleeping. A second pass adds about 5% to a step.
 */
export const PASSES = 2;
/** Of a contact's spring, in Hz. The first is Rapier's default. Beyond the second, stacks with no extra effort sway. */
const FREQUENCY = 30;
const MAX_FREQUENCY = 120;

/**
 * Effort goes into passes, which leave bounces and spin as they were. But passes alone make a taut chain unstable, so
 * jointed bodies split theirs between passes and substeps.
 */
export class Effort implements EffortLevers {
  readonly state = {
    /** By id: the passes that were added, and the handle of the body that got them. Motors add their own. */
    passes: [] as number[],
    handles: [] as number[],
    /** The most substeps that were added for a spring or a servo, as of the last `setScene` and since. */
    onSprings: 0,
    onSpringsSince: 0,
  };
  readonly #instance: Instance;
  readonly #handles: Handles;

  constructor(state: StateRegistry, instance: Instance, handles: Handles) {
    state.register(this.state);
    this.#instance = instance;
    this.#handles = handles;
  }

  setBody(id: number, effort: number, substeps = 0): void {
    const { api, bodies } = this.#instance;
    const { passes, handles } = this.state;
    const handle = this.#handles.byId[id];
    const others =
      api.rawrigidbodyset_rbAdditionalPgsIterations(bodies, handle) - (handles[id] === handle ? passes[id] : 0);
    handles[id] = handle;
    passes[id] = Math.round(PASSES * (effort - 1));
    api.rawrigidbodyset_rbSetAdditionalPgsIterations(bodies, handle, others + passes[id]);
    api.rawrigidbodyset_rbSetAdditionalSolverIterations(bodies, handle, substeps);
  }

  setJoint(joint: JointDef, effort: number, id: number): void {
    const share = Math.sqrt(effort);
    const substeps = Math.round(SUBSTEPS * (share - 1));
    this.setBody(id, share, substeps);
    if (joint.type === 'spring' || axesOf(joint).some(({ motor }) => motor?.mode === 'position')) {
      this.state.onSpringsSince = Math.max(this.state.onSpringsSince, substeps);
    }
  }

  /** A contact is a spring tuned to the masses that touch, so a load sinks in however many passes it gets. */
  setScene(effort: number): void {
    const { state } = this;
    const { api, parameters } = this.#instance;
    const frequency = Math.min(FREQUENCY * Math.sqrt(effort), MAX_FREQUENCY);
    api.rawintegrationparameters_set_contact_natural_frequency(parameters, frequency);
    state.onSprings = state.onSpringsSince;
    state.onSpringsSince = 0;
  }
}
