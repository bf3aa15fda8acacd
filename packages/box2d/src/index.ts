import type { PhysicsAPI } from '@anyphys/core';
import { checkOptions, defineBackend, type WasmSource } from '@anyphys/core/driver';
import { MAX_MOVE, MAX_TURN } from './layout.js';
import { canSpinFast, load } from './load.js';

/** What `createBox2d` takes. */
export interface Box2dOptions {
  /** Both builds give the same results. Default: 'simd' where it can load, else 'plain'. */
  build?: 'simd' | 'plain';
  /** Where the build's `.wasm` file is. Default: in the box2d-wasm package. A compiled module caps spin at 94 rad/s. */
  wasm?: WasmSource;
}

/** A Box2D backend with its own options. It loads nothing until it is used. */
export function createBox2d(options: Box2dOptions = {}): PhysicsAPI {
  checkOptions(options, { build: ['simd', 'plain'], wasm: 'wasm' });
  return defineBox2d(options);
}

function defineBox2d({ build, wasm }: Box2dOptions): PhysicsAPI {
  return defineBackend({
    name: 'box2d',
    engineVersion: '7.0.0',
    capabilities: {
      dimensions: [2],
      shapes: ['box', 'sphere', 'capsule', 'convexMesh', 'chain', 'compound'],
      joints: ['fixed', 'hinge', 'slider', 'distance', 'spring', 'target', 'wheel'],
      features: ['rotation', 'friction', 'restitution', 'sleeping', 'ccd', 'jointForces', 'exactRollback'],
      maxLinearSpeed: MAX_MOVE * 60,
      maxAngularSpeed: canSpinFast(wasm) ? 500 : MAX_TURN * 60,
    },
    geometries: ['box', 'sphere', 'polygon', 'chain'],
    damping: 'implicit',
    load: () => load(build, wasm),
  });
}

/** Box2D with the default options. */
export const box2d: PhysicsAPI = /* @__PURE__ */ defineBox2d({});
