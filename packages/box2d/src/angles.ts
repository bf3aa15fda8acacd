import type { Quat } from '@anyphys/core';

/** Of a turn about Z. */
export function angleOf({ z, w }: Readonly<Quat>): number {
  return wrap(2 * Math.atan2(z, w));
}

/** The same direction, within ±π. */
export function wrap(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}
