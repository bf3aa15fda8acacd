import { checkKeys } from '../../base/checks/names.js';
import { isRecord, MAX_FILE_DEPTH, mapValues } from './format.js';

/** The vectors that have as many numbers as the scene has dimensions. A shape's may have three in any scene. */
const SCENE_VECTORS = new Set([
  ...['gravity', 'position', 'offset', 'linearVelocity', 'centerOfMass', 'oneWay', 'anchor', 'anchorB'],
  ...['force', 'stepForce', 'impulse', 'surfaceVelocity'],
]);
/** Those that are usually two numbers in 2D. The rest lie along Z there. */
const PLANAR = new Set([...SCENE_VECTORS, 'size', 'scale', 'points']);
const VECTORS = new Set([
  ...PLANAR,
  'angularVelocity',
  'inertia',
  'axis',
  'axle',
  ...['torque', 'stepTorque', 'angularImpulse'],
]);
const ROTATIONS = new Set(['rotation', 'inertiaRotation']);
const XYZ = new Set('xyz');
const XYZW = new Set('xyzw');
const CAPS = new Set(['max', 'maxForce', 'breakForce', 'breakTorque', 'hitThreshold']);
/** The keys under which there is more to revive. */
const NESTED = new Set([
  ...['colliders', 'shape', 'children', 'frameA', 'frameB', 'limits', 'twist', 'motor', 'axes', 'pending', 'target'],
  ...['x', 'y', 'z', 'rx', 'ry', 'rz'],
]);

/** Checks a vector that is written as a list. `ignoresZ` is whether a 2D scene would drop its third number. */
export type ListCheck = (list: readonly unknown[], field: string, ignoresZ: boolean) => void;

/**
 * A copy of part of a file as the API takes it: with infinity for null. Its `userData` is read later. A
 * vector in a game's code may have any other keys, but in a file one is a typing mistake, so that is refused here.
 */
export function revive<T>(json: unknown, checkList: ListCheck, field = 'desc', depth = 0): T {
  // What is nested deeper than this is too deep for the check that follows as well.
  if (!isRecord(json) || depth > MAX_FILE_DEPTH) return json as T;
  return mapValues(json, (value, key) => {
    if (value === null) return key === 'min' ? -Infinity : CAPS.has(key) ? Infinity : null;
    const axes = VECTORS.has(key) ? XYZ : ROTATIONS.has(key) ? XYZW : undefined;
    if (!axes && !NESTED.has(key)) return value;
    const visit = (item: unknown, at: string): unknown => {
      if (!axes) return revive(item, checkList, at, depth + 1);
      if (isRecord(item)) return checkKeys(item, at, axes);
      if (PLANAR.has(key) && Array.isArray(item))
        checkList(item, at, SCENE_VECTORS.has(key) && !field.includes('.children'));
      return item;
    };
    const at = `${field}.${key}`;
    if (!Array.isArray(value)) return visit(value, at);
    if (axes && key !== 'points') return visit(value, at);
    return Array.from(value, (item, index) => visit(item, `${at}[${index}]`));
  }) as T;
}
