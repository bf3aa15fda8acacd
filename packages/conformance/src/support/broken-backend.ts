import type { Capabilities, PhysicsAPI } from '@anyphys/core';
import { defineBackend } from '@anyphys/core/driver';

/** A backend that declares `capabilities` and never loads. */
export function brokenBackend(capabilities: Capabilities): PhysicsAPI {
  const load = (): Promise<never> => Promise.reject(new Error('it has no engine'));
  return defineBackend({
    name: 'broken',
    engineVersion: '0.0.0',
    capabilities,
    geometries: [],
    damping: 'explicit',
    load,
  });
}
