import {
  checkExportCount,
  compileWasm,
  type Engine,
  HeapImage,
  nodeModule,
  nodeResolve,
  type Replacement,
  setInitialMemory,
  type WasmSource,
  withGlobals,
} from '@anyphys/core/driver';
import { Binding, type Glue, type Imports } from './binding.js';
import { fixDistanceArm } from './distance-arm.js';
import { type Instance, PhysxDriver } from './driver.js';
import { EXPORT_COUNT } from './layout.js';
import { createPhysics } from './scene.js';

type GlueFactory = (options?: {
  printErr(text: string): void;
  onRuntimeInitialized(this: Glue): void;
  instantiateWasm(imports: Imports, done: (instance: WebAssembly.Instance) => void): void;
}) => Promise<Glue>;

const GLUE_FILE = 'physx-js-webidl/physx-js-webidl.mjs';
const WASM_FILE = 'physx-js-webidl/physx-js-webidl.wasm';
/** 64 MB as built, and 6 MB, which holds a small scene. */
const BUILT_PAGES = 1024;
const INITIAL_PAGES = 96;
const MAX_SPARES = 2;

/** Compiles once. Each scene then gets an instance to itself, which confines a trap and lets a heap copy roll it back. */
export async function load(wasm?: WasmSource): Promise<Engine> {
  const factory = (await import('physx-js-webidl')).default as unknown as GlueFactory;
  const source = wasm ?? nodeResolve(WASM_FILE, import.meta.url) ?? (await locateWasm(factory));
  const module = await compileWasm(source, setInitialMemory(BUILT_PAGES, INITIAL_PAGES));
  checkExportCount(module, EXPORT_COUNT, 'physx-js-webidl 2.7.3');
  let unused: Instance | undefined = await instantiate(factory, module);
  const pristine = new HeapImage().save(unused.binding.memory, [[0, unused.binding.gauge.top()]]);
  // An instance takes some 70 ms to make, so the next scene gets a disposed one's, unless that has been collected.
  // A WeakRef holds its target until the task ends, so one to each instance would let a busy task fill the page.
  let spares: WeakRef<Instance[]> | undefined;
  return {
    build: { name: 'simd', files: [GLUE_FILE, WASM_FILE] },
    async createDriver(settings, host): Promise<PhysxDriver> {
      const ready = unused ?? spares?.deref()?.pop();
      unused = undefined;
      const instance = ready ?? (await instantiate(factory, module));
      return new PhysxDriver(instance, settings, host, () => {
        const list = spares?.deref() ?? [];
        if (list.length < MAX_SPARES && instance.binding.reset(pristine)) list.push(instance);
        spares = new WeakRef(list);
      });
    },
  };
}

export async function instantiate(factory: GlueFactory, module: WebAssembly.Module): Promise<Instance> {
  const binding = new Binding();
  const glue = await new Promise<Glue>((resolve, reject) => {
    runGlue(factory, [], {
      // Whatever the glue would print is also thrown.
      printErr(): void {},
      // Minified by webpack, the factory throws in its last lines, when all is ready. So its result is not waited for.
      onRuntimeInitialized(): void {
        resolve(this);
      },
      instantiateWasm(imports, done): void {
        WebAssembly.instantiate(module, binding.intercept(imports))
          .then((instance) => {
            binding.attach(instance.exports);
            done(instance);
          })
          .catch(reject);
      },
    }).catch(reject);
  });
  binding.start(glue);
  fixDistanceArm(binding);
  const physics = createPhysics(binding);
  return { binding, physics };
}

/** Only the glue knows where a bundler put its wasm, and it only tells `fetch`. This run of it stops there. */
function locateWasm(factory: GlueFactory): Promise<string> {
  return new Promise((resolve, reject) => {
    const fetch = (url: string): Promise<never> => new Promise(() => resolve(url));
    runGlue(factory, [[globalThis, 'fetch', fetch]]).catch(reject);
  });
}

/** The glue refuses to run in Node, so there it is shown a browser. */
function runGlue(factory: GlueFactory, globals: Replacement[], options?: Parameters<GlueFactory>[0]): Promise<Glue> {
  if (nodeModule('node:fs')) globals.push([globalThis, 'process', undefined], [globalThis, 'window', {}]);
  return withGlobals(globals, () => factory(options));
}
