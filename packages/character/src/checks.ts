import type { PhysicsShape } from '@anyphys/core';
import {
  type BodyRecord,
  type ColliderRecord,
  type CookedShape,
  checkBoolean,
  checkNonNegative,
  cookShape,
  expected,
  invalid,
} from '@anyphys/core/internal';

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
