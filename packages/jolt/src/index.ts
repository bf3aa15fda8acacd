import { type PhysicsAPI, PhysicsError } from '@anyphys/core';
import { checkOptions, defineBackend, type Engine } from '@anyphys/core/driver';
import { Exclusions } from './exclusions.js';
import { LOADER_WORKERS } from './layout.js';
import { MAX_ANGULAR_SPEED, MAX_LINEAR_SPEED } from './limits.js';
import { load, loadFastest } from './load.js';
import type { JoltOptions } from './options.js';
import { Workers } from './workers.js';

export type { JoltOptions };

/** Makes a Jolt backend. Nothing is loaded until its first use. */
export function createJolt(options: JoltOptions = {}): PhysicsAPI {
  checkOptions(options, { build: ['simd', 'plain'], wasm: 'wasm', threads: 'count' });
  const { build, threads = 0 } = options;
  if (threads > (build === 'plain' ? 0 : LOADER_WORKERS)) {
    const range = build === 'plain' ? '0 for the plain build' : `at most ${LOADER_WORKERS}`;
    throw new PhysicsError('invalid-argument', `threads must be ${range}, but is ${threads}.`);
  }
  const chosen = { ...options };
  const threading = threads ? { start: (loader: URL) => new Workers(loader, threads), Exclusions } : undefined;
  return defineJolt(() => load(chosen, threading), threads > 0);
}

function defineJolt(loadEngine: () => Promise<Engine>, hasThreads: boolean): PhysicsAPI {
  const rollback = hasThreads ? [] : (['exactRollback'] as const);
  return defineBackend({
    name: 'jolt',
    engineVersion: '1.1.2',
    capabilities: {
      dimensions: [2, 3],
      shapes: [
        'box',
        'sphere',
        'capsule',
        'cylinder',
        'convexMesh',
        'triangleMesh',
        'heightfield',
        'chain',
        'compound',
      ],
      joints: ['fixed', 'hinge', 'slider', 'ball', 'distance', 'spring', 'target', 'sixDof', 'wheel'],
      features: ['rotation', 'friction', 'restitution', 'sleeping', 'ccd', 'jointForces', ...rollback],
      maxLinearSpeed: MAX_LINEAR_SPEED,
      maxAngularSpeed: MAX_ANGULAR_SPEED,
    },
    geometries: ['box', 'sphere', 'capsule', 'cylinder', 'hull', 'mesh', 'heightfield'],
    damping: 'explicit',
    load: loadEngine,
  });
}

/** Jolt's fastest build that runs here, on one thread. */
export const jolt: PhysicsAPI = /* @__PURE__ */ defineJolt(loadFastest, false);
