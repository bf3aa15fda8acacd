import { PhysicsError, type Quat, type Vec3 } from '@anyphys/core';
import { HeapGauge, writeQuat, writeVec3 } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { Build } from './builds.js';
import { CORE_COUNT_IMPORT, LOADER_WORKERS } from './layout.js';
import { MEGABYTE } from './limits.js';
import { withStandIns } from './stand-ins.js';
import type { Workers } from './workers.js';

export type Binding = typeof Jolt & {
  _webidl_malloc(bytes: number): number;
  _webidl_free(pointer: number): void;
  // These run for each body that a game drives, and take byte addresses so that they need no wrapper object.
  _emscripten_bind_Body_IsActive_0(body: number): number;
  _emscripten_bind_Body_AddForce_1(body: number, force: number): void;
  _emscripten_bind_Body_AddTorque_1(body: number, torque: number): void;
  _emscripten_bind_Body_SetLinearVelocityClamped_1(body: number, velocity: number): void;
  _emscripten_bind_Body_SetAngularVelocityClamped_1(body: number, velocity: number): void;
  getCache(type: unknown): Record<string, unknown> | undefined;
};

/** The classes whose objects the adapter keeps as addresses. */
type Wrapped = 'Body' | 'BodyIDMemRef' | 'Shape' | `${'Hinge' | 'Slider' | 'Distance' | 'SixDOF'}Constraint`;

export interface Compiled {
  readonly build: Build;
  /** Emscripten's loader, which makes one instance. */
  readonly factory: (settings: object) => Promise<Binding>;
  readonly module: WebAssembly.Module;
  /** Whether its memory may be larger than `BUILT_PAGES`. */
  readonly resizable: boolean;
  /** Whether the SIMD build wants a shared memory. */
  readonly shared: boolean;
}

/** A C++ virtual method. Its arguments are byte addresses. */
type Callback = (a: number, b: number, c: number, d: number) => unknown;
type Imports = Record<string, Callback>;

const PAGE = 65536;
const BUILT_PAGES = 2048;
const MAX_PAGES = 32767;
/** Kept free for what Jolt allocates unasked, such as its trees: this much, and a share of what is in use. */
const MARGIN = 8 * MEGABYTE;
const MARGIN_SHARE = 1 / 8;
const ALLOCATIONS_PER_SWEEP = 4096;

/** Starts an engine with a heap of 128 MB. Pages never touched cost nothing. */
export async function instantiate(compiled: Compiled, workers?: Workers): Promise<Instance> {
  const { build, factory, module, resizable, shared } = compiled;
  const maximum = resizable ? MAX_PAGES : BUILT_PAGES;
  const hooks = new Hooks();
  // The SIMD build imports its memory, and the plain one exports it.
  let memory = build.name === 'simd' ? new WebAssembly.Memory({ initial: BUILT_PAGES, maximum, shared }) : undefined;
  const binding = await new Promise<Binding>((resolve, reject) => {
    const instantiateWasm = (imports: { a: Imports }, done: (...results: unknown[]) => void): void => {
      hooks.install(imports.a, build);
      WebAssembly.instantiate(module, imports)
        .then((instance) => {
          if (!memory) {
            memory = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
            memory?.grow(BUILT_PAGES - memory.buffer.byteLength / PAGE);
          }
          done(instance, module);
        })
        .catch(reject);
    };
    const start = (): Promise<Binding> => factory({ instantiateWasm, print() {}, printErr() {} });
    withStandIns(memory, workers?.ports ?? [], start).then(resolve, reject);
    workers?.failure.catch(reject);
  });
  return new Instance(binding, memory as WebAssembly.Memory, build, hooks, workers);
}

/** Replacements for some of the wasm's imports. */
class Hooks {
  words: Uint32Array = new Uint32Array();
  /** While set, a failed allocation returns 0 instead of aborting. */
  probing = false;
  /** The binding's number for the callback that it is now making. */
  site = 0;
  readonly routes = new Map<number, { readonly self: number; readonly callback: Callback }>();

  install(imports: Imports, { name, callbackImport, growImport }: Build): void {
    const { [callbackImport]: dispatch, [growImport]: abort } = imports;
    imports[growImport] = (...args) => !this.probing && abort(...args);
    // The binding's dispatcher allocates an array for each call, and its views do not follow a heap that grows.
    imports[callbackImport] = (site, signature, args) => {
      const { words } = this;
      const route = this.routes.get(site);
      const at = args >> 2;
      if (route?.self === words[at]) return route.callback(words[at + 1], words[at + 2], words[at + 3], words[at + 4]);
      this.site = site;
      return dispatch(site, signature, args, 0);
    };
    if (name === 'simd') imports[CORE_COUNT_IMPORT] = () => LOADER_WORKERS + 1;
  }
}

/** One copy of the engine with a heap of its own, which holds one scene. */
export class Instance {
  readonly jolt: Binding;
  readonly memory: WebAssembly.Memory;
  readonly build: Build;
  readonly workers: Workers | undefined;
  /** Both are replaced when the heap grows, which only `checkRoom` and `makeRoom` cause. */
  words: Uint32Array;
  floats: Float32Array;
  readonly gauge: HeapGauge;
  /** Once disposed: as many bytes as the scene used, never touched. */
  ballast: ArrayBuffer | undefined;
  readonly #hooks: Hooks;
  readonly #vectors: Jolt.Vec3[];
  readonly #quat: Jolt.Quat;
  readonly #id: Jolt.BodyID;
  #allocations = 0;
  #wrapperCaches: Record<string, unknown>[] | undefined;

  constructor(jolt: Binding, memory: WebAssembly.Memory, build: Build, hooks: Hooks, workers?: Workers) {
    this.jolt = jolt;
    this.memory = memory;
    this.build = build;
    this.workers = workers;
    this.words = hooks.words = new Uint32Array(memory.buffer);
    this.floats = new Float32Array(memory.buffer);
    this.gauge = new HeapGauge(memory, jolt._webidl_malloc, jolt._webidl_free);
    this.#hooks = hooks;
    this.#vectors = [new jolt.Vec3(), new jolt.Vec3()];
    this.#quat = new jolt.Quat();
    this.#id = new jolt.BodyID();
  }

  /** The garbage collector frees the instance whole. It does not count shared memory, so the ballast tells it of that. */
  dispose(idleBytes: number): void {
    this.workers?.stop();
    if (!(this.words.buffer instanceof ArrayBuffer))
      this.ballast = new ArrayBuffer(Math.max(0, this.gauge.top() - idleBytes));
  }

  /** Where an object of the binding starts in `words` and `floats`. */
  at(object: object): number {
    return this.jolt.getPointer(object) >> 2;
  }

  /** The opposite of `at`. */
  wrap<Name extends Wrapped>(at: number, name: Name): InstanceType<Binding[Name]> {
    return this.jolt.wrapPointer(at << 2, this.jolt[name] as never);
  }

  /** An argument for the next call. Use `slot` 1 for a second one. A position has the same layout as a vector. */
  vec3(value: Readonly<Vec3>, slot: 0 | 1 = 0): Jolt.Vec3 & Jolt.RVec3 {
    const vector = this.#vectors[slot];
    this.writeVec3(this.at(vector), value);
    return vector as Jolt.Vec3 & Jolt.RVec3;
  }

  /** The byte address of `vec3(value)`. */
  vec3Address(value: Readonly<Vec3>): number {
    return this.at(this.vec3(value)) << 2;
  }

  quat(value: Readonly<Quat>): Jolt.Quat {
    writeQuat(this.floats, this.at(this.#quat), value);
    return this.#quat;
  }

  bodyId(id: number): Jolt.BodyID {
    this.words[this.at(this.#id)] = id;
    return this.#id;
  }

  writeVec3(at: number, value: Readonly<Vec3>): void {
    writeVec3(this.floats, at, value);
    // Jolt repeats z in the fourth lane.
    this.floats[at + 3] = value.z;
  }

  /** Gives a listener or filter its methods. */
  implement<T extends object>(target: T, methods: { [Name in keyof T]?: Callback }): T {
    const self = this.jolt.getPointer(target);
    for (const [name, callback] of Object.entries(methods) as [string, Callback][]) {
      // One call through the engine tells which site is this method's.
      Reflect.set(target, name, () => void this.#hooks.routes.set(this.#hooks.site, { self, callback }));
      Object.getPrototypeOf(target)[name].call(target, 0, 0, 0, 0);
    }
    return target;
  }

  /** Throws `capacity` unless Jolt can allocate this much. A failed allocation would abort the engine. */
  checkRoom(bytes: number): void {
    if (++this.#allocations % ALLOCATIONS_PER_SWEEP === 0) this.#dropWrappers();
    if (this.makeRoom(bytes)) return;
    const size = Math.round(this.words.byteLength / MEGABYTE);
    throw new PhysicsError('capacity', `Jolt's heap of ${size} MB is full. Use fewer bodies or simpler meshes.`);
  }

  /** Grows the heap if it must, and returns whether Jolt can then allocate this much. */
  makeRoom(bytes: number): boolean {
    const { memory, jolt } = this;
    const top = this.gauge.top();
    const needed = bytes + MARGIN + top * MARGIN_SHARE;
    const size = this.words.byteLength;
    if (top + needed < size) return true;
    try {
      memory.grow(Math.min(Math.ceil((1.25 * (top + needed)) / PAGE), MAX_PAGES) - size / PAGE);
      this.words = this.#hooks.words = new Uint32Array(memory.buffer);
      this.floats = new Float32Array(memory.buffer);
    } catch {
      // The room may still lie below the top, where something was freed.
    }
    if (top + needed < this.words.byteLength) return true;
    this.#hooks.probing = true;
    const block = needed < this.words.byteLength ? jolt._webidl_malloc(needed) : 0;
    this.#hooks.probing = false;
    jolt._webidl_free(block);
    return block !== 0;
  }

  /** The binding keeps a JS object for every address that it ever returned. It needs only those of the listeners. */
  #dropWrappers(): void {
    this.#wrapperCaches ??= Object.entries(this.jolt)
      .filter(([name, type]) => typeof type === 'function' && !name.endsWith('JS'))
      .map(([, type]) => this.jolt.getCache(type))
      .filter((cache) => cache !== undefined);
    for (const cache of this.#wrapperCaches) for (const address of Object.keys(cache)) delete cache[address];
  }
}
