/// <reference types="box2d-wasm" />
import { HeapGauge } from '@anyphys/core/driver';

/** These take and return bare addresses. The binding's classes would keep a wrapper object for each one. */
interface RawExports {
  _malloc(bytes: number): number;
  _free(address: number): void;
  _emscripten_bind_b2World_CreateBody_1(world: number, def: number): number;
  _emscripten_bind_b2World_DestroyBody_1(world: number, body: number): void;
  _emscripten_bind_b2Body_SetTransform_2(body: number, position: number, angle: number): void;
  _emscripten_bind_b2Body_SetAwake_1(body: number, awake: boolean): void;
  _emscripten_bind_b2Body_CreateFixture_2(body: number, shape: number, density: number): number;
  _emscripten_bind_b2Body_DestroyFixture_1(body: number, fixture: number): void;
  _emscripten_bind_b2Fixture_Refilter_0(fixture: number): void;
  _emscripten_bind_b2Contact_GetWorldManifold_1(contact: number, manifold: number): void;
}

/** By body id: where each body starts in an instance's views, or 0. */
export interface BodyAddresses {
  readonly byId: number[];
}

export type Binding = typeof Box2D & RawExports;

/** The names are minified. `c` makes the memory at least `bytes` long, and says whether it could. */
type Imports = { a: { c(bytes: number): boolean } };

export type Factory = (options: {
  locateFile?(name: string): string;
  instantiateWasm(imports: Imports, done: (instance: WebAssembly.Instance) => void): void;
}) => Promise<Binding>;

/**
 * One copy of the engine with a memory of its own. The views are replaced when the memory grows, so read them again
 * after any call that allocates.
 */
export class Instance {
  floats!: Float32Array;
  ints!: Int32Array;
  /** In radians a step. */
  maxTurn = 0;
  readonly b2: Binding;
  readonly memory: WebAssembly.Memory;
  readonly gauge: HeapGauge;

  static start(factory: Factory, compiled: WebAssembly.Module): Promise<Instance> {
    return new Promise((resolve, reject) => {
      let instance: Instance | undefined;
      const ready = factory({
        // Without this, the script works out a URL that it never uses.
        locateFile: String,
        instantiateWasm(imports, done) {
          const grow = imports.a.c;
          imports.a.c = (bytes) => {
            // Box2D never checks an allocation, and would go on to write at address 0.
            if (!grow(bytes)) throw new Error('Box2D is out of memory');
            if (instance) instance.#view();
            return true;
          };
          WebAssembly.instantiate(compiled, imports)
            .then(async (wasm) => {
              done(wasm);
              const memory = Object.values(wasm.exports).find((item) => item instanceof WebAssembly.Memory);
              instance = new Instance(await ready, memory as WebAssembly.Memory);
              return instance;
            })
            .then(resolve, reject);
        },
      });
    });
  }

  private constructor(b2: Binding, memory: WebAssembly.Memory) {
    this.b2 = b2;
    this.memory = memory;
    this.gauge = new HeapGauge(memory, b2._malloc, b2._free);
    this.#view();
  }

  /** Where an object of the binding starts in the views. */
  indexOf(object: Box2D.WrapperObject): number {
    return this.b2.getPointer(object) >> 2;
  }

  #view(): void {
    this.floats = new Float32Array(this.memory.buffer);
    this.ints = new Int32Array(this.memory.buffer);
  }
}
