import { checkKeys } from '../../base/checks/names.js';
import { checkCap, checkNonNegative, checkNumber, expected, invalid, optional } from '../../base/checks/values.js';
import { readRotation } from '../../base/checks/vectors.js';
import { NO_ROTATION } from '../../base/math/quaternion.js';
import type { Quat } from '../../base/math/types.js';
import type { AxisDef, MotorDef } from '../../collision/driver/defs.js';
import type { Axis, JointLimits, Motor } from '../../model/public/descs.js';

export const AXES: readonly Axis[] = ['x', 'y', 'z', 'rx', 'ry', 'rz'];
export const FREE: AxisDef = { min: -Infinity, max: Infinity, motor: null };
export const LOCKED: AxisDef = { min: 0, max: 0, motor: null };

/** What an axis measures. A travel is signed, and a length is never negative. */
export type Measure = 'angle' | 'travel' | 'length';

const LIMIT_KEYS = new Set(['min', 'max']);
const VELOCITY_KEYS = new Set(['velocity', 'maxForce']);
const POSITION_KEYS = new Set(['position', 'stiffness', 'damping', 'maxForce']);
const ROTATION_KEYS = new Set(['rotation', 'stiffness', 'damping', 'maxForce']);

export function readLimits(limits: JointLimits, field: string, measure: Measure): JointLimits {
  const { min, max } = checkKeys(limits, field, LIMIT_KEYS);
  const checkEnd = (value: number, name: string) =>
    measure === 'angle'
      ? checkAngle(value, name)
      : (measure === 'length' ? checkNonNegative : checkNumber)(value, name);
  if (min !== -Infinity) checkEnd(min, `${field}.min`);
  if (max !== Infinity) checkEnd(max, `${field}.max`);
  if (min > max) invalid(`${field}.min`, `is ${min}, above max ${max}: swap them`);
  if (measure === 'length') return { min: Math.max(min, 0), max };
  if (measure === 'travel' || (min === -Infinity && max === Infinity)) return { min, max };
  // An angle wraps, so one open end reaches as far as the half turn.
  return { min: Math.max(min, -Math.PI), max: Math.min(max, Math.PI) };
}

/** Allows for a π that was rounded up, as in a 32-bit float. */
export function checkAngle(value: number, field: string): number {
  return Math.abs(checkNumber(value, field)) < Math.PI + 1e-4 ? value : expected(field, 'radians within ±π', value);
}

/** A ball joint's motor, as the axis that holds it and its goal. */
export function readRotationMotor(motor: Motor | null | undefined): [AxisDef, Readonly<Quat>] {
  if (motor === null || motor === undefined) return [FREE, NO_ROTATION];
  const { rotation, ...spring } = checkKeys(motor, 'motor', ROTATION_KEYS) as { rotation?: unknown };
  const goal = readRotation(rotation, 'motor.rotation', 3);
  return [{ ...FREE, motor: readMotor({ ...spring, position: 0 } as Motor, 'motor') }, goal];
}

export function readWheelMotor(motor: Motor): MotorDef {
  return readMotor(checkKeys(motor, 'motor', VELOCITY_KEYS), 'motor');
}

export function readMotor(motor: Motor, field: string): MotorDef {
  const byPosition = (motor as { position?: number } | null)?.position !== undefined;
  const desc = checkKeys(motor, field, byPosition ? POSITION_KEYS : VELOCITY_KEYS) as Record<string, unknown>;
  const mode = byPosition ? 'position' : 'velocity';
  return {
    mode,
    target: checkNumber(desc[mode], `${field}.${mode}`),
    stiffness: byPosition ? checkNonNegative(desc.stiffness, `${field}.stiffness`) : 0,
    damping: byPosition ? checkNonNegative(desc.damping, `${field}.damping`) : 0,
    maxForce: optional(desc.maxForce, `${field}.maxForce`, checkCap, Infinity),
  };
}

export function readAxis({ limits, motor }: { limits?: JointLimits; motor?: Motor }, measure: Measure): AxisDef {
  const { min, max } = limits === undefined ? FREE : readLimits(limits, 'limits', measure);
  return { min, max, motor: motor === undefined ? null : readMotor(motor, 'motor') };
}

export function sameAxis(a: AxisDef, b: AxisDef): boolean {
  if (a.min !== b.min || a.max !== b.max) return false;
  if (!a.motor || !b.motor) return a.motor === b.motor;
  return Object.entries(a.motor).every(([key, value]) => value === b.motor?.[key as keyof MotorDef]);
}
