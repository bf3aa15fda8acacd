import type { BodyDef } from '../collision/driver/defs.js';

/** Equal moments feel no gyroscopic torque, and engines' formulas for it assume that all three axes are free. */
export function hasGyroscopicTorque({ inertia: { x, y, z }, lockedAxes }: BodyDef): boolean {
  return lockedAxes === 0 && x * y * z > 0 && (x !== y || y !== z);
}
