// The properties of bodies, colliders and joints. They are immutable, and refer to records only by slot.

import type { Quaternion } from '../base/math/quaternion.js';
import type { Transform } from '../base/math/transform.js';
import type { Quat } from '../base/math/types.js';
import { type Vector, ZERO } from '../base/math/vector.js';
import type { AxisDef, BodyType, CombineRule } from '../collision/driver/defs.js';
import type { CookedShape } from '../collision/shapes/cooked.js';
import { DEFAULT_FILTER, type Filter } from './filter.js';
import type { FrictionRule } from './materials.js';

/** All of a body that a step does not change. */
export interface BodyProps {
  readonly type: BodyType;
  /** These four override what the colliders would give. */
  readonly mass: number | undefined;
  readonly centerOfMass: Vector | undefined;
  readonly inertia: Vector | undefined;
  readonly inertiaRotation: Quaternion | undefined;
  readonly gravityScale: number;
  readonly linearDamping: number;
  readonly angularDamping: number;
  readonly lockedAxes: number;
  readonly ccd: boolean;
  readonly canSleep: boolean;
  readonly enabled: boolean;
  readonly canCollide: boolean;
  readonly reportContacts: boolean;
  /** The slots of the bodies that `setPairCollides` keeps it from colliding with. */
  readonly ignored: readonly number[];
}

/** What a collider takes from its body's desc unless it has its own. */
export interface ColliderDefaults {
  readonly friction: number;
  readonly restitution: number;
  /** Undefined for the scene's rule. */
  readonly frictionCombine: FrictionRule | undefined;
  readonly restitutionCombine: CombineRule | undefined;
  readonly density: number;
  readonly surfaceVelocity: Readonly<Vector>;
  readonly sensor: boolean;
  readonly filter: Filter;
}

export interface ColliderProps extends ColliderDefaults {
  readonly shape: CookedShape;
  /** In the body's frame. */
  readonly pose: Transform;
  readonly oneWay: Vector | undefined;
}

export const COLLIDER_DEFAULTS: ColliderDefaults = {
  friction: 0.5,
  restitution: 0,
  frictionCombine: undefined,
  restitutionCombine: undefined,
  density: 1,
  surfaceVelocity: ZERO,
  sensor: false,
  filter: DEFAULT_FILTER,
};

export function colliderProps(
  shape: CookedShape,
  pose: Transform,
  {
    friction,
    restitution,
    frictionCombine,
    restitutionCombine,
    density,
    surfaceVelocity,
    sensor,
    filter,
  }: ColliderDefaults,
  oneWay: Vector | undefined,
): ColliderProps {
  return {
    shape,
    pose,
    friction,
    restitution,
    frictionCombine,
    restitutionCombine,
    density,
    surfaceVelocity,
    sensor,
    filter,
    oneWay,
  };
}

/** In game units. Each type reads the fields that it has. */
export interface JointProps {
  /** In the world when there is no body A. A target joint's is its target. */
  readonly frameA: Transform;
  readonly frameB: Transform;
  /** Six for a sixDof joint or a wheel. A ball has its twist, then its motor. A hinge, slider or distance has one. */
  readonly axes: readonly AxisDef[];
  /** Where a ball's motor turns B's frame to, in A's. */
  readonly goal: Readonly<Quat>;
  readonly swing: number;
  /** A spring's rest length, or a distance joint's length at the start. */
  readonly length: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly frequency: number;
  readonly dampingRatio: number;
  readonly maxForce: number;
  readonly collideConnected: boolean;
  readonly breakForce: number;
  readonly breakTorque: number;
}

export const NONE: readonly never[] = [];
