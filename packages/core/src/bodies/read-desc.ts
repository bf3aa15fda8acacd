import { requireFeature, requireRotation } from '../backends/support.js';
import type { PhysicsAPI } from '../backends/types.js';
import { checkChoice, checkKeys } from '../base/checks/names.js';
import {
  checkArray,
  checkBoolean,
  checkMass,
  checkNonNegative,
  checkNumber,
  checkString,
  expected,
  optional,
} from '../base/checks/values.js';
import { readAngular, readPose, readRotation, readVector } from '../base/checks/vectors.js';
import { IDENTITY, type Transform } from '../base/math/transform.js';
import type { Vector } from '../base/math/vector.js';
import { type ColliderSpec, DEFAULT_KEYS, readColliderDesc, readDefaults, readShape } from '../colliders/read-desc.js';
import { COLLIDER_DEFAULTS, type ColliderDefaults, colliderProps } from '../colliders/record.js';
import { LOCK_X, LOCK_Y, LOCK_Z } from '../collision/driver/defs.js';
import { checkReach } from '../scene/limits.js';
import type { World } from '../scene/world.js';
import { type BodyProps, NONE } from './record.js';
import type { BodyDesc, BodyType, RotationLock } from './types.js';

/** A `BodyDesc` that was checked. */
export interface BodySpec {
  /** `colliders` is filled in once there is a body to own them. */
  readonly props: Omit<BodyProps, 'colliders'> & { colliders: BodyProps['colliders'] };
  readonly defaults: ColliderDefaults;
  readonly colliders: readonly ColliderSpec[];
  readonly pose: Transform;
  readonly linear: Vector | undefined;
  readonly angular: Vector | undefined;
  readonly sleeping: boolean;
  readonly name: string | undefined;
}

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

export function requireSpin(backend: PhysicsAPI, spin: Vector, field: string): Vector {
  if (!spin.isZero()) requireFeature(backend, 'rotation', field);
  return spin;
}

export function readBodyDesc(world: World, desc: BodyDesc): BodySpec {
  checkKeys(desc, 'body', KEYS);
  const { backend, dimensions } = world;
  const { centerOfMass, inertia, inertiaRotation, linearVelocity, angularVelocity } = desc;
  const props: BodySpec['props'] = {
    type: optional(desc.type, 'type', checkType, 'dynamic' as const),
    mass: optional(desc.mass, 'mass', checkMass, undefined),
    centerOfMass: centerOfMass === undefined ? undefined : readVector(centerOfMass, 'centerOfMass', dimensions),
    inertia: inertia === undefined ? undefined : readInertia(world, inertia),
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
    colliders: NONE,
    joints: NONE,
    ignored: NONE,
  };
  const defaults = readDefaults(world, desc, COLLIDER_DEFAULTS);
  const spec: BodySpec = {
    props,
    defaults,
    colliders: readColliders(world, desc, props.type, defaults),
    pose: readPose(desc.position, desc.rotation, 'position', dimensions),
    linear: linearVelocity === undefined ? undefined : readVector(linearVelocity, 'linearVelocity', dimensions),
    angular: angularVelocity === undefined ? undefined : readAngular(angularVelocity, 'angularVelocity', dimensions),
    sleeping: optional(desc.sleeping, 'sleeping', checkBoolean, false),
    name: optional(desc.name, 'name', checkString, undefined),
  };
  checkReach(world, spec.pose.position, 'position');
  requireRotation(backend, spec.pose.rotation, 'rotation');
  if (spec.angular) requireSpin(backend, spec.angular, 'angularVelocity');
  if (props.ccd) requireFeature(backend, 'ccd', 'ccd');
  if (spec.sleeping) requireFeature(backend, 'sleeping', 'sleeping');
  return spec;
}

function readInertia(world: World, value: unknown): Vector {
  const inertia = readAngular(value, 'inertia', world.dimensions);
  const least = Math.min(inertia.x, inertia.y, inertia.z);
  return least < 0 ? expected('inertia', '0 or more about each axis', least) : inertia;
}

function readColliders(world: World, desc: BodyDesc, type: BodyType, defaults: ColliderDefaults): ColliderSpec[] {
  const specs: ColliderSpec[] = [];
  if (desc.shape !== undefined) {
    const props = colliderProps(readShape(world, desc.shape, type), IDENTITY, defaults, undefined);
    specs.push({ props, name: undefined, userData: undefined });
  }
  if (desc.colliders !== undefined) {
    for (const [i, collider] of checkArray(desc.colliders, 'colliders').entries()) {
      specs.push(readColliderDesc(world, collider, type, defaults, `colliders[${i}]`));
    }
  }
  return specs;
}
