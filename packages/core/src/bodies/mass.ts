import { NO_ROTATION, Quaternion } from '../base/math/quaternion.js';
import { IDENTITY } from '../base/math/transform.js';
import type { Quat, Vec3 } from '../base/math/types.js';
import { Vector, ZERO } from '../base/math/vector.js';
import { LOCK_X, LOCK_Y, LOCK_Z } from '../collision/driver/defs.js';
import type { CookedShape } from '../collision/shapes/cooked.js';
import { combineMass, principalAxes } from '../collision/shapes/mass.js';
import type { BodyRecord } from './record.js';

/** In the body's frame, in kilograms and game units. */
export interface MassProperties {
  readonly mass: number;
  readonly center: Readonly<Vec3>;
  readonly inertia: Readonly<Vec3>;
  readonly axes: Readonly<Quat>;
}

/** The last result for a body that was just this shape. Games make many bodies alike. */
const plainBodies = new WeakMap<CookedShape, { density: number; unitsPerMeter: number; result: MassProperties }>();

export function massOf(body: BodyRecord): MassProperties {
  const { colliders, type, mass, centerOfMass, inertia, inertiaRotation } = body.props;
  const overridden = (mass ?? centerOfMass ?? inertia ?? inertiaRotation) !== undefined;
  if (overridden || type !== 'dynamic' || colliders.length !== 1) return computeMass(body);
  const { shape, pose, density, sensor } = colliders[0].props;
  if (sensor || pose !== IDENTITY) return computeMass(body);
  const { unitsPerMeter } = body.world;
  const known = plainBodies.get(shape);
  if (known?.density === density && known.unitsPerMeter === unitsPerMeter) return known.result;
  const result = computeMass(body);
  plainBodies.set(shape, { density, unitsPerMeter, result });
  return result;
}

function computeMass({ props, world }: BodyRecord): MassProperties {
  const { dimensions, unitsPerMeter } = world;
  const unitsPerCubicMeter = unitsPerMeter ** dimensions;
  const solids = [];
  for (const collider of props.colliders) {
    const { shape, pose, density, sensor } = collider.props;
    if (!sensor) solids.push({ shape, pose, density: density / unitsPerCubicMeter });
  }
  const total = combineMass(solids);
  const hasMass = total.mass > 0;
  const natural = hasMass ? total.mass : 1;
  const mass = props.mass ?? (hasMass || props.type === 'dynamic' ? natural : 0);
  const principal = hasMass && !props.inertia ? principalAxes(total.tensor) : undefined;
  const inertia = new Vector(1, 1, 1).scale(unitsPerMeter ** 2 * mass);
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

const frame = new Quaternion();
const excess = new Vector();

/** Turns an angular impulse into the spin that it gives, in place. */
export function divideByInertia(body: BodyRecord, impulse: Vector): Vector {
  const { inertia } = body.mass;
  const { x, y, z } = toPrincipalFrame(body, dropLockedAxes(body.props.lockedAxes, impulse));
  impulse.set(inertia.x && x / inertia.x, inertia.y && y / inertia.y, inertia.z && z / inertia.z);
  return dropLockedAxes(body.props.lockedAxes, impulse.rotate(frame));
}

/** Removes the parts of a spin that a dynamic body is not free to have, in place. */
export function constrainSpin(body: BodyRecord, spin: Vector): Vector {
  if (body.props.type !== 'dynamic' || spin.isZero()) return spin;
  const { inertia } = body.mass;
  if (body.world.dimensions === 2) {
    if (inertia.z === 0) spin.z = 0;
  } else if (inertia.x * inertia.y * inertia.z === 0) {
    const { x, y, z } = toPrincipalFrame(body, excess.copy(spin));
    excess.set(inertia.x ? 0 : x, inertia.y ? 0 : y, inertia.z ? 0 : z);
    // A spin that is legal but for rounding stays as it is, so writing back what was read changes nothing.
    if (excess.length() > 1e-5 * spin.length()) spin.sub(excess.rotate(frame));
  }
  return dropLockedAxes(body.props.lockedAxes, spin);
}

function toPrincipalFrame(body: BodyRecord, vector: Vector): Vector {
  return vector.unrotate(frame.setProduct(body.world.motion.getRotation(body.slot, frame), body.mass.axes));
}

export function dropLockedAxes(lockedAxes: number, spin: Vector): Vector {
  if (lockedAxes & LOCK_X) spin.x = 0;
  if (lockedAxes & LOCK_Y) spin.y = 0;
  if (lockedAxes & LOCK_Z) spin.z = 0;
  return spin;
}
