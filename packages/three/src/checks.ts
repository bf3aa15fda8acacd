import { PhysicsError, type PhysicsScene } from '@anyphys/core';

export function expected(field: string, requirement: string, value: unknown): never {
  const shown = Object(value) === value ? `that ${typeof value}` : String(value).slice(0, 40);
  throw new PhysicsError('invalid-argument', `${field} must be ${requirement}, not ${shown}`);
}

export function checkScene(scene: PhysicsScene): void {
  if (typeof scene?.createBody !== 'function') expected('scene', 'a physics scene from createScene', scene);
}
