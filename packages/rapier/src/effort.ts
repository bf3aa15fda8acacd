import type { EffortLevers } from '@anyphys/core/driver';
import type { Handles } from './handles.js';
import type { Instance } from './instance.js';

/** Rapier's own defaults. The frequency is that of a contact's spring, in Hz. */
const SUBSTEPS = 4;
const FREQUENCY = 30;
/** Any stiffer, and the stacks that have no extra substeps sway. */
const MAX_FREQUENCY = 120;
/**
 * With Rapier's usual single pass, boxes that meet face on fly apart spinning, and a ragdoll twitches instead of
 * sleeping. A second pass adds about 5% to a step.
 */
export const PASSES = 2;

/** Effort is split evenly between substeps and the passes in each. */
export function effortLevers({ api, bodies, parameters }: Instance, handles: Handles): EffortLevers {
  return {
    setBody(id, effort) {
      const extra = Math.sqrt(effort) - 1;
      api.rawrigidbodyset_rbSetAdditionalSolverIterations(bodies, handles.byId[id], Math.round(SUBSTEPS * extra));
      api.rawrigidbodyset_rbSetAdditionalPgsIterations(bodies, handles.byId[id], Math.round(PASSES * extra));
    },
    // A contact is a spring tuned to the masses that touch, so a load sinks in however many iterations it gets.
    setScene(effort) {
      const frequency = Math.min(FREQUENCY * Math.sqrt(effort), MAX_FREQUENCY);
      api.rawintegrationparameters_set_contact_natural_frequency(parameters, frequency);
    },
  };
}
