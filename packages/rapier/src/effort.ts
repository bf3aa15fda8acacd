import type { EffortLevers, StateRegistry } from '@anyphys/core/driver';
import type { Handles } from './handles.js';
import type { Instance } from './instance.js';

/**
 * With Rapier's usual single pass, boxes that meet face on fly apart spinning, and a ragdoll twitches instead of
 * sleeping. A second pass adds about 5% to a step.
 */
export const PASSES = 2;
/** Of a contact's spring, in Hz. The first is Rapier's default. Beyond the second, stacks with no extra effort sway. */
const FREQUENCY = 30;
const MAX_FREQUENCY = 120;

/** Effort goes into passes. Extra substeps would change how an island's springs, spins and bounces come out. */
export function effortLevers(state: StateRegistry, instance: Instance, { byId }: Handles): EffortLevers {
  const { api, bodies, parameters } = instance;
  /** By id: the passes that were added, and the handle of the body that got them. Joints add their own. */
  const given = state.register({ passes: [] as number[], handles: [] as number[] });
  return {
    setBody(id, effort) {
      const handle = byId[id];
      const before = given.handles[id] === handle ? given.passes[id] : 0;
      const passes = PASSES * (effort - 1);
      given.handles[id] = handle;
      given.passes[id] = passes;
      const others = api.rawrigidbodyset_rbAdditionalPgsIterations(bodies, handle) - before;
      api.rawrigidbodyset_rbSetAdditionalPgsIterations(bodies, handle, others + passes);
    },
    // A contact is a spring tuned to the masses that touch, so a load sinks in however many passes it gets.
    setScene(effort) {
      const frequency = Math.min(FREQUENCY * Math.sqrt(effort), MAX_FREQUENCY);
      api.rawintegrationparameters_set_contact_natural_frequency(parameters, frequency);
    },
  };
}
