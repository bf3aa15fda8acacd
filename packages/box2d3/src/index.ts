import type { PhysicsAPI } from '@anyphys/core';
import { checkOptions, defineBackend, type WasmSource } from '@anyphys/core/driver';
import { load } from './load.js';
import { MAX_SPEED } from './world.js';

/** What `createBox2d3` takes. */
export interface Box2d3Options {
  /** Both builds give the same results. Default: 'simd' where it can load, else 'plain'. */
  build?: 'simd' | 'plain';
  /** Where this package's `simd.wasm` or `plain.wasm` is, for a set-up that loses the file. */
  wasm?: WasmSource;
}

/** A Box2D v3 backend with its own options. It loads nothing until it is used. */
export function createBox2d3(options: Box2d3Options = {}): PhysicsAPI {
  checkOptions(options, { build: ['simd', 'plain'], wasm: 'wasm' });
  return defineBox2d3(options);
}

function defineBox2d3({ build, wasm }: Box2d3Options): PhysicsAPI {
  return defineBackend({
    name: 'box2d3',
    engineVersion: '5.2.0',
    capabilities: {
      dimensions: [2],
      shapes: ['box', 'sphere', 'capsule', 'convexMesh', 'chain', 'compound'],
      joints: ['fixed', 'hinge', 'slider', 'distance', 'spring', 'target', 'wheel'],
      features: ['rotation', 'friction', 'restitution', 'sleeping', 'ccd', 'jointForces', 'exactRollback'],
      maxLinearSpeed: MAX_SPEED,
      maxAngularSpeed: 500,
    },
    geometries: ['box', 'sphere', 'capsule', 'polygon', 'chain'],
    damping: 'implicit',
    load: () => load(build, wasm),
  });
}

/** Box2D v3 with the default options. */
export const box2d3: PhysicsAPI = /* @__PURE__ */ defineBox2d3({});
