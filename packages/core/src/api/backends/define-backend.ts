import { checkArray, checkCap, checkFunction, checkObject, checkString } from '../../base/checks/values.js';
import type { BackendSpec } from '../../collision/driver/spec.js';
import type { PhysicsAPI } from '../../model/public/handles.js';
import { Backend } from '../../simulation/backend.js';
import { createScene } from '../scene/scene.js';

/** Makes a whole backend from a way to load its driver. Nothing is loaded until the backend is used. */
export function defineBackend(spec: BackendSpec): PhysicsAPI {
  const { name, capabilities, geometries, load } = checkObject(spec, 'spec');
  checkString(name, 'name');
  checkFunction(load, 'load');
  checkArray(geometries, 'geometries');
  checkObject(capabilities, 'capabilities');
  for (const key of ['dimensions', 'shapes', 'joints', 'features'] as const) {
    checkArray<unknown>(capabilities[key], `capabilities.${key}`);
  }
  for (const key of ['maxLinearSpeed', 'maxAngularSpeed'] as const) checkCap(capabilities[key], `capabilities.${key}`);
  return new Backend(spec, false, createScene).api;
}

/** For tests that wrap a driver. */
export function specOf(backend: PhysicsAPI): BackendSpec {
  return Backend.of(backend, 'backend').spec;
}
