import { square } from '../base/math/elementary.js';
import { NO_ROTATION } from '../base/math/quaternion.js';
import { IDENTITY } from '../base/math/transform.js';
import type { Quat, Vec3 } from '../base/math/types.js';
import { Vector, ZERO } from '../base/math/vector.js';
import type { CookedShape } from '../collision/shapes/cooked.js';
import { combineMass, principalAxes } from '../collision/shapes/mass.js';
import type { SceneContext } from './context.js';
import type { BodyProps, ColliderProps } from './props.js';

/** In the body's frame, in kilograms and game units. */
export interface MassProperties {
  readonly mass: number;
  readonly center: Readonly<Vec3>;
  readonly inertia: Readonly<Vec3>;
  readonly axes: Readonly<Quat>;
}

/** The last result for a body made of just this shape, cached because games make many identical bodies. */
const plainBodies = new WeakMap<CookedShape, { density: number; unitsPerMeter: number; result: MassProperties }>();

/** The parts of a body's record that decide its mass. */
interface MassSource {
  readonly context: SceneContext;
  readonly props: BodyProps;
  readonly colliders: readonly { readonly props: ColliderProps }[];
}

export function massOfBody(body: MassSource): MassProperties {
  const { colliders } = body;
  const { type, mass, centerOfMass, inertia, inertiaRotation } = body.props;
  const overridden = (mass ?? centerOfMass ?? inertia ?? inertiaRotation) !== undefined;
  if (overridden || type !== 'dynamic' || colliders.length !== 1) return computeMass(body);
  const { shape, pose, density, sensor } = colliders[0].props;
  if (sensor || pose !== IDENTITY) return computeMass(body);
  const { unitsPerMeter } = body.context;
  const known = plainBodies.get(shape);
  if (known?.density === density && known.unitsPerMeter === unitsPerMeter) return known.result;
  const result = computeMass(body);
  plainBodies.set(shape, { density, unitsPerMeter, result });
  return result;
}

function computeMass({ props, colliders, context }: MassSource): MassProperties {
  const { dimensions, unitsPerMeter } = context;
  const unitsPerCubicMeter = square(unitsPerMeter) * (dimensions === 3 ? unitsPerMeter : 1);
  const solids = [];
  for (const collider of colliders) {
    const { shape, pose, density, sensor } = collider.props;
    if (!sensor) solids.push({ shape, pose, density: density / unitsPerCubicMeter });
  }
  const total = combineMass(solids);
  const hasMass = total.mass > 0;
  const natural = hasMass ? total.mass : 1;
  const mass = props.mass ?? (hasMass || props.type === 'dynamic' ? natural : 0);
  const principal = hasMass && !props.inertia ? principalAxes(total.tensor) : undefined;
  const inertia = new Vector(1, 1, 1).scale(square(unitsPerMeter) * mass);
  if (props.inertia) inertia.copy(props.inertia);
  else if (principal) inertia.copy(principal.moments).scale(mass / natural);
  if (dimensions === 2) inertia.set(0, 0, inertia.z);
  return {
    mass,
    center: props.centerOfMass ?? (hasMass ? total.center : ZERO),
    inertia,
    axes: dimensions === 2 ? NO_ROTATION : (props.inertiaRotation ?? principal?.rotation ?? NO_ROTATION),
  };
}
