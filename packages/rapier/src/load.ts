import { checkExportCount, compileWasm, type Engine, supportsSimd, type WasmSource } from '@anyphys/core/driver';
import { RapierDriver } from './driver.js';
import { Instance } from './instance.js';
import { DETERMINISTIC_LAYOUT, EXPORT_COUNT, USUAL_LAYOUT } from './layout.js';

const BUILDS = {
  simd: {
    file: '@dimforge/rapier3d-simd-compat',
    script: () => import('@dimforge/rapier3d-simd-compat'),
    layout: USUAL_LAYOUT,
  },
  plain: {
    file: '@dimforge/rapier3d-compat',
    script: () => import('@dimforge/rapier3d-compat'),
    layout: USUAL_LAYOUT,
  },
  deterministic: {
    file: '@dimforge/rapier3d-deterministic-compat',
    script: () => import('@dimforge/rapier3d-deterministic-compat'),
    layout: DETERMINISTIC_LAYOUT,
  },
};

export async function load(build?: keyof typeof BUILDS, wasm?: WasmSource): Promise<Engine> {
  const name = build ?? (supportsSimd() ? 'simd' : 'plain');
  const { file, script, layout } = BUILDS[name];
  const module = await compileWasm(wasm ?? embeddedWasm((await script()).init));
  checkExportCount(module, EXPORT_COUNT, `${file} 0.21.0`);
  // The builds have the same exports, but the deterministic one aligns its data differently.
  const { heap, identity } = await Instance.create(module, layout);
  if (heap.floats[(identity >>> 2) + layout.quaternion + 3] !== 1) throw new Error(`the wasm is not that of ${file}`);
  return {
    build: { name, files: [file] },
    createDriver: async (settings, host) => new RapierDriver(await Instance.create(module, layout), settings, host),
  };
}

/**
 * A package exports neither its wasm nor a way to make a second instance, but its `init` holds the wasm as a base64
 * literal. Reading that leaves the package untouched for a game that also uses it directly.
 */
function embeddedWasm(init: () => unknown): Uint8Array {
  // Every wasm file starts with these letters.
  const base64 = /AGFzbQ[\w+/]+/.exec(String(init));
  if (!base64) throw new Error('its script has been rewritten, so pass its wasm file as the `wasm` option');
  const text = atob(base64[0]);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
