import type { PhysicsAPI } from '@anyphys/core';
import { checkOptions, defineBackend, type WasmSource } from '@anyphys/core/driver';
import { MAX_ANGULAR_SPEED } from './bodies.js';
import { withBraces } from './braces.js';
import { load } from './load.js';

/** What `createRapier` takes. */
export interface RapierOptions {
  /**
   * Defaults to 'simd', or to 'plain' where SIMD is missing. 'deterministic' is as fast as 'plain', and is the build
   * that Rapier promises will give the same bits on every machine.
   */
  build?: 'simd' | 'plain' | 'deterministic';
  /** The `rapier_wasm3d_bg.wasm` of that build, to load instead of the copy inside its package's script. */
  wasm?: WasmSource;
}

/** A Rapier backend with options of its own. Nothing loads until `preload` or `createScene`. */
export function createRapier(options: RapierOptions = {}): PhysicsAPI {
  checkOptions(options, { build: ['simd', 'plain', 'deterministic'], wasm: 'wasm' });
  return defineRapier(options);
}

function defineRapier({ build, wasm }: RapierOptions): PhysicsAPI {
  return defineBackend({
    name: 'rapier',
    engineVersion: '0.21.0',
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
      features: ['rotation', 'friction', 'restitution', 'sleeping', 'ccd', 'exactRollback'],
      maxLinearSpeed: 400,
      maxAngularSpeed: MAX_ANGULAR_SPEED,
    },
    geometries: ['box', 'sphere', 'capsule', 'cylinder', 'hull', 'mesh', 'twoSidedMesh', 'heightfield'],
    split: withBraces,
    damping: 'implicit',
    load: () => load(build, wasm),
  });
}

/** Rapier on its fastest build. */
export const rapier: PhysicsAPI = /* @__PURE__ */ defineRapier({});
