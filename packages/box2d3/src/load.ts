import {
  checkExportCount,
  compileWasm,
  type Engine,
  nodeResolve,
  supportsSimd,
  type WasmSource,
} from '@anyphys/core/driver';
import { compileBridge } from './callbacks.js';
import { Box2d3Driver } from './driver.js';
import { type Compiled, Instance } from './instance.js';
import { BUILDS } from './layout.js';

type Build = keyof typeof BUILDS;

const FILES = { simd: '@anyphys/box2d3/simd.wasm', plain: '@anyphys/box2d3/plain.wasm' };

/** Compiles once. Each scene then gets an instance, which confines a trap and lets a copy of its memory roll it back. */
export async function load(build?: Build, wasm?: WasmSource): Promise<Engine> {
  const { name, ...compiled } = await compile(build, wasm);
  // So that `preload` fails if a scene would.
  await Instance.start(compiled);
  return {
    build: { name, files: [FILES[name]] },
    createDriver: async (settings, host) => new Box2d3Driver(await Instance.start(compiled), settings, host),
  };
}

export async function compile(build?: Build, wasm?: WasmSource): Promise<Compiled & { name: Build }> {
  const module = await compileWasm(wasm ?? locate(build ?? (supportsSimd() ? 'simd' : 'plain')));
  const name = WebAssembly.Module.imports(module).some(({ kind }) => kind === 'memory') ? 'simd' : 'plain';
  checkExportCount(module, BUILDS[name].exportCount, 'box2d3-wasm 5.2.0');
  if (build && build !== name) throw new Error(`wasm does not hold the ${build} build`);
  return { name, module, names: BUILDS[name], bridge: await compileBridge(), functions: new Map() };
}

function locate(build: Build): string | URL {
  return (
    nodeResolve(FILES[build], import.meta.url) ??
    (build === 'simd'
      ? new URL('./box2d3.simd.wasm', import.meta.url)
      : new URL('./box2d3.plain.wasm', import.meta.url))
  );
}
