// An engine knows an angle only from a rotation, so within half a turn, and each splits a rotation into three angles
// in its own way. These restate a joint's angular limits and motors near where it is now, where all engines agree.
import { Quaternion } from '../../base/math/quaternion.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { AxisDef } from '../../collision/driver/defs.js';
import { angularAxis, wrap } from '../../model/joint-angles.js';
import type { JointRecord } from '../../model/records.js';
import { isLocked } from './springs.js';

/** In radians: how far from the present angle an engine's limit or target may lie. */
const REACH = 2.3;
/** Engines pull with the sine of a swing, so a sixDof joint's target is nearer still. */
const SIX_DOF_REACH = 1;

export function isServo({ motor }: AxisDef): boolean {
  return motor?.mode === 'position';
}

/** Whether the joint's def depends on its angles. */
export function needsAngles(joint: JointRecord): boolean {
  const axis = angularAxis(joint, 0);
  if (joint.type === 'sixDof') return !joint.props.axes.slice(3).every(isLocked);
  if (joint.type === 'ball' && joint.props.axes[1].motor) return true;
  return !!axis && axis.max < Infinity && (axis.max - axis.min > REACH || isServo(axis));
}

/** Of a sixDof joint's three angular axes, the only one that is not locked, or else -1. */
export function onlyTurn(axes: readonly AxisDef[]): number {
  const bits = +!isLocked(axes[3]) + 2 * +!isLocked(axes[4]) + 4 * +!isLocked(axes[5]);
  return bits & (bits - 1) ? -1 : bits >> 1;
}

/** Brings far limits within reach, and a far target too, with a stiffer spring for the same torque. */
export function nearAngle(axis: AxisDef, angle: number, isSixDof: boolean): AxisDef {
  let { min, max, motor } = axis;
  const isFree = max === Infinity;
  if (motor && isServo(axis) && (isSixDof || !isFree)) {
    const way = isFree ? wrap(motor.target - angle) : motor.target - angle;
    const excess = Math.max(Math.abs(way) / (isSixDof ? SIX_DOF_REACH : REACH), 1);
    motor = { ...motor, target: angle + way / excess, stiffness: motor.stiffness * excess };
  }
  if (isFree) return { min, max, motor };
  const inside = Math.max(min, Math.min(angle, max));
  return { min: Math.max(min, inside - REACH), max: Math.min(max, inside + REACH), motor };
}

/**
 * Turns `frameB`, of a sixDof joint that stands for a ball's motor, so that the goal is no rotation at all, and within
 * reach. Returns how much stiffer the spring must then be.
 */
export function aimAtGoal(joint: JointRecord, frameB: Quaternion): number {
  const now = joint.worldFrameA(new Transform()).rotation.invert();
  now.setProduct(now, joint.worldFrameB(new Transform()).rotation);
  const goal = now.clone().invert();
  const way = goal.setProduct(goal, joint.props.goal).turn(new Vector());
  const excess = Math.max(way.length() / SIX_DOF_REACH, 1);
  if (excess > 1) goal.setProduct(now, goal.setTurn(way.scale(1 / excess)));
  else goal.copy(joint.props.goal);
  frameB.setProduct(frameB, goal.invert());
  return excess;
}

/**
 * Takes a sixDof joint's present twist, or its only turn, out of B's frame and out of `axes`. The engine then sees only a
 * swing, about axes that do not spin with B. Returns the rotation that the position motors aim for.
 */
export function rebase(axes: AxisDef[], angles: Float64Array, frameB: Quaternion): Quaternion {
  const index = Math.max(onlyTurn(axes), 0);
  const { min, max, motor } = axes[3 + index];
  // Turning about a swing axis would move another one that is locked away from 0.
  const canMove = min < max && (index === 0 || axes.slice(3).every((axis) => !isLocked(axis) || axis.min === 0));
  const base = canMove ? angles[index] : 0;
  const turn = new Quaternion().setTurn(new Vector(+(index === 0), +(index === 1), +(index === 2)).scale(-base));
  frameB.setProduct(frameB, turn);
  axes[3 + index] = { min: min - base, max: max - base, motor };
  const [twist, y, z] = [0, 1, 2].map((i) => {
    const axis = axes[3 + i];
    const goal = axis.motor && isServo(axis) && !isLocked(axis) ? axis.motor.target : angles[i];
    return new Quaternion().setAngle(wrap(goal - (i === index ? base : 0)));
  });
  turn.set(0, y.z * z.w, z.z * y.w, y.w * z.w).normalize();
  return turn.setProduct(turn, twist.set(twist.z, 0, 0, twist.w));
}
