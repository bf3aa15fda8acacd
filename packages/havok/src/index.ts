import type { PhysicsAPI } from '@anyphys/core';
import { checkOptions, defineBackend, type WasmSource } from '@anyphys/core/driver';
import { load } from './load.js';
import { MAX_ANGULAR_SPEED, MAX_LINEAR_SPEED } from './world.js';

/** What `createHavok` takes. */
export interface HavokOptions {
  /** Where `HavokPhysics.wasm` is. By default it is found in its package, or wherever a bundler put it. */
  wasm?: WasmSource;
}

/** A Havok backend with options of its own. Nothing loads until `preload` or `createScene`. */
export function createHavok(options: HavokOptions = {}): PhysicsAPI {
  checkOptions(options, { wasm: 'wasm' });
  return defineHavok(options);
}

function defineHavok({ wasm }: HavokOptions): PhysicsAPI {
  return defineBackend({
    name: 'havok',
    engineVersion: '1.3.14',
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
    geometries: ['box', 'sphere', 'capsule', 'cylinder', 'hull', 'mesh', 'twoSidedMesh', 'heightfield'],
    damping: 'explicit',
    load: () => load(wasm),
  });
}

/** Havok, the engine of Babylon.js, in 2D and 3D. */
export const havok: PhysicsAPI = /* @__PURE__ */ defineHavok({});
