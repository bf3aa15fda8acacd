import type { PhysicsAPI, PhysicsSettings } from '@anyphys/core';
import type { SolverSettings } from './types.js';

/** The backend, making its scenes with `settings` in place of their own, if given. `onUse` hears what each one got. */
export function withSettings(
  backend: PhysicsAPI,
  settings: SolverSettings | undefined,
  onUse?: (used: SolverSettings) => unknown,
): PhysicsAPI {
  const { name, engineVersion, capabilities, build } = backend;
  return {
    name,
    engineVersion,
    capabilities,
    build,
    preload: () => backend.preload(),
    shutdown: () => backend.shutdown(),
    createScene(own: PhysicsSettings = {}) {
      const { substeps = 1, solver } = settings ?? own;
      onUse?.({ substeps, ...(solver && { solver }) });
      return backend.createScene({ ...own, substeps, solver });
    },
  };
}
