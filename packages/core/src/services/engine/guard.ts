import { messageOf, PhysicsError } from '../../base/errors.js';
import type { Driver } from '../../collision/driver/driver.js';

type Call = (a: unknown, b: unknown, c: unknown, d: unknown) => unknown;

const TABLES = ['shapes', 'bodies', 'parts', 'joints', 'rollback'];
const METHODS = [
  ...['add', 'update', 'remove', 'refilter', 'setPose', 'getPose', 'setVelocity', 'getVelocity', 'applyForce'],
  ...['moveKinematic', 'setAwake', 'getReaction', 'save', 'restore'],
  ...['setGravity', 'reportContacts', 'step', 'memoryUsed', 'native'],
];

export function engineFault(name: string, cause: unknown): PhysicsError {
  const message = `${name} failed (${messageOf(cause)}): dispose this scene and create another`;
  return new PhysicsError('engine-fault', message, { cause });
}

/** A driver whose traps become `engine-fault` errors, after `onFault` has heard of them. Refusals pass through. */
export function guardDriver(driver: Driver, name: string, onFault: (fault: PhysicsError) => void): Driver {
  const rethrow = (error: unknown): never => {
    if (error instanceof PhysicsError && error.code !== 'engine-fault') throw error;
    const fault = engineFault(name, error);
    onFault(fault);
    throw fault;
  };
  const guard = (target: object): object => {
    const members = target as Record<string, unknown>;
    const guarded: Record<string, unknown> = {};
    for (const key of TABLES) if (members[key] && target === driver) guarded[key] = guard(members[key]);
    for (const key of METHODS) {
      const method = members[key] as Call | undefined;
      if (typeof method !== 'function') continue;
      // Four named parameters, because a rest parameter would allocate on every call.
      guarded[key] = ((a, b, c, d) => {
        try {
          return method.call(target, a, b, c, d);
        } catch (error) {
          return rethrow(error);
        }
      }) satisfies Call;
    }
    return guarded;
  };
  const dispose = (): void => {
    try {
      driver.dispose();
    } catch {
      // An engine that trapped may trap again here. Dropping it is all that is left to do.
    }
  };
  return Object.assign(guard(driver) as Driver, { dispose });
}
