import type { AxisDef, JointDef, MotorDef } from '@anyphys/core/driver';
import { FreeAxis } from './joint-geometry.js';
import * as at from './layout.js';
import { HUGE, type World } from './world.js';

/** Box2D drops the damping of a spring with no stiffness. This much has no other effect. */
const LEAST_STIFFNESS = 1e-14;

const axis = new FreeAxis();

export function hasSpring(def: JointDef): boolean {
  return def.type === 'spring' || ('axis' in def && def.axis.motor?.mode === 'position');
}

export function springField({ type }: JointDef): number {
  return type === 'spring' ? at.DISTANCE_SPRING : type === 'wheel' ? at.WHEEL_SPRING : at.AXIS_SPRING;
}

/** The angle that a hinge's frame is turned by, so that Box2D's angle wraps round as far from the limits as it can. */
export function centerOf({ min, max }: AxisDef): number {
  return max < Infinity ? (min + max) / 2 : 0;
}

/** Sets up a spring or a position motor for one step. Box2D wants a frequency, and that depends on the bodies' poses. */
export function tuneSpring(world: World, joint: number, def: JointDef, substep: number): void {
  const { floats, bytes } = world.instance;
  axis.measure(world, joint, def.type);
  if (def.type === 'spring') writeSpring(floats, joint + at.DISTANCE_SPRING, def, substep);
  if (def.type === 'wheel') writeSpring(floats, joint + at.WHEEL_SPRING, def.axis.motor as MotorDef, substep);
  if (def.type !== 'hinge' && def.type !== 'slider') return;

  // Box2D's springs have no cap on their force, and its motors have one. So the motor stands in above the cap.
  const motor = def.axis.motor as MotorDef;
  let error = axis.value - floats[joint + at.AXIS_TARGET];
  if (def.type === 'hinge') error -= 2 * Math.PI * Math.round(error / (2 * Math.PI));
  const drag = motor.stiffness * substep + motor.damping;
  const isCapped = Math.abs(motor.stiffness * error + drag * axis.speed) > motor.maxForce;
  const switches = at.AXIS_SWITCH_BYTES[def.type];
  const impulses = joint + at.AXIS_IMPULSES;
  const most = motor.maxForce * substep;
  const last = Math.max(-most, Math.min(floats[impulses + 2] + floats[impulses + 3], most));
  bytes[4 * joint + switches.spring] = Number(!isCapped);
  bytes[4 * joint + switches.motor] = Number(isCapped);
  floats[impulses + 2] = isCapped ? 0 : last;
  floats[impulses + 3] = isCapped ? last : 0;
  floats[joint + at.AXIS_MOTOR + 1] = (-motor.stiffness * error) / Math.max(drag, motor.stiffness * substep, 1 / HUGE);
  writeSpring(floats, joint + at.AXIS_SPRING, motor, substep);
}

/**
 * Box2D solves a spring again after each substep has moved the bodies, which damps it more than the one implicit step
 * that the core allows for. With `stiff` = h²k/m and `drag` = 1 + h(c + hk)/m, a substep keeps (drag - stiff)/drag² of a
 * swing's energy, where that step would keep 1/drag. This picks the drag that makes up for it.
 */
function writeSpring(
  floats: Float32Array,
  field: number,
  { stiffness, damping }: Pick<MotorDef, 'stiffness' | 'damping'>,
  substep: number,
): void {
  const stiff = Math.max(substep * substep * stiffness * axis.inverseMass, LEAST_STIFFNESS);
  const wanted = 1 + substep * (damping + substep * stiffness) * axis.inverseMass;
  const room = wanted * (wanted - 4 * stiff);
  // A spring too stiff for that would shake a chain with any less.
  let drag = room > 0 ? (wanted + Math.sqrt(room)) / 2 : 4 * stiff;
  // Box2D divides by the excess over 1.
  if (Math.abs(drag - 1) < 1e-3 * stiff) drag = 1 + 1e-3 * stiff;
  floats[field] = Math.sqrt(stiff) / (2 * Math.PI * substep);
  floats[field + 1] = (drag - 1 - stiff) / (2 * Math.sqrt(stiff));
}
