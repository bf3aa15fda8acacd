import { Body } from '../../api/handles/body.js';
import { Collider } from '../../api/handles/collider.js';
import { Joint } from '../../api/handles/joint.js';
import { expected, invalid } from '../../base/checks/values.js';
import { SHAPE_TYPES, type ShapeType } from '../../collision/shapes/types.js';
import type { SceneContext } from '../../model/context.js';
import type { PhysicsBody, PhysicsCollider, PhysicsJoint } from '../../model/public/handles.js';
import { isPlainObject } from '../plain-data.js';

export type Handle = PhysicsBody | PhysicsCollider | PhysicsJoint;

const MAX_DEPTH = 32;

/**
 * The options as a file would give them back, so that an add-on runs the same before and after a save. Refuses what a
 * file cannot hold. `handles` are all that the options mention. `forHash` leaves them out of the copy.
 */
export function copyOptions<T>(context: SceneContext, given: T, forHash = false): { options: T; handles: Handle[] } {
  const handles = new Set<Handle>();
  const copy = (value: unknown, field: string, depth: number): unknown => {
    if (typeof value === 'function' || typeof value === 'symbol') refuse(field, value);
    if (typeof value !== 'object' || value === null) return value;
    if (depth > MAX_DEPTH) invalid('options', `are nested over ${MAX_DEPTH} deep, or hold themselves: flatten them`);
    const record = Body.recordOf(value) ?? Joint.recordOf(value) ?? Collider.recordOf(value);
    if (record) {
      context.checkOwns('body' in record ? record.body.context : record.context, field);
      handles.add(context.live(record, field).handle);
      return forHash ? 0 : value;
    }
    if (Array.isArray(value)) return Array.from(value, (item, i) => copy(item, `${field}[${i}]`, depth + 1));
    if (ArrayBuffer.isView(value) && 'slice' in value) return (value as Float64Array).slice();
    // A shape cannot change, and is cooked once for as long as it is the same object.
    if (Object.isFrozen(value) && SHAPE_TYPES.includes((value as { type: ShapeType }).type)) return value;
    const entries = isPlainObject(value) ? Object.entries(value) : (componentsOf(value) ?? refuse(field, value));
    // A file does not keep a key that is undefined.
    const kept = forHash ? entries.filter(([, item]) => item !== undefined) : entries;
    return Object.fromEntries(kept.map(([key, item]) => [key, copy(item, `${field}.${key}`, depth + 1)]));
  };
  return { options: copy(given, 'options', 0) as T, handles: [...handles] };
}

/** Any object with `x` and `y` is a vector or a quaternion to the rest of the API, whatever its class. */
function componentsOf(value: object): [string, unknown][] | undefined {
  const entries = [...'xyzw'].map((key): [string, unknown] => [key, Reflect.get(value, key)]);
  const numbers = entries.filter(([, item]) => typeof item === 'number');
  return numbers[1]?.[0] === 'y' ? numbers : undefined;
}

function refuse(field: string, value: unknown): never {
  expected(field, 'data that a scene file can hold (set anything else on the instance, after attach)', value);
}
