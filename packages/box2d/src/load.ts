import { compileWasm, type Engine, setInitialMemory, supportsSimd, type WasmSource } from '@anyphys/core/driver';
import { checkLayout } from './check-layout.js';
import { Box2dDriver } from './driver.js';
import { type Build, findFiles, stemOf } from './files.js';
import { Instance } from './instance.js';

/** 16 MB as built, and 6 MB, of which the stack takes 5. */
const BUILT_PAGES = 256;
const INITIAL_PAGES = 96;

/** Compiles once. Each scene then gets an instance, which confines a trap and lets a copy of its memory roll it back. */
export async function load(build: Build | undefined, wasm: WasmSource | undefined): Promise<Engine> {
  const name = build ?? (supportsSimd() ? 'simd' : 'plain');
  const { factory, locateWasm } = await findFiles(name);
  const compiled = await compileWasm(wasm ?? locateWasm(), setInitialMemory(BUILT_PAGES, INITIAL_PAGES));
  checkLayout(await Instance.start(factory, compiled));
  return {
    build: { name, files: ['js', 'wasm'].map((type) => `box2d-wasm/dist/es/${stemOf(name)}.${type}`) },
    createDriver: async (settings, host) => new Box2dDriver(await Instance.start(factory, compiled), settings, host),
  };
}
