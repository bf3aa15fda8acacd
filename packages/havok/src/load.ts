import {
  checkExportCount,
  compileWasm,
  type Engine,
  nodeResolve,
  setInitialMemory,
  type WasmSource,
  withGlobals,
} from '@anyphys/core/driver';
import { HavokDriver } from './driver.js';
import { type GlueFactory, Instance } from './instance.js';
import { EXPORT_COUNT } from './layout.js';

const PACKAGE = '@babylonjs/havok';
const WASM_FILE = '@babylonjs/havok/lib/esm/HavokPhysics.wasm';
/** 16 MB as built, and 3 MB, which holds a small scene. */
const BUILT_PAGES = 258;
const INITIAL_PAGES = 48;

/** Compiles once. Each scene then gets an instance to itself, which confines a trap and lets a heap copy roll it back. */
export async function load(wasm?: WasmSource): Promise<Engine> {
  const factory = (await import('@babylonjs/havok')).default as unknown as GlueFactory;
  const source = wasm ?? nodeResolve(WASM_FILE, import.meta.url) ?? (await locateWasm(factory));
  const module = await compileWasm(source, setInitialMemory(BUILT_PAGES, INITIAL_PAGES));
  checkExportCount(module, EXPORT_COUNT, `${PACKAGE} 1.3.14`);
  return {
    build: { name: 'simd', files: [PACKAGE, WASM_FILE] },
    createDriver: async (settings, host) => new HavokDriver(await Instance.create(factory, module), settings, host),
  };
}

/** Only the glue knows where a bundler put its wasm, and it only tells `fetch`. This run of it stops there. */
function locateWasm(factory: GlueFactory): Promise<string> {
  return new Promise((resolve, reject) => {
    const fetch = (url: string): Promise<never> => new Promise(() => resolve(url));
    withGlobals([[globalThis, 'fetch', fetch]], factory).catch(reject);
  });
}
