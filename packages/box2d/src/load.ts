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
import { EXPORT_COUNT, MAX_TURN, RAISED_TURN } from './layout.js';

/** 16 MB as built, and 6 MB, of which the stack takes 5. */
const BUILT_PAGES = 256;
const INITIAL_PAGES = 96;

/** Compiles once. Each scene then gets an instance, which confines a trap and lets a copy of its memory roll it back. */
export async function load(build?: Build, wasm?: WasmSource): Promise<Engine> {
  const name = build ?? (supportsSimd() ? 'simd' : 'plain');
  const { factory, locateWasm } = await findFiles(name);
  const compiled = await compileWasm(wasm ?? locateWasm(), (bytes) => {
    setInitialMemory(BUILT_PAGES, INITIAL_PAGES)?.(bytes);
    raiseTurnCap(bytes);
  });
  const maxTurn = canSpinFast(wasm) ? RAISED_TURN : MAX_TURN;
  checkExportCount(compiled, EXPORT_COUNT, 'box2d-wasm 7.0.0');
  // So that `preload` fails if a scene would.
  await Instance.start(factory, compiled);
  return {
    build: { name, files: ['js', 'wasm'].map((type) => `box2d-wasm/dist/es/${stemOf(name)}.${type}`) },
    createDriver: async (settings, host) =>
      new Box2dDriver(Object.assign(await Instance.start(factory, compiled), { maxTurn }), settings, host),
  };
}

/** A module that comes compiled cannot be edited. */
export function canSpinFast(wasm?: WasmSource): boolean {
  return !(wasm instanceof WebAssembly.Module);
}

/** The cap is a constant in the code: each test against its square is followed, ten bytes on, by the cap itself. */
function raiseTurnCap(bytes: Uint8Array): void {
  const view = new DataView(bytes.buffer);
  const cap = Math.fround(MAX_TURN);
  for (let at = 0; at < bytes.length - 14; at++) {
    if (view.getFloat32(at + 10, true) !== cap || view.getFloat32(at, true) !== Math.fround(cap * cap)) continue;
    view.setFloat32(at, RAISED_TURN * RAISED_TURN, true);
    view.setFloat32(at + 10, RAISED_TURN, true);
  }
}
