import type { PhysicsShape, Vec3, Vec3Like } from '@anyphys/core';
import {
  type BodyRecord,
  type ColliderRecord,
  type CookedShape,
  checkBoolean,
  checkNonNegative,
  cookShape,
  expected,
  invalid,
  LARGEST,
  readVector,
} from '@anyphys/core/internal';
import type { Vector } from '@anyphys/core/math';

/** The options that are also properties. */
export const SETTINGS = {
  stepHeight: checkNonNegative,
  snapDistance: checkNonNegative,
  mass: checkNonNegative,
  pushable: checkBoolean,
  maxSlope(value: unknown, field: string): number {
    const isAngle = typeof value === 'number' && value >= 0 && value <= Math.PI / 2;
    return isAngle ? value : expected(field, 'from 0 to π/2 radians', value);
  },
};

/** As the core's `readVector`, which it leaves the errors to, but with no number boxed for a list or a 2D vector. */
export function readMotion(value: Vec3Like, field: string, dimensions: 2 | 3, out: Vector): Vector {
  out.set(0, 0, 0);
  const isRead = Array.isArray(value) ? readList(value, out) : readNamed(value as Vec3, out);
  if (!isRead || !(Math.abs(out.x) + Math.abs(out.y) + Math.abs(out.z) <= LARGEST)) readVector(value, field, 3, out);
  if (dimensions === 2) out.z = 0;
  return out;
}

function readList(list: readonly number[], out: Vector): boolean {
  if (list.length > 3 || typeof list[0] !== 'number' || typeof list[1] !== 'number') return false;
  out.x = list[0];
  out.y = list[1];
  if (list.length === 3 && typeof list[2] === 'number') out.z = list[2];
  else return list.length === 2;
  return true;
}

function readNamed(named: Vec3, out: Vector): boolean {
  if (typeof named !== 'object' || named === null) return false;
  if (typeof named.x !== 'number' || typeof named.y !== 'number') return false;
  out.x = named.x;
  out.y = named.y;
  if (typeof named.z === 'number') out.z = named.z;
  else return named.z === undefined;
  return true;
}

export function readShape(shape: PhysicsShape, dimensions: 2 | 3, field: string): CookedShape {
  return checkConvex(cookShape(shape, dimensions, field), field);
}

export function checkConvex(shape: CookedShape, field: string): CookedShape {
  if (shape.hollow || shape.pieces.length > 1)
    invalid(field, 'is not one convex piece: give a box, capsule, sphere, cylinder or convexMesh');
  return shape;
}

/** The collider that gives a body's character its shape. */
export function solidOf({ colliders, props }: BodyRecord): ColliderRecord {
  const solids = colliders.filter((collider) => !collider.props.sensor);
  if (props.type !== 'kinematic') invalid('body', `is ${props.type}: set its type to 'kinematic' first`);
  if (solids.length !== 1)
    invalid('body', `has ${solids.length} solid colliders: give it one, and make any others sensors`);
  checkConvex(solids[0].props.shape, "body's shape");
  return solids[0];
}
