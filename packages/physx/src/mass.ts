import type { Quat } from '@anyphys/core';
import { type BodyDef, LOCK_X, LOCK_Y, LOCK_Z, Transform, Vector } from '@anyphys/core/driver';
import type { Pointer } from './binding.js';
import type { Context } from './context.js';

const ALL_AXES = LOCK_X | LOCK_Y | LOCK_Z;

/**
 * How many times its greatest moment a body gets about an axis that it may not turn on. PhysX takes 0 as infinite, but
 * then cannot invert the tensor: torques come out wrong, and joints divide by rounding errors and explode.
 */
const IMMOVABLE = 1e6;

const frame = new Transform();
const moments = new Vector();
const axis = new Vector();

/** True for a body in 3D that can turn about just one world axis. Its inertia depends on how it is placed. */
export function turnsOnOneAxis({ settings }: Context, { lockedAxes }: BodyDef): boolean {
  const free = ALL_AXES & ~lockedAxes;
  return settings.dimensions === 3 && (free === LOCK_X || free === LOCK_Y || free === LOCK_Z);
}

/**
 * PhysX's locks only cancel spin after the solver has counted on it, which weakens friction and topples stacks. So
 * the locked axes also get a huge moment, wherever they stay fixed in the body.
 */
export function setMass(context: Context, actor: Pointer, body: BodyDef, rotation: Readonly<Quat>): void {
  const { binding, px } = context;
  const { lockedAxes, inertia, inertiaRotation } = body;
  frame.position.copy(body.centerOfMass);
  frame.rotation.copy(inertiaRotation);
  moments.copy(inertia);
  if (lockedAxes === ALL_AXES) moments.set(0, 0, 0);
  else if (turnsOnOneAxis(context, body)) {
    axis.set(lockedAxes & LOCK_X ? 0 : 1, lockedAxes & LOCK_Y ? 0 : 1, lockedAxes & LOCK_Z ? 0 : 1).unrotate(rotation);
    frame.rotation.setXAxis(axis);
    axis.unrotate(inertiaRotation);
    const moment = share(inertia.x, axis.x) + share(inertia.y, axis.y) + share(inertia.z, axis.z);
    moments.set(moment < Infinity ? moment : 0, 0, 0);
  }
  // With no axis left to turn on, this is 0 too, which does no harm.
  const huge = IMMOVABLE * Math.max(moments.x, moments.y, moments.z);
  moments.set(moments.x || huge, moments.y || huge, moments.z || huge);
  px.PxRigidBody_setMass_1(actor, body.mass);
  px.PxRigidBody_setCMassLocalPose_1(actor, binding.pose(frame));
  px.PxRigidBody_setMassSpaceInertiaTensor_1(actor, binding.vector(moments));
}

/** What a principal moment adds to the moment about an axis, given the cosine between them. */
function share(moment: number, cosine: number): number {
  return Math.abs(cosine) < 1e-4 ? 0 : (moment || Infinity) * cosine * cosine;
}

/** Gyroscopic torque is nil when the moments are equal, and has no meaning when one is infinite. */
export function precesses({ inertia: { x, y, z }, lockedAxes }: BodyDef): boolean {
  return lockedAxes === 0 && x * y * z > 0 && (x !== y || y !== z);
}
