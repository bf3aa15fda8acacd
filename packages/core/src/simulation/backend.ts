import { expected } from '../base/checks/values.js';
import { messageOf, PhysicsError } from '../base/errors.js';
import { RELEASE } from '../base/release.js';
import type { Driver, DriverHost, DriverSettings, Engine } from '../collision/driver/driver.js';
import type { BackendSpec } from '../collision/driver/spec.js';
import type { PhysicsAPI, PhysicsScene } from '../model/public/handles.js';
import type { PhysicsSettings } from '../model/public/settings.js';

const backends = new WeakMap<object, Backend>();

/** The part of a fingerprint that is not the scene's. The engine must be loaded. */
export function describeBackend({ name, engineVersion, build, capabilities }: PhysicsAPI): string {
  const rollback = capabilities.features.includes('exactRollback') ? '' : ' without exact rollback';
  return `anyphys ${RELEASE}, ${name} ${engineVersion}, ${build?.name} build${rollback}`;
}

/** What stands behind a `PhysicsAPI`: its engine, once loaded, and its scenes. */
export class Backend {
  declare readonly spec: BackendSpec;
  declare readonly inert: boolean;
  declare readonly api: PhysicsAPI;
  /** The scenes that run on it. */
  readonly scenes = new Set<{ dispose(): void }>();
  #loading: Promise<Engine> | undefined;
  #engine: Engine | undefined;

  constructor(
    spec: BackendSpec,
    inert: boolean,
    createScene: (backend: Backend, settings: PhysicsSettings) => Promise<PhysicsScene>,
  ) {
    const self = this;
    const { capabilities } = spec;
    // The core hands an engine a tile map as boxes and polygons.
    const hasTiles = capabilities.dimensions.includes(2) && capabilities.shapes.includes('box');
    this.spec = spec;
    this.inert = inert;
    this.api = {
      name: spec.name,
      engineVersion: spec.engineVersion,
      capabilities: {
        ...capabilities,
        shapes: [...new Set([...capabilities.shapes, ...(hasTiles ? ['tiles' as const] : [])])],
      },
      get build() {
        return self.#engine?.build;
      },
      preload: async () => {
        await this.#load();
      },
      createScene: (settings = {}) => createScene(this, settings),
      shutdown: () => {
        for (const scene of this.scenes) scene.dispose();
        this.#loading = undefined;
        this.#engine = undefined;
      },
    };
    backends.set(this.api, this);
  }

  static of(api: PhysicsAPI, field: string): Backend {
    return backends.get(api) ?? expected(field, 'a backend made by defineBackend', api);
  }

  async createDriver(settings: DriverSettings, host: DriverHost): Promise<Driver> {
    const engine = await this.#load();
    try {
      return await engine.createDriver(settings, host);
    } catch (error) {
      throw this.#toLoadError(error);
    }
  }

  #load(): Promise<Engine> {
    if (this.#loading) return this.#loading;
    const loading: Promise<Engine> = (async () => this.spec.load())().then(
      (engine) => {
        if (this.#loading === loading) this.#engine = engine;
        return engine;
      },
      (error) => {
        if (this.#loading === loading) this.#loading = undefined;
        throw this.#toLoadError(error);
      },
    );
    this.#loading = loading;
    return loading;
  }

  #toLoadError(cause: unknown): PhysicsError {
    if (cause instanceof PhysicsError) return cause;
    // Each browser has its own words for this.
    if (/out of memory|(not|failed to) (allocate|reserve)/i.test(messageOf(cause))) {
      const fix = 'dispose some, since a page holds about 120';
      return new PhysicsError('capacity', `${this.api.name} has no memory for another scene: ${fix}`, { cause });
    }
    const fix = "if its wasm was not found, give its location in the factory's wasm option";
    return new PhysicsError('load-failed', `${this.api.name} could not load (${messageOf(cause)}): ${fix}`, { cause });
  }
}
