import { nodeModule, nodeResolve } from '@anyphys/core/driver';
import { embeddedLoader } from '#jolt-loaders';
import { type BuildLayout, PLAIN_LAYOUT, SIMD_LAYOUT } from './layout.js';

export interface Build extends BuildLayout {
  readonly name: 'simd' | 'plain';
  /** The loader, then the wasm. */
  readonly files: readonly [string, string];
  /** The loader's name in the package's dist folder. */
  readonly loaderName: string;
  /** Where a bundler put the same two files. */
  bundled(): readonly [URL, URL];
}

// Neither Vite nor webpack can bundle Jolt's loaders without configuration, so they are copied as assets instead.
// webpack minifies even an asset, and takes it for a module only if told that its name ends in .mjs.
type Meta = ImportMeta & { webpack?: number };

/** Only the multithreaded build has SIMD. It runs as well with no workers. */
export const SIMD: Build = {
  ...SIMD_LAYOUT,
  name: 'simd',
  files: ['jolt-physics/wasm-multithread', 'jolt-physics/jolt-physics.multithread.wasm.wasm'],
  loaderName: 'jolt-physics.multithread.wasm.js',
  bundled: () => [
    (import.meta as Meta).webpack
      ? new URL(/* @vite-ignore */ 'simd.mjs!=!jolt-physics/wasm-multithread', import.meta.url)
      : new URL('jolt-physics/wasm-multithread', import.meta.url),
    new URL('jolt-physics/jolt-physics.multithread.wasm.wasm', import.meta.url),
  ],
};

export const PLAIN: Build = {
  ...PLAIN_LAYOUT,
  name: 'plain',
  files: ['jolt-physics/wasm', 'jolt-physics/jolt-physics.wasm.wasm'],
  loaderName: 'jolt-physics.wasm.js',
  bundled: () => [
    (import.meta as Meta).webpack
      ? new URL(/* @vite-ignore */ 'plain.mjs!=!jolt-physics/wasm', import.meta.url)
      : new URL('jolt-physics/wasm', import.meta.url),
    new URL('jolt-physics/jolt-physics.wasm.wasm', import.meta.url),
  ],
};

export async function locateLoader(build: Build): Promise<URL> {
  const path = nodeResolve(build.files[0], import.meta.url);
  const node = nodeModule<{ pathToFileURL(path: string): URL }>('node:url');
  if (node && path) return node.pathToFileURL(path);
  return embeddedLoader ? new URL(await embeddedLoader(build.name)) : locateAssets(build)[0];
}

export function locateWasm(build: Build): string | URL {
  return nodeResolve(build.files[1], import.meta.url) ?? locateAssets(build)[1];
}

/** The URLs of a build's loader and wasm. */
function locateAssets(build: Build): readonly URL[] {
  const urls = build.bundled();
  if (!urls[0].href.endsWith(build.files[0])) return urls;
  // Nothing resolved the names. Either node_modules is served as it is, as by Vite's dev server, or the bundler
  // copies no assets and the game has put both files beside its bundle.
  const folder = urls[0].href.includes('/node_modules/') ? '../../../../jolt-physics/dist/' : '../';
  const loader = new URL(folder + build.loaderName, urls[0]);
  return [loader, new URL(build.loaderName.replace(/js$/, 'wasm'), loader)];
}
