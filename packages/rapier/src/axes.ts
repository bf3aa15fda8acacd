// Rapier has one kind of joint, with six axes: x, y, z, rx, ry, rz. This maps each of the core's joints to those.

import { type AxisDef, axesOf, type BodyDef, type JointDef, type MotorDef, Vector } from '@anyphys/core/driver';
import { asin } from '@anyphys/core/math';

export interface JointAxes {
  /** Null where the axis is left free. */
  readonly axes: readonly (AxisDef | null)[];
  /** Bits for axes measured as one length or angle, which takes its limits and motor from the first of them. */
  readonly coupled: number;
}

/** Solver passes that a joint adds to the body with this id. */
export interface Boost {
  readonly body: number;
  readonly passes: number;
}

export const X_AXIS = new Vector(1, 0, 0);

const DISTANCE = 0b000111;
const SWING = 0b110000;
const ANGLES = 0b111000;
const MOST_PASSES = 24;
const LOCKED: AxisDef = { min: 0, max: 0, motor: null };
/** In metres. A distance joint with less play than this is a rod. */
const ROD_PLAY = 0.01;

export function toJointAxes(joint: JointDef, flat: boolean): JointAxes {
  switch (joint.type) {
    case 'fixed':
    case 'slider':
    case 'hinge':
    case 'wheel':
      return { axes: flat ? inPlane(axesOf(joint), joint) : axesOf(joint), coupled: 0 };
    case 'ball': {
      const swing = joint.swing < Math.PI ? { min: -Math.PI, max: joint.swing, motor: null } : null;
      return { axes: [LOCKED, LOCKED, LOCKED, joint.twist, swing], coupled: swing ? SWING : 0 };
    }
    case 'distance': {
      if (joint.max === 0) return { axes: [LOCKED, LOCKED, LOCKED], coupled: 0 };
      // Rapier ignores the lower limit of a distance. A rod is a rigid spring that closes an error at 40/s.
      // Any quicker, and it adds energy to a chain.
      if (isRod(joint)) return spring((joint.min + joint.max) / 2, 4e15, 1e14);
      return { axes: [{ min: -Infinity, max: joint.max, motor: null }], coupled: DISTANCE };
    }
    case 'spring':
      return spring(joint.restLength, joint.stiffness, joint.damping);
    case 'sixDof': {
      // An angular motor looks only at its own part of the rotation's quaternion.
      const parts = [joint.goal.x, joint.goal.y, joint.goal.z];
      const axes = joint.axes.map((axis, index) =>
        index < 3 || axis.motor?.mode !== 'position'
          ? axis
          : { ...axis, motor: { ...axis.motor, target: 2 * asin(parts[index - 3]) } },
      );
      return { axes, coupled: 0 };
    }
  }
}

export function isRod({ min, max }: { min: number; max: number }): boolean {
  return min > 0 && max - min < ROD_PLAY;
}

/** Rapier locks an axis only at 0. Anywhere else, equal limits hold it. */
export function isLocked(axis: AxisDef): boolean {
  return axis.min === 0 && axis.max === 0;
}

export function isLimited(axis: AxisDef): boolean {
  return !isLocked(axis) && (axis.min > -Infinity || axis.max < Infinity);
}

/** Rapier takes a spring with neither stiffness nor damping for a rigid one. */
export function isDriven(axis: AxisDef): axis is AxisDef & { motor: MotorDef } {
  const { motor } = axis;
  return !isLocked(axis) && !!motor && (motor.mode === 'velocity' || motor.stiffness + motor.damping > 0);
}

export function maskOf({ axes }: JointAxes, test: (axis: AxisDef) => boolean): number {
  return axes.reduce((mask, axis, index) => (axis && test(axis) ? mask | (1 << index) : mask), 0);
}

/**
 * In a solver pass, a motor feels only a body's inertia about its own centre, so an arm sags however strong its motor
 * is. The passes that make up for that grow with the inertia about the anchor. The body with less inertia decides.
 */
export function boostOf(joint: JointDef, axes: JointAxes, a: BodyDef | undefined, b: BodyDef): Boost | undefined {
  if (!(maskOf(axes, isDriven) & ANGLES)) return undefined;
  const inertiaOf = (body?: BodyDef): number =>
    (body?.type === 'dynamic' && Math.max(body.inertia.x, body.inertia.y, body.inertia.z)) || Infinity;
  const [body, { position }] = a && inertiaOf(a) < inertiaOf(b) ? [a, joint.frameA] : [b, joint.frameB];
  const arm = new Vector().copy(position).sub(body.centerOfMass);
  const passes = Math.min(MOST_PASSES, Math.floor((2 * body.mass * arm.dot(arm)) / inertiaOf(body)));
  return passes > 0 ? { body: body.id, passes } : undefined;
}

function spring(target: number, stiffness: number, damping: number): JointAxes {
  const motor: MotorDef = { mode: 'position', target, stiffness, damping, maxForce: Infinity };
  return { axes: [{ min: -Infinity, max: Infinity, motor }], coupled: DISTANCE };
}

/** Frees the axes that a 2D body cannot use. If they were locked, rounding errors would also brake the others. */
function inPlane(axes: readonly AxisDef[], joint: JointDef): (AxisDef | null)[] {
  const { x, y, z } = new Vector(0, 0, 1).unrotate(joint.frameA.rotation);
  const normal = [x, y, z].findIndex((part) => Math.abs(part) > 0.5);
  return axes.map((axis, index) => ((index < 3 ? index !== normal : index === normal + 3) ? axis : null));
}
