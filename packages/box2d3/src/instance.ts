import { HeapGauge } from '@anyphys/core/driver';
import { CALLBACKS, type Callbacks } from './callbacks.js';
import { INITIAL_PAGES, MOST_PAGES, type Names } from './layout.js';

/** A function of Box2D's C API. A struct is passed as its address, and one that is returned goes to a first argument. */
export type CFunction = (...args: number[]) => number;

export interface Compiled {
  readonly module: WebAssembly.Module;
  readonly names: Names;
  readonly bridge: WebAssembly.Module;
  /** Where each function of the C API is in the table. The first instance fills it in. */
  readonly functions: Map<string, number>;
}

const PAGE = 1 << 16;

/**
 * One copy of the engine with a memory of its own. It runs without the binding's script, which needs `eval`, starts
 * workers and allocates in each call. As the engine starts it announces its functions, and they are called directly.
 *
 * The views are replaced when the memory grows, so read them again after any call that allocates.
 */
export class Instance {
  floats!: Float32Array;
  ints!: Int32Array;
  bytes!: Uint8Array;
  memory!: WebAssembly.Memory;
  gauge!: HeapGauge;
  malloc!: CFunction;
  free!: CFunction;
  /** The addresses between which the stack lies. It is empty between calls. */
  stack!: readonly [number, number];
  readonly callbacks = {} as Callbacks;
  /** What to give Box2D for each of the `callbacks`. */
  readonly pointers = {} as Record<keyof Callbacks, number>;
  /** Writes 64 bits of nanoseconds to an address. Box2D uses the time only for its profile. */
  clock?: (address: number) => void;
  readonly #functions: Map<string, number>;
  #table!: WebAssembly.Table;

  static async start({ module, names, bridge, functions }: Compiled): Promise<Instance> {
    const instance = new Instance(functions);
    const { callbacks } = instance;
    const host: Callbacks = {
      filter: (a, b) => callbacks.filter(a, b),
      friction: (a, idA, b, idB) => callbacks.friction(a, idA, b, idB),
      restitution: (a, idA, b, idB) => callbacks.restitution(a, idA, b, idB),
    };
    const bridged = new WebAssembly.Instance(bridge, { host: { ...host } });
    const engine = await WebAssembly.instantiate(module, { a: instance.#imports(module, names) });
    instance.#initialize(engine.exports, names);
    for (const name of CALLBACKS) instance.pointers[name] = instance.#table.grow(1, bridged.exports[name]);
    return instance;
  }

  private constructor(functions: Map<string, number>) {
    this.#functions = functions;
  }

  /** The named functions of the C API, or all that the build has. */
  api<Name extends string>(names: Iterable<Name> = this.#functions.keys() as Iterable<Name>): Record<Name, CFunction> {
    const entries = [...names].map((name) => [name, this.#table.get(this.#functions.get(name) as number)]);
    return Object.fromEntries(entries);
  }

  /** Room that lasts as long as the instance. Returns where it starts in the views. */
  reserve(words: number): number {
    return this.malloc(4 * words) >> 2;
  }

  /** The rest describe the binding's classes or run threads, and so need do nothing. */
  #imports(module: WebAssembly.Module, names: Names): WebAssembly.ModuleImports {
    const imports: WebAssembly.ModuleImports = {};
    for (const { name, kind } of WebAssembly.Module.imports(module)) {
      if (kind === 'memory') this.memory = new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: MOST_PAGES });
      imports[name] = kind === 'memory' ? this.memory : () => 0;
    }
    for (const name of names.failures) imports[name] = fail;
    imports[names.growMemory] = (size: number) => this.#grow(size >>> 0);
    imports[names.clock] = (_id: number, _precision: bigint, address: number) => this.clock?.(address);
    if (this.#functions.size > 0) return imports;
    imports[names.registerFunction] = (name: number, ...details: number[]) => {
      const letters = this.bytes.subarray(name, this.bytes.indexOf(0, name));
      this.#functions.set(String.fromCharCode(...letters).split('(')[0], details[4]);
    };
    return imports;
  }

  #initialize(exports: WebAssembly.Exports, names: Names): void {
    const calls = exports as Record<string, CFunction>;
    const values = Object.values(exports);
    this.memory ??= values.find((item) => item instanceof WebAssembly.Memory) as WebAssembly.Memory;
    this.#table = values.find((item) => item instanceof WebAssembly.Table) as WebAssembly.Table;
    this.malloc = calls[names.malloc];
    this.free = calls[names.free];
    this.#view();
    calls[names.initStack]();
    this.stack = [calls[names.stackEnd](), calls[names.stackBase]()];
    calls[names.setStackLimits](this.stack[1], this.stack[0]);
    calls[names.start]();
    this.gauge = new HeapGauge(this.memory, this.malloc, this.free);
  }

  /** Box2D never checks an allocation, and would go on to write at address 0. So this throws rather than refusing. */
  #grow(size: number): boolean {
    const pages = this.bytes.length / PAGE;
    const needed = Math.ceil(size / PAGE);
    if (needed > MOST_PAGES) throw new Error('Box2D is out of memory');
    this.memory.grow(Math.min(Math.max(needed, Math.ceil(1.25 * pages)), MOST_PAGES) - pages);
    this.#view();
    return true;
  }

  #view(): void {
    this.floats = new Float32Array(this.memory.buffer);
    this.ints = new Int32Array(this.memory.buffer);
    this.bytes = new Uint8Array(this.memory.buffer);
  }
}

function fail(): never {
  throw new Error('Box2D aborted');
}
