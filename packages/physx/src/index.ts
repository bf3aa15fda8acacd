import type { PhysicsAPI } from '@anyphys/core';
import { checkOptions, defineBackend, type WasmSource } from '@anyphys/core/driver';
import { MAX_ANGULAR_SPEED, MAX_LINEAR_SPEED } from './bodies.js';
import { load } from './load.js';

/** What `createPhysx` takes. */
export interface PhysxOptions {
  /** Where `physx-js-webidl.wasm` is. By default it is found in its package, or wherever a bundler put it. */
  wasm?: WasmSource;
}

/** A PhysX backend with options of its own. Nothing loads until `preload` or `createScene`. */
export function createPhysx(options: PhysxOptions = {}): PhysicsAPI {
  checkOptions(options, { wasm: 'wasm' });
  return definePhysx(options);
}

function definePhysx({ wasm }: PhysxOptions): PhysicsAPI {
  return defineBackend({
    name: 'physx',
    engineVersion: '2.7.3',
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
      features: ['rotation', 'friction', 'restitution', 'sleeping', 'ccd', 'jointForces', 'exactRollback'],
      maxLinearSpeed: MAX_LINEAR_SPEED,
      maxAngularSpeed: MAX_ANGULAR_SPEED,
    },
    // PhysX's own cylinder sinks into large boxes, and CCD ignores it.
    geometries: ['box', 'sphere', 'capsule', 'hull', 'mesh', 'heightfield'],
    damping: 'explicit',
    load: () => load(wasm),
  });
}

/** NVIDIA PhysX 5, in 2D and 3D. */
export const physx: PhysicsAPI = /* @__PURE__ */ definePhysx({});
