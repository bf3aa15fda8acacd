import { type BodyEvents, PhysicsError, type PhysicsScene } from '@anyphys/core';
import type { EntityBodyDesc, EntityState, TransformAccess } from './types.js';

const STATE_KEYS: readonly (keyof EntityState)[] = ['position', 'rotation', 'linearVelocity', 'angularVelocity'];
const EVENTS: readonly (keyof BodyEvents)[] = [
  ...(['contactEnter', 'contactStay', 'contactExit', 'hit'] as const),
  ...(['triggerEnter', 'triggerStay', 'triggerExit', 'sleep', 'wake'] as const),
];

export function invalid(message: string): never {
  throw new PhysicsError('invalid-argument', message);
}

function expected(field: string, requirement: string, value: unknown): never {
  const shown = Object(value) === value ? `that ${typeof value}` : String(value).slice(0, 40);
  return invalid(`${field} must be ${requirement}, not ${shown}`);
}

function checkObject(value: unknown, field: string): void {
  if (typeof value !== 'object' || value === null) expected(field, 'an object', value);
}

export function checkBoolean(value: unknown, field: string): void {
  if (typeof value !== 'boolean') expected(field, 'true or false', value);
}

export function checkEntity(entity: unknown): void {
  if (entity === null || entity === undefined || Number.isNaN(entity)) expected('entity', 'a node or an id', entity);
}

export function checkHost<E>(scene: PhysicsScene, transforms: TransformAccess<E>): void {
  if (typeof scene?.createBody !== 'function') expected('scene', 'a scene from createScene', scene);
  checkObject(transforms, 'transforms');
  for (const key of ['parentOf', 'readLocal', 'writeLocal'] as const) {
    if (typeof transforms[key] !== 'function') expected(`transforms.${key}`, 'a function', transforms[key]);
  }
  for (const key of ['readScale', 'readShear', 'writeRender', 'clearRender', 'takeDirty'] as const) {
    const method = transforms[key];
    if (method !== undefined && typeof method !== 'function') expected(`transforms.${key}`, 'a function', method);
  }
}

/** Checks the fields that are not passed on to the core. */
export function checkDesc(desc: EntityBodyDesc): void {
  checkObject(desc, 'desc');
  for (const key of ['position', 'rotation']) {
    if (key in desc) invalid(`${key} comes from the entity: set it on the entity's transform`);
  }
  for (const key of ['collisionWake', 'collideOnAnchor', 'predicted', 'syncRotation'] as const) {
    if (desc[key] !== undefined) checkBoolean(desc[key], key);
  }
  if (desc.colliders !== undefined && !Array.isArray(desc.colliders)) expected('colliders', 'an array', desc.colliders);
}

export function checkState(state: EntityState): void {
  checkObject(state, 'state');
  for (const key in state) {
    if (!STATE_KEYS.includes(key as never)) expected('each key of state', `one of ${STATE_KEYS.join(', ')}`, key);
  }
}

export function checkListener(type: keyof BodyEvents, listener: unknown): void {
  if (!EVENTS.includes(type)) expected('type', `one of ${EVENTS.join(', ')}`, type);
  if (typeof listener !== 'function') expected('listener', 'a function', listener);
}
