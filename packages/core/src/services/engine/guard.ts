import { messageOf, PhysicsError } from '../../base/errors.js';
import type { Driver } from '../../collision/driver/driver.js';

export function engineFault(name: string, cause: unknown): PhysicsError {
  const message = `${name} failed (${messageOf(cause)}): dispose this scene and create another`;
  return new PhysicsError('engine-fault', message, { cause });
}

/**
 * A driver whose traps become `engine-fault` errors, after `onFault` has heard of them. Refusals pass through. Each
 * member is wrapped when it is first read, so there is no list of methods to keep up to date.
 */
export function guardDriver(driver: Driver, name: string, onFault: (fault: PhysicsError) => void): Driver {
  const guardMethod =
    (target: object, method: () => unknown) =>
    (...args: []): unknown => {
      try {
        return method.apply(target, args);
      } catch (error) {
        if (error instanceof PhysicsError && error.code !== 'engine-fault') throw error;
        const fault = engineFault(name, error);
        onFault(fault);
        throw fault;
      }
    };
  // The proxy is only the prototype, so later reads find a plain property.
  const guard = <T extends object>(target: T): T =>
    Object.create(
      new Proxy(target, {
        get(_, key, guarded) {
          let value: unknown = Reflect.get(target, key);
          if (typeof value === 'function') value = guardMethod(target, value as () => unknown);
          else if (value instanceof Object) value = guard(value);
          Object.defineProperty(guarded, key, { value });
          return value;
        },
      }),
    );
  const dispose = (): void => {
    try {
      driver.dispose();
    } catch {
      // An engine that trapped may trap again here. Dropping it is all that is left to do.
    }
  };
  return Object.defineProperty(guard(driver), 'dispose', { value: dispose });
}
