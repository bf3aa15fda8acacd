import {
  checkExportCount,
  compileWasm,
  type Engine,
  setInitialMemory,
  supportsSimd,
  type WasmSource,
} from '@anyphys/core/driver';
import { Box2dDriver } from './driver.js';
import { type Build, findFiles, stemOf } from './files.js';
import { Instance } from './instance.js';
import { EXPORT_COUNT } from './layout.js';

/** 16 MB as built, and 6 MB, of which the stack takes 5. */
const BUILT_PAGES = 256;
const INITIAL_PAGES = 96;

/** Compiles once. Each scene then gets an instance, which confines a trap and lets a copy of its memory roll it back. */
export async function load(build?: Build, wasm?: WasmSource): Promise<Engine> {
  const name = build ?? (supportsSimd() ? 'simd' : 'plain');
  const { factory, locateWasm } = await findFiles(name);
  const compiled = await compileWasm(wasm ?? locateWasm(), setInitialMemory(BUILT_PAGES, INITIAL_PAGES));
  checkExportCount(compiled, EXPORT_COUNT, 'box2d-wasm 7.0.0');
  // So that `preload` fails if a scene would.
  await Instance.start(factory, compiled);
  return {
    build: { name, files: ['js', 'wasm'].map((type) => `box2d-wasm/dist/es/${stemOf(name)}.${type}`) },
    createDriver: async (settings, host) => new Box2dDriver(await Instance.start(factory, compiled), settings, host),
  };
}
