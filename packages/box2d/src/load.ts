import { compileWasm, type Engine, nodeModule, supportsSimd, type WasmSource } from '@anyphys/core/driver';
import { type Factory, Instance } from './instance.js';
import { checkLayout } from './layout-check.js';
import { World } from './world.js';

interface NodeRequire {
  (specifier: string): Factory;
  resolve(specifier: string): string;
}

interface NodeProcess {
  listeners(event: string): unknown[];
  off(event: string, listener: unknown): void;
}

// A bundler copies these files as they are. If the script were imported, webpack would fail on its `require('fs')`.
const browserFiles = {
  simd: (): URL[] => [
    new URL('box2d-wasm/dist/es/Box2D.simd.js', import.meta.url),
    new URL('box2d-wasm/dist/es/Box2D.simd.wasm', import.meta.url),
  ],
  plain: (): URL[] => [
    new URL('box2d-wasm/dist/es/Box2D.js', import.meta.url),
    new URL('box2d-wasm/dist/es/Box2D.wasm', import.meta.url),
  ],
};

export async function load(
  build: 'simd' | 'plain' = supportsSimd() ? 'simd' : 'plain',
  wasm?: WasmSource,
): Promise<Engine> {
  const stem = build === 'simd' ? 'Box2D.simd' : 'Box2D';
  const [factory, compiled] = await (loadInNode(stem, wasm) ?? loadInBrowser(browserFiles[build](), wasm));
  checkLayout(await Instance.start(factory, compiled));
  return {
    build: { name: build, files: ['js', 'wasm'].map((type) => `box2d-wasm/dist/es/${stem}.${type}`) },
    createDriver: async (settings, host) => new World(await Instance.start(factory, compiled), settings, host),
  };
}

function loadInBrowser([script, binary]: URL[], wasm?: WasmSource): Promise<[Factory, WebAssembly.Module]> {
  const glue = import(/* webpackIgnore: true */ /* @vite-ignore */ script.href);
  return Promise.all([glue.then((module) => module.default), compileWasm(wasm ?? binary)]);
}

/** Undefined outside Node. It takes the CommonJS script, because the other one fails there on `__dirname`. */
function loadInNode(stem: string, wasm?: WasmSource): Promise<[Factory, WebAssembly.Module]> | undefined {
  const require = nodeModule<{ createRequire(from: string): NodeRequire }>('node:module')?.createRequire(
    import.meta.url,
  );
  const path = `box2d-wasm/dist/umd/${stem}`;
  return (
    require &&
    Promise.all([withoutHandlers(require(`${path}.js`)), compileWasm(wasm ?? require.resolve(`${path}.wasm`))])
  );
}

/** Each start adds two process handlers, which would defeat the game's own and keep the instance alive. */
function withoutHandlers(factory: Factory): Factory {
  const process = nodeModule('node:process') as NodeProcess;
  return (options) => {
    const ready = factory(options);
    for (const event of ['uncaughtException', 'unhandledRejection']) process.off(event, process.listeners(event).pop());
    return ready;
  };
}
