import { Quaternion } from '../math/quaternion.js';
import { IDENTITY, Transform } from '../math/transform.js';
import type { Quat } from '../math/types.js';
import { Vector } from '../math/vector.js';
import { checkNumber, expected, invalid, isArrayLike, LARGEST } from './values.js';

export type Dimensions = 2 | 3;

export const POSE_KEYS: ReadonlySet<string> = new Set(['position', 'rotation']);

function inRange(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) <= LARGEST;
}

/** Reads a `Vec3Like`. In 2D its z is checked, then dropped. */
export function readVector(value: unknown, field: string, dimensions: Dimensions, out = new Vector()): Vector {
  if (typeof value !== 'object' || value === null) expected(field, '{ x, y, z } or [x, y, z]', value);
  const named = value as Partial<Quat>;
  // The usual case has a path of its own, on which no number is boxed.
  if (typeof named.x === 'number' && typeof named.y === 'number' && typeof named.z === 'number') {
    if (Math.abs(named.x) + Math.abs(named.y) + Math.abs(named.z) <= LARGEST) {
      out.x = named.x;
      out.y = named.y;
      out.z = dimensions === 2 ? 0 : named.z;
      return out;
    }
  }
  const listed = value as ArrayLike<number>;
  const isList = named.x === undefined && isArrayLike(value);
  if (isList && (listed.length < 2 || listed.length > 3)) expected(field, '2 or 3 numbers', value);
  const x = (isList ? listed[0] : named.x) as number;
  const y = (isList ? listed[1] : named.y) as number;
  let z = isList ? listed[2] : named.z;
  if (z === undefined) z = 0;
  if (!(inRange(x) && inRange(y) && inRange(z))) refuseComponents(field, [x, y, z]);
  out.x = x;
  out.y = y;
  out.z = dimensions === 2 ? 0 : z;
  return out;
}

/** Reads a vector and makes it unit length. */
export function readDirection(value: unknown, field: string, dimensions: Dimensions, out = new Vector()): Vector {
  if (readVector(value, field, dimensions, out).length() < 1e-150) {
    invalid(field, `has no length${dimensions === 2 ? ' in the XY plane' : ''}: give a direction that is not zero`);
  }
  return Math.abs(out.dot(out) - 1) < 1e-14 ? out : out.normalize();
}

/** Reads an `AngularLike`. In 2D only its z is kept. */
export function readAngular(value: unknown, field: string, dimensions: Dimensions, out = new Vector()): Vector {
  if (typeof value === 'number') return out.set(0, 0, checkNumber(value, field));
  readVector(value, field, 3, out);
  return dimensions === 2 ? out.set(0, 0, out.z) : out;
}

/** Reads a `RotationLike` and normalises it. In 2D only its twist about Z is kept. */
export function readRotation(
  value: unknown,
  field: string,
  dimensions: Dimensions,
  out = new Quaternion(),
): Quaternion {
  if (typeof value === 'number') return out.setAngle(checkNumber(value, field));
  const isObject = typeof value === 'object' && value !== null;
  const isList = isObject && (value as Quat).w === undefined && isArrayLike(value);
  if (!isObject || (isList && (value as number[]).length !== 4)) {
    expected(field, 'a quaternion (x, y, z, w) or radians about Z', value);
  }
  const named = value as Quat;
  const listed = value as number[];
  const x = isList ? listed[0] : named.x;
  const y = isList ? listed[1] : named.y;
  const z = isList ? listed[2] : named.z;
  const w = isList ? listed[3] : named.w;
  if (!(inRange(x) && inRange(y) && inRange(z) && inRange(w))) refuseComponents(field, [x, y, z, w]);
  if (out.set(x, y, z, w).dot(out) < 1e-24) invalid(field, 'is a zero quaternion: no rotation is [0, 0, 0, 1]');
  if (dimensions === 2) out.set(0, 0, z, z * z + w * w < 1e-24 ? 1 : w);
  // Leaving a unit quaternion alone lets a rotation be read, saved and written back without drifting.
  return Math.abs(out.dot(out) - 1) < 1e-14 ? out : out.normalize();
}

/** Reads a position and a rotation that may each be left out. Gives the shared `IDENTITY` when both are. */
export function readPose(
  position: unknown,
  rotation: unknown,
  positionField: string,
  dimensions: Dimensions,
): Transform {
  if (position === undefined && rotation === undefined) return IDENTITY;
  const pose = new Transform();
  if (position !== undefined) readVector(position, positionField, dimensions, pose.position);
  if (rotation !== undefined) readRotation(rotation, 'rotation', dimensions, pose.rotation);
  return pose;
}

function refuseComponents(field: string, components: unknown[]): void {
  for (const [index, component] of components.entries()) checkNumber(component, `${field}.${'xyzw'[index]}`);
}
