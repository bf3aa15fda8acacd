import {
  checkExportCount,
  compileWasm,
  type Engine,
  nodeModule,
  supportsSimd,
  type WasmSource,
} from '@anyphys/core/driver';
import { type Build, locateLoader, locateWasm, PLAIN, SIMD } from './builds.js';
import { JoltDriver } from './driver.js';
import type { Exclusions } from './exclusions.js';
import { type Compiled, instantiate } from './instance.js';
import type { JoltOptions } from './options.js';
import type { Workers } from './workers.js';

/** The code that only threads need. It is handed in, so that a game without them does not bundle it. */
interface Threads {
  /** Starts one scene's workers, given the URL of the loader. */
  start(loader: URL): Workers;
  Exclusions: typeof Exclusions;
}

/** The default backend calls only this, so a game that uses it downloads no code for the options. */
export function loadFastest(): Promise<Engine> {
  return supportsSimd() ? loadBuild(SIMD).catch(() => loadBuild(PLAIN)) : loadBuild(PLAIN);
}

export async function load({ build, wasm }: JoltOptions, threads?: Threads): Promise<Engine> {
  if (threads && !globalThis.SharedArrayBuffer) throw new Error('threads need a cross-origin-isolated page');
  const wanted = threads ? 'simd' : build;
  if (wasm) {
    const binary = await compile(wasm, !!threads);
    const held = WebAssembly.Module.imports(binary.module).some(({ kind }) => kind === 'memory') ? SIMD : PLAIN;
    if (wanted && wanted !== held.name) throw new Error(`wasm does not hold the ${wanted} build`);
    return loadBuild(held, threads, binary);
  }
  return wanted ? loadBuild(wanted === 'simd' ? SIMD : PLAIN, threads) : loadFastest();
}

type Binary = Pick<Compiled, 'module' | 'resizable' | 'shared'>;

async function loadBuild(build: Build, threads?: Threads, given?: Binary): Promise<Engine> {
  const loader = await locateLoader(build);
  const [{ default: factory }, binary] = await Promise.all([
    import(/* webpackIgnore: true */ /* @vite-ignore */ loader.href),
    given ?? compile(locateWasm(build), !!threads),
  ]);
  const compiled = { ...binary, build, factory };
  checkExportCount(binary.module, build.exportCount, 'jolt-physics 1.1.2');
  // A build that cannot start must fail now, while there is still the other one to try.
  await instantiate(compiled);
  return {
    build: { name: build.name, files: build.files },
    async createDriver(settings, host) {
      const workers = threads?.start(loader);
      try {
        return new JoltDriver(await instantiate(compiled, workers), settings, host, threads?.Exclusions);
      } catch (error) {
        workers?.stop();
        throw error;
      }
    },
  };
}

/** The least and the most pages of memory, as both builds declare them: 2,048. */
const BUILT_LIMITS = [0x80, 0x10, 0x80, 0x10];

/**
 * Lets the memory have from 127 to 32,767 pages. In a browser with no workers it also stops being shared, so any page
 * can run it. In Node it stays shared: V8 would take the untouched pages of any other memory for a reason to collect garbage.
 */
async function compile(source: WasmSource, hasThreads: boolean): Promise<Binary> {
  const shared = hasThreads || !!(nodeModule('node:fs') && globalThis.SharedArrayBuffer);
  let resizable = false;
  const module = await compileWasm(source, (bytes) => {
    const at = bytes
      .subarray(0, 8192)
      .findIndex((_, start) => BUILT_LIMITS.every((byte, i) => bytes[start + i] === byte));
    if (at < 0) throw new Error('it is not from jolt-physics 1.1.2');
    if (!shared) bytes[at - 1] &= ~2;
    bytes.set([0x7f, 0xff, 0xff, 0x01], at);
    resizable = true;
  });
  return { module, resizable, shared: shared || !resizable };
}
