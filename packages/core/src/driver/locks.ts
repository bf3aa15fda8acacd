// For an engine that holds an axis still only if it is a principal one, with an infinite moment.
import { atan2 } from '../base/math/elementary.js';
import { Quaternion } from '../base/math/quaternion.js';
import type { Quat, Vec3 } from '../base/math/types.js';
import { Vector } from '../base/math/vector.js';
import { type BodyDef, LOCK_X, LOCK_Y, LOCK_Z } from '../collision/driver/defs.js';

const ALL_AXES = LOCK_X | LOCK_Y | LOCK_Z;

const turn = /* @__PURE__ */ new Quaternion();
const x = /* @__PURE__ */ new Vector();
const y = /* @__PURE__ */ new Vector();
const z = /* @__PURE__ */ new Vector();

/** A moment so great that it stands for a locked axis, where one of 0 would leave a solver's joints singular. */
export function immovableMoment({ x, y, z }: Readonly<Vec3>): number {
  return 1e6 * Math.max(x, y, z);
}

/** Whether some axes are locked, but not all. In 3D, `lockedInertia` then depends on how the body is placed. */
export function isPartlyLocked({ lockedAxes }: BodyDef): boolean {
  return lockedAxes !== 0 && lockedAxes !== ALL_AXES;
}

/** Such a body tumbles, so it needs a new `lockedInertia` after each step. */
export function hasOneLock({ lockedAxes }: BodyDef): boolean {
  return lockedAxes === LOCK_X || lockedAxes === LOCK_Y || lockedAxes === LOCK_Z;
}

/**
 * Gives principal moments and axes, in the body's frame, among which are the world axes that it may not turn about.
 * `locked` is the moment for those, and for any that has none.
 */
export function lockedInertia(
  body: BodyDef,
  rotation: Readonly<Quat>,
  is2d: boolean,
  moments: Vector,
  axes: Quaternion,
  locked = 0,
): void {
  const { lockedAxes, inertia } = body;
  axes.copy(body.inertiaRotation);
  if (lockedAxes === ALL_AXES) moments.set(0, 0, 0);
  else moments.set(inertia.x || locked, inertia.y || locked, inertia.z || locked);
  if (is2d || !isPartlyLocked(body)) return;
  // X becomes the world axis that is the only one locked, or the only one free.
  const odd = hasOneLock(body) ? lockedAxes : ALL_AXES & ~lockedAxes;
  x.set(Number(odd === LOCK_X), Number(odd === LOCK_Y), Number(odd === LOCK_Z));
  axes.setProduct(axes.copy(rotation).invert(), turn.setXAxis(x));
  // The new axes, as seen from the principal ones.
  turn.setProduct(turn.copy(body.inertiaRotation).invert(), axes);
  if (!hasOneLock(body)) {
    x.set(1, 0, 0).rotate(turn);
    moments.set(tensor(moments, x, x), locked, locked);
    return;
  }
  y.set(0, 1, 0).rotate(turn);
  z.set(0, 0, 1).rotate(turn);
  // Mohr's circle gives the principal axes and moments within the free plane.
  const mean = (tensor(moments, y, y) + tensor(moments, z, z)) / 2;
  const spread = tensor(moments, y, y) - mean;
  const product = tensor(moments, y, z);
  const radius = Math.sqrt(spread * spread + product * product);
  axes.setProduct(axes, turn.setTurn(x.set(atan2(product, spread) / 2, 0, 0)));
  moments.set(locked, mean + radius, mean - radius);
}

/** The element of the inertia tensor for two directions, which are given along the principal axes. */
function tensor(moments: Vector, a: Vector, b: Vector): number {
  return moments.x * a.x * b.x + moments.y * a.y * b.y + moments.z * a.z * b.z;
}
