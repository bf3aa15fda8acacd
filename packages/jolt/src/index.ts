import { type PhysicsAPI, PhysicsError } from '@anyphys/core';
import { checkOptions, defineBackend } from '@anyphys/core/driver';
import { LOADER_WORKERS } from './layout.js';
import { MAX_ANGULAR_SPEED, MAX_LINEAR_SPEED } from './limits.js';
import { load } from './load.js';
import type { JoltOptions } from './options.js';

export type { JoltOptions };

/** Makes a Jolt backend. Nothing is loaded until its first use. */
export function createJolt(options: JoltOptions = {}): PhysicsAPI {
  checkOptions(options, { build: ['simd', 'plain'], wasm: 'wasm', threads: 'count' });
  const { build, threads = 0 } = options;
  if (threads > (build === 'plain' ? 0 : LOADER_WORKERS)) {
    const range = build === 'plain' ? '0 for the plain build' : `at most ${LOADER_WORKERS}`;
    throw new PhysicsError('invalid-argument', `threads must be ${range}, but is ${threads}.`);
  }
  const rollback = threads ? [] : (['exactRollback'] as const);
  const chosen = { ...options };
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
      joints: ['fixed', 'hinge', 'slider', 'ball', 'distance', 'spring', 'target', 'sixDof'],
      features: ['rotation', 'friction', 'restitution', 'sleeping', 'ccd', 'jointForces', ...rollback],
      maxLinearSpeed: MAX_LINEAR_SPEED,
      maxAngularSpeed: MAX_ANGULAR_SPEED,
    },
    geometries: ['box', 'sphere', 'capsule', 'cylinder', 'hull', 'mesh', 'heightfield'],
    damping: 'explicit',
    load: () => load(chosen),
  });
}

/** Jolt's fastest build that runs here, on one thread. */
export const jolt: PhysicsAPI = /* @__PURE__ */ createJolt();
