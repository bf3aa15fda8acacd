import { PhysicsError } from '../base/errors.js';
import { NO_ROTATION } from '../base/math/quaternion.js';
import type { Quat } from '../base/math/types.js';
import type { Vector } from '../base/math/vector.js';
import type { Feature, JointType } from '../collision/driver/capabilities.js';
import type { CookedShape } from '../collision/shapes/cooked.js';
import type { PhysicsAPI } from './public/handles.js';

export const FEATURES: readonly Feature[] = [
  'rotation',
  'friction',
  'restitution',
  'sleeping',
  'ccd',
  'jointForces',
  'exactRollback',
];

export const JOINT_TYPES: readonly JointType[] = [
  'fixed',
  'hinge',
  'slider',
  'ball',
  'distance',
  'spring',
  'target',
  'sixDof',
  'wheel',
];

export function unsupported(backend: PhysicsAPI, field: string, need: string): never {
  throw new PhysicsError('unsupported', `${field} needs ${need}, which ${backend.name} lacks: use another backend`);
}

export function hasFeature(backend: PhysicsAPI, feature: Feature): boolean {
  return backend.capabilities.features.includes(feature);
}

export function requireFeature(backend: PhysicsAPI, feature: Feature, field: string): void {
  if (!hasFeature(backend, feature)) unsupported(backend, field, `the '${feature}' feature`);
}

export function requireRotation(backend: PhysicsAPI, rotation: Readonly<Quat>, field: string): void {
  if (!NO_ROTATION.equals(rotation)) requireFeature(backend, 'rotation', field);
}

/** The engine is given it as a sixDof joint. */
export function requireRotationMotor(backend: PhysicsAPI): void {
  if (!backend.capabilities.joints.includes('sixDof')) unsupported(backend, 'motor', 'sixDof joints');
}

export function requireSpin(backend: PhysicsAPI, spin: Vector, field: string): Vector {
  if (!spin.isZero()) requireFeature(backend, 'rotation', field);
  return spin;
}

export function requireShape(backend: PhysicsAPI, shape: CookedShape, field: string): void {
  for (const type of shape.types) {
    if (!backend.capabilities.shapes.includes(type)) unsupported(backend, field, `${type} shapes`);
  }
  for (const piece of shape.pieces) requireRotation(backend, piece.pose.rotation, field);
}
