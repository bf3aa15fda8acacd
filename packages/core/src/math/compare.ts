// Comparisons for code that watches values for changes.
import type { Pose, Quat, Vec3 } from '../base/math/types.js';

/** Whether each component is the same by `Object.is`. Unlike in `Vector.equals`, NaN equals itself. */
export function isSameVector(a: Readonly<Vec3>, b: Readonly<Vec3>): boolean {
  return Object.is(a.x, b.x) && Object.is(a.y, b.y) && Object.is(a.z, b.z);
}

/** Whether all seven numbers are the same by `Object.is`. Unlike `Transform.equals`, it allows for no rounding. */
export function isSamePose(a: Readonly<Pose>, b: Readonly<Pose>): boolean {
  return isSameVector(a.position, b.position) && isSameQuaternion(a.rotation, b.rotation);
}

function isSameQuaternion(a: Readonly<Quat>, b: Readonly<Quat>): boolean {
  return Object.is(a.x, b.x) && Object.is(a.y, b.y) && Object.is(a.z, b.z) && Object.is(a.w, b.w);
}
