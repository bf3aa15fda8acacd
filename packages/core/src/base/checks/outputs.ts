import type { Quaternion } from '../math/quaternion.js';
import type { Quat, VecOut } from '../math/types.js';
import type { Vector } from '../math/vector.js';
import { expected } from './values.js';
import type { Dimensions } from './vectors.js';

/** Fills a game's own vector, or makes one. */
export function giveVector<T extends VecOut>(value: Vector, dimensions: Dimensions, out: T | undefined): T {
  if (out === undefined) return value.toPlain() as T;
  checkOut(out);
  out.x = value.x + 0;
  out.y = value.y + 0;
  if (dimensions === 3 || 'z' in out) out.z = value.z + 0;
  return out;
}

export function giveRotation<T extends Quat>(value: Quaternion, out: T | undefined): T {
  if (out === undefined) return value.toPlain() as T;
  checkOut(out);
  out.x = value.x + 0;
  out.y = value.y + 0;
  out.z = value.z + 0;
  out.w = value.w + 0;
  return out;
}

function checkOut(out: unknown): void {
  if (typeof out !== 'object' || out === null) expected('out', 'an object to fill', out);
}
