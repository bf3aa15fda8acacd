import type { PhysicsAPI } from '@anyphys/core';
import { checkOptions, defineBackend } from '@anyphys/core/driver';
import { ArcadeDriver, MAX_SPEED } from './driver.js';

export { type ArcadeBody, type ArcadeBox, type ArcadeHit, integrate, resolveAabb } from './standalone.js';

/** An arcade backend of its own, whose `shutdown` leaves other scenes alone. It has no options. */
export function createArcade(options: Record<string, never> = {}): PhysicsAPI {
  checkOptions(options, {});
  return defineArcade();
}

function defineArcade(): PhysicsAPI {
  return defineBackend({
    name: 'arcade',
    engineVersion: '0.1.0',
    capabilities: {
      dimensions: [2],
      shapes: ['box', 'compound'],
      joints: [],
      features: ['exactRollback'],
      maxLinearSpeed: MAX_SPEED,
      maxAngularSpeed: Infinity,
    },
    geometries: ['box'],
    sweeps: true,
    damping: 'implicit',
    load: async () => ({
      build: { name: 'plain', files: [] },
      createDriver: (settings, host) => new ArcadeDriver(settings, host),
    }),
  });
}

/** Axis-aligned boxes in plain JavaScript. */
export const arcade: PhysicsAPI = /* @__PURE__ */ defineArcade();
