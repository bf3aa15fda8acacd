import { checkChoice, checkKeys } from '../../base/checks/names.js';
import {
  checkArray,
  checkBoolean,
  checkMass,
  checkNonNegative,
  checkNumber,
  checkString,
  expected,
  optional,
} from '../../base/checks/values.js';
import { readAngular, readPose, readRotation, readVector } from '../../base/checks/vectors.js';
import { IDENTITY } from '../../base/math/transform.js';
import type { Vector } from '../../base/math/vector.js';
import { type BodyType, LOCK_X, LOCK_Y, LOCK_Z } from '../../collision/driver/defs.js';
import type { SceneContext } from '../../model/context.js';
import { checkReach } from '../../model/limits.js';
import { type BodyProps, COLLIDER_DEFAULTS, type ColliderDefaults, colliderProps, NONE } from '../../model/props.js';
import type { BodyDesc, RotationLock } from '../../model/public/descs.js';
import { requireFeature, requireRotation, requireSpin } from '../../model/support.js';
import type { BodySpec, ColliderSpec } from '../../simulation/edits/specs.js';
import { DEFAULT_KEYS, readColliderDesc, readDefaults, readShape } from './read-collider.js';

const KEYS = new Set([
  ...['type', 'shape', 'colliders', 'position', 'rotation', 'linearVelocity', 'angularVelocity', 'mass'],
  ...['centerOfMass', 'inertia', 'inertiaRotation', 'gravityScale', 'linearDamping', 'angularDamping'],
  ...['fixedRotation', 'ccd', 'canSleep', 'sleeping', 'enabled', 'canCollide', 'reportContacts', 'name', 'userData'],
  ...DEFAULT_KEYS,
]);
const AXIS_KEYS = new Set(['x', 'y', 'z']);
const TYPES = ['dynamic', 'kinematic', 'static'] as const;
export const LOCK_ALL = LOCK_X | LOCK_Y | LOCK_Z;

export function checkType(value: unknown, field: string): BodyType {
  return checkChoice(value, field, TYPES);
}

export function readLock(lock: RotationLock, field: string): number {
  if (typeof lock !== 'object') return checkBoolean(lock, field) ? LOCK_ALL : 0;
  checkKeys(lock, field, AXIS_KEYS);
  const bit = (axis: 'x' | 'y' | 'z', value: number) =>
    optional(lock[axis], `${field}.${axis}`, checkBoolean, false) ? value : 0;
  return bit('x', LOCK_X) | bit('y', LOCK_Y) | bit('z', LOCK_Z);
}

export function writeLock(axes: number): RotationLock {
  if (axes === 0 || axes === LOCK_ALL) return axes !== 0;
  return { x: (axes & LOCK_X) !== 0, y: (axes & LOCK_Y) !== 0, z: (axes & LOCK_Z) !== 0 };
}

export function readBodyDesc(context: SceneContext, desc: BodyDesc): BodySpec {
  checkKeys(desc, 'body', KEYS);
  const { backend, dimensions } = context;
  const { centerOfMass, inertia, inertiaRotation, linearVelocity, angularVelocity } = desc;
  const props: BodyProps = {
    type: optional(desc.type, 'type', checkType, 'dynamic' as const),
    mass: optional(desc.mass, 'mass', checkMass, undefined),
    centerOfMass: centerOfMass === undefined ? undefined : readVector(centerOfMass, 'centerOfMass', dimensions),
    inertia: inertia === undefined ? undefined : readInertia(context, inertia),
    inertiaRotation: inertiaRotation === undefined ? undefined : readRotation(inertiaRotation, 'inertiaRotation', 3),
    gravityScale: optional(desc.gravityScale, 'gravityScale', checkNumber, 1),
    linearDamping: optional(desc.linearDamping, 'linearDamping', checkNonNegative, 0),
    angularDamping: optional(desc.angularDamping, 'angularDamping', checkNonNegative, 0),
    lockedAxes: optional(desc.fixedRotation, 'fixedRotation', readLock, 0),
    ccd: optional(desc.ccd, 'ccd', checkBoolean, false),
    canSleep: optional(desc.canSleep, 'canSleep', checkBoolean, true),
    enabled: optional(desc.enabled, 'enabled', checkBoolean, true),
    canCollide: optional(desc.canCollide, 'canCollide', checkBoolean, true),
    reportContacts: optional(desc.reportContacts, 'reportContacts', checkBoolean, false),
    ignored: NONE,
  };
  const defaults = readDefaults(context, desc, COLLIDER_DEFAULTS);
  const spec: BodySpec = {
    props,
    defaults,
    colliders: readColliders(context, desc, props.type, defaults),
    pose: readPose(desc.position, desc.rotation, 'position', dimensions),
    linear: linearVelocity === undefined ? undefined : readVector(linearVelocity, 'linearVelocity', dimensions),
    angular: angularVelocity === undefined ? undefined : readAngular(angularVelocity, 'angularVelocity', dimensions),
    sleeping: optional(desc.sleeping, 'sleeping', checkBoolean, false),
    name: optional(desc.name, 'name', checkString, undefined),
    userData: desc.userData,
  };
  checkReach(context, spec.pose.position, 'position');
  requireRotation(backend, spec.pose.rotation, 'rotation');
  if (spec.angular) requireSpin(backend, spec.angular, 'angularVelocity');
  if (props.ccd) requireFeature(backend, 'ccd', 'ccd');
  if (spec.sleeping) requireFeature(backend, 'sleeping', 'sleeping');
  return spec;
}

function readInertia(context: SceneContext, value: unknown): Vector {
  const inertia = readAngular(value, 'inertia', context.dimensions);
  const least = Math.min(inertia.x, inertia.y, inertia.z);
  return least < 0 ? expected('inertia', '0 or more about each axis', least) : inertia;
}

function readColliders(
  context: SceneContext,
  desc: BodyDesc,
  type: BodyType,
  defaults: ColliderDefaults,
): ColliderSpec[] {
  const specs: ColliderSpec[] = [];
  if (desc.shape !== undefined) {
    const props = colliderProps(readShape(context, desc.shape, type), IDENTITY, defaults, undefined);
    specs.push({ props, name: undefined, userData: undefined });
  }
  if (desc.colliders !== undefined) {
    for (const [i, collider] of checkArray(desc.colliders, 'colliders').entries()) {
      specs.push(readColliderDesc(context, collider, type, defaults, `colliders[${i}]`));
    }
  }
  return specs;
}
