// How a file refers to its own bodies, colliders and joints.

import { Body } from '../../api/handles/body.js';
import { suggest } from '../../base/checks/names.js';
import { checkArray, checkInteger, describe, invalid } from '../../base/checks/values.js';
import type { PhysicsBody, PhysicsJoint } from '../../model/public/handles.js';
import type { BodyRecord, JointRecord } from '../../model/records.js';
import { colliderAt } from './pairs.js';
import type { BodyKey } from './types.js';

/** A body's name if no other has it, or else its index. */
export function keyBodies(bodies: readonly BodyRecord[]): Map<BodyRecord, BodyKey> {
  const counts = new Map<unknown, number>();
  for (const { handle } of bodies) counts.set(handle.name, (counts.get(handle.name) ?? 0) + 1);
  return new Map(bodies.map((body, i) => [body, counts.get(body.handle.name) === 1 ? (body.handle.name ?? i) : i]));
}

/** For each handle that is saved, its kind and what finds it again. */
export function describeHandles(
  keys: ReadonlyMap<BodyRecord, BodyKey>,
  joints: readonly JointRecord[],
): Map<object, [kind: string, value: unknown]> {
  const handles = new Map<object, [string, unknown]>(joints.map(({ handle }, index) => [handle, ['joint', index]]));
  for (const [body, key] of keys) {
    handles.set(body.handle, ['body', key]);
    for (const [index, { handle }] of body.colliders.entries()) handles.set(handle, ['collider', [key, index]]);
  }
  return handles;
}

export function bodyFinder(bodies: readonly PhysicsBody[]): (key: unknown, field: string) => PhysicsBody {
  const named = new Map<string, PhysicsBody | null>();
  for (const body of bodies) if (body.name !== undefined) named.set(body.name, named.has(body.name) ? null : body);
  return (key, field) => {
    if (typeof key !== 'string') return bodies[checkInteger(key, field, 0, bodies.length - 1)];
    const body = named.get(key);
    if (body === null)
      invalid(field, `is ${describe(key)}, which several bodies are called: rename one, or give its index`);
    return body ?? refuseName(field, key, [...named.keys()], 'bodies');
  };
}

export function handleFinder(
  findBody: (key: unknown, field: string) => PhysicsBody,
  joints: readonly PhysicsJoint[],
): (kind: string, value: unknown, field: string) => object | undefined {
  return (kind, value, field) => {
    if (kind === 'body') return findBody(value, field);
    if (kind === 'joint') return joints[checkInteger(value, field, 0, joints.length - 1)];
    if (kind !== 'collider') return undefined;
    const [key, index] = checkArray(value as unknown[], field);
    return colliderAt(Body.recordOf(findBody(key, field)) as BodyRecord, index, field).handle;
  };
}

export function refuseName(field: string, name: string, names: readonly string[], section: string): never {
  const likely = names.length > 0 && names.length < 10_000 ? suggest(name, names) : '';
  const fix = likely.length > 0 && likely.length < 200 ? likely : 'add it there, or check the spelling';
  invalid(field, `is ${describe(name)}, which is not in the file's ${section}: ${fix}`);
}
