import type { PhysicsAPI, PhysicsScene } from '@anyphys/core';
import { type BackendSpec, type Driver, type DriverHost, defineBackend } from '@anyphys/core/driver';
import { specOf } from '../../core/src/api/backends/define-backend.js';

/** A view of `target` with some members replaced. */
export function override<T extends object>(target: T, members: Partial<T>): T {
  return new Proxy(target, {
    get(_, key) {
      const value = Reflect.get(key in members ? members : target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

export interface Changes {
  spec?: Partial<BackendSpec>;
  driver?(driver: Driver): Partial<Driver>;
  host?(host: DriverHost): Partial<DriverHost>;
  /** Patches each new scene in place. */
  scene?(scene: PhysicsScene): void;
}

/** A new backend on the same engine, changed at its driver or at its public API. */
export function wrap(backend: PhysicsAPI, changes: Changes): PhysicsAPI {
  const spec = specOf(backend);
  const wrapped = defineBackend({
    ...spec,
    ...changes.spec,
    async load() {
      const engine = await spec.load();
      return {
        build: engine.build,
        async createDriver(settings, host) {
          const driver = await engine.createDriver(settings, override(host, changes.host?.(host) ?? {}));
          return override(driver, changes.driver?.(driver) ?? {});
        },
      };
    },
  });
  if (!changes.scene) return wrapped;
  return override(wrapped, {
    async createScene(settings) {
      const scene = await wrapped.createScene(settings);
      changes.scene?.(scene);
      return scene;
    },
  });
}
