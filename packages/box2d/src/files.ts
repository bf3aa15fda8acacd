// Finds a build's script and wasm in Node, or wherever a bundler has put them.
import { nodeResolve, withGlobals } from '@anyphys/core/driver';
import type { Factory } from './instance.js';

export type Build = 'simd' | 'plain';

interface Files {
  readonly factory: Factory;
  locateWasm(): string | URL;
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
  const installed = nodeResolve(`box2d-wasm/dist/es/${stemOf(build)}.wasm`, import.meta.url);
  try {
    const factory = withoutNode(await bundled[build]());
    return { factory, locateWasm: () => installed ?? askScript(factory) };
  } catch {
    const [script, wasm] = copied[build]();
    const factory = withoutNode(await import(/* webpackIgnore: true */ /* @vite-ignore */ script.href));
    return { factory, locateWasm: () => wasm };
  }
}

/** Where the script finds Node it fails on `__dirname`, and adds error handlers that would defeat the game's own. */
function withoutNode(script: unknown): Factory {
  const factory = (script as { default: Factory }).default;
  return (options) => withGlobals([[globalThis, 'process', undefined]], () => factory(options));
}

/** A bundled script knows where its wasm is, and shows that by making a `URL`. This run of it goes no further. */
function askScript(factory: Factory): string {
  let location = '';
  const construct = (type: typeof URL, [url, base]: string[]): URL => {
    location = new type(url, base).href;
    return new type(location);
  };
  withGlobals([[globalThis, 'URL', new Proxy(URL, { construct })]], () => factory({ instantiateWasm() {} }));
  return location;
}
