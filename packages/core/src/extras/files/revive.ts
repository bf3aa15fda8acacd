import { checkKeys } from '../../base/checks/names.js';
import { isRecord, MAX_FILE_DEPTH, mapValues } from './format.js';
import { copyUserData } from './user-data.js';

const VECTORS = new Set([
  ...['gravity', 'position', 'offset', 'linearVelocity', 'angularVelocity', 'centerOfMass', 'inertia', 'oneWay'],
  ...['anchor', 'anchorB', 'axis', 'size', 'points'],
]);
const ROTATIONS = new Set(['rotation', 'inertiaRotation']);
const XYZ = new Set('xyz');
const XYZW = new Set('xyzw');
const CAPS = new Set(['max', 'maxForce', 'breakForce', 'breakTorque', 'hitThreshold']);
/** The keys under which there is more to revive. */
const NESTED = new Set([
  ...['colliders', 'shape', 'children', 'frameA', 'frameB', 'limits', 'twist', 'motor', 'axes'],
  ...['x', 'y', 'z', 'rx', 'ry', 'rz'],
]);

/**
 * A copy of part of a file as the API takes it: with infinity for null, and `userData` of its own. A vector in a
 * game's code may have any other keys, but in a file one is a typing mistake, so that is refused here.
 */
export function revive<T>(json: unknown, field = 'desc', depth = 0): T {
  // What is nested deeper than this is too deep for the check that follows as well.
  if (!isRecord(json) || depth > MAX_FILE_DEPTH) return json as T;
  return mapValues(json, (value, key) => {
    if (key === 'userData') return copyUserData(value) ?? value;
    if (value === null) return key === 'min' ? -Infinity : CAPS.has(key) ? Infinity : null;
    const axes = VECTORS.has(key) ? XYZ : ROTATIONS.has(key) ? XYZW : undefined;
    if (!axes && !NESTED.has(key)) return value;
    const visit = (item: unknown, at: string): unknown =>
      axes && isRecord(item) ? checkKeys(item, at, axes) : revive(item, at, depth + 1);
    if (!Array.isArray(value)) return visit(value, `${field}.${key}`);
    return Array.from(value, (item, index) => (isRecord(item) ? visit(item, `${field}.${key}[${index}]`) : item));
  }) as T;
}
