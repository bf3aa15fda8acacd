import { type BodyDef, type JointDef, Vector, WORLD } from '@anyphys/core/driver';
import type { Context } from './context.js';

/** With fewer, a stack of twenty boxes falls. */
const POSITION_ITERATIONS = 8;
const VELOCITY_ITERATIONS = 1;
/** PhysX keeps each count in a byte. */
const MAX_ITERATIONS = 255;
const MAX_BOOST = 16;

const NO_JOINTS: readonly JointDef[] = [];
const lever = new Vector();

/** `boost` multiplies the scene's count of position iterations. An island runs as many as any of its bodies asks. */
export function setIterations({ px, settings, tables }: Context, body: number, boost = 1): void {
  const { positionIterations = POSITION_ITERATIONS, velocityIterations = VELOCITY_ITERATIONS } = settings;
  px.PxRigidDynamic_setSolverIterationCounts_2(
    tables.actors[body],
    Math.min(boost * Math.max(positionIterations, 1), MAX_ITERATIONS),
    Math.min(velocityIterations, MAX_ITERATIONS),
  );
}

/**
 * PhysX solves a motor as if its bodies turned about their centres, and has no warm start to make up for it. So a
 * motor at the end of a lever gives way under load, by less the more iterations it gets. This gives a joint's bodies
 * more while it is `powered`, in proportion to the leverage.
 */
export function boostMotor(context: Context, joint: JointDef, powered: boolean): void {
  boostBody(context, joint.bodyA, joint, powered);
  boostBody(context, joint.bodyB, joint, powered);
}

function boostBody(context: Context, id: number, joint: JointDef, powered: boolean): void {
  const { bodies, levers } = context.tables;
  if (id === WORLD || bodies[id].type !== 'dynamic') return;
  const before = levers.get(id) ?? NO_JOINTS;
  const isLever = powered && leverage(bodies[id], joint) > 1;
  if (isLever === before.some((other) => other.id === joint.id)) return;
  const after = isLever ? [...before, joint] : before.filter((other) => other.id !== joint.id);
  if (after.length > 0) levers.set(id, after);
  else levers.delete(id);
  setIterations(context, id, Math.max(1, ...after.map((other) => leverage(bodies[id], other))));
}

/** A body's moment about a joint over that about its centre, rounded: 1 for a wheel, 4 for a rod held at one end. */
function leverage({ id, mass, centerOfMass, inertia }: BodyDef, joint: JointDef): number {
  const frame = id === joint.bodyA ? joint.frameA : joint.frameB;
  lever.copy(frame.position).sub(centerOfMass).unrotate(frame.rotation);
  // An offset along the only axis is no lever.
  if (joint.type !== 'sixDof') lever.x = 0;
  const moment = Math.max(inertia.x, inertia.y, inertia.z) || Infinity;
  return Math.min(Math.round(1 + (mass * lever.dot(lever)) / moment), MAX_BOOST);
}
