// Many hosts store transforms as 32-bit floats. These comparisons keep that rounding from counting as a move.

import type { Quat, Vec3 } from '@anyphys/core';
import { square } from '@anyphys/core/math';

/** A few roundings to 32 bits, relative to a value's size. */
const ROUNDING = 1 / (1 << 21);

/** Whether rounding explains the difference between two positions. `a` is stored relative to `origin`. */
export function isNearPosition(a: Readonly<Vec3>, b: Readonly<Vec3>, origin: Readonly<Vec3>): boolean {
  const size = Math.abs(a.x) + Math.abs(a.y) + Math.abs(a.z);
  const reach = size + Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z);
  const gap = Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z);
  return gap <= reach * ROUNDING && gap < Infinity;
}

/** Whether rounding explains the difference between two rotations, whatever their signs. */
export function isNearRotation(a: Readonly<Quat>, { x, y, z, w }: Readonly<Quat>): boolean {
  const sign = a.x * x + a.y * y + a.z * z + a.w * w < 0 ? -1 : 1;
  const gap = square(a.x - sign * x) + square(a.y - sign * y) + square(a.z - sign * z);
  return gap + square(a.w - sign * w) <= square(ROUNDING);
}
