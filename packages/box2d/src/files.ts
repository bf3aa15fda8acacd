// Finds a build's script and wasm in Node, or wherever a bundler has put them.
import { nodeModule } from '@anyphys/core/driver';
import type { Factory } from './instance.js';

export type Build = 'simd' | 'plain';

interface Files {
  readonly factory: Factory;
  locateWasm(): string | URL;
}

interface NodeRequire {
  (specifier: string): Factory;
  resolve(specifier: string): string;
}

interface NodeProcess {
  listeners(event: string): unknown[];
  off(event: string, listener: unknown): void;
}

// webpack cannot bundle the script, which mentions `require('fs')`, but it can copy both files as they are.
// Vite's dev server is the other way round. Each is told to ignore the other's way.
const bundled = {
  simd: (): Promise<unknown> => import(/* webpackIgnore: true */ 'box2d-wasm/dist/es/Box2D.simd.js'),
  plain: (): Promise<unknown> => import(/* webpackIgnore: true */ 'box2d-wasm/dist/es/Box2D.js'),
};
const copied = {
  simd: (): URL[] => [
    new URL(/* @vite-ignore */ 'box2d-wasm/dist/es/Box2D.simd.js', import.meta.url),
    new URL(/* @vite-ignore */ 'box2d-wasm/dist/es/Box2D.simd.wasm', import.meta.url),
  ],
  plain: (): URL[] => [
    new URL(/* @vite-ignore */ 'box2d-wasm/dist/es/Box2D.js', import.meta.url),
    new URL(/* @vite-ignore */ 'box2d-wasm/dist/es/Box2D.wasm', import.meta.url),
  ],
};

export function stemOf(build: Build): string {
  return build === 'simd' ? 'Box2D.simd' : 'Box2D';
}

export async function findFiles(build: Build): Promise<Files> {
  const node = nodeModule<{ createRequire(from: string): NodeRequire }>('node:module');
  if (node) {
    // The ES script fails in Node, on `__dirname`.
    const path = `box2d-wasm/dist/umd/${stemOf(build)}`;
    const load = node.createRequire(import.meta.url);
    return { factory: withoutHandlers(load(`${path}.js`)), locateWasm: () => load.resolve(`${path}.wasm`) };
  }
  try {
    const { default: factory } = (await bundled[build]()) as { default: Factory };
    return { factory, locateWasm: () => askScript(factory) };
  } catch {
    const [script, wasm] = copied[build]();
    const { default: factory } = await import(/* webpackIgnore: true */ /* @vite-ignore */ script.href);
    return { factory, locateWasm: () => wasm };
  }
}

/** A bundled script knows where its wasm is, and tells only `fetch`. It does so at once, and this run stops there. */
function askScript(factory: Factory): string {
  const { fetch } = globalThis;
  let location: string | undefined;
  globalThis.fetch = (url) => {
    location = String(url);
    return new Promise(() => {});
  };
  try {
    factory();
  } finally {
    globalThis.fetch = fetch;
  }
  if (!location) throw new Error('its wasm file was not found: give its place as the `wasm` option');
  return location;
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
