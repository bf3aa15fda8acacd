import type { Quat } from '@anyphys/core';
import { atan2 } from '@anyphys/core/math';

/** Of a turn about Z. */
export function angleOf({ z, w }: Readonly<Quat>): number {
  return wrap(2 * atan2(z, w));
}

/** The same direction, within ±π. */
export function wrap(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}
