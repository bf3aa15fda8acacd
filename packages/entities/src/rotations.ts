// What a hierarchy with mirrored parents and 2D bodies needs to do to a rotation. Each function works in place.

import type { Vec3 } from '@anyphys/core';
import { Quaternion, square } from '@anyphys/core/math';

const twist = /* @__PURE__ */ new Quaternion();

/** Normalizes a quaternion, but keeps a zero or NaN one, so that the core's error shows the game's value. */
export function normalizeOrKeep(q: Quaternion): Quaternion {
  const length = Math.sqrt(square(q.x) + square(q.y) + square(q.z) + square(q.w)) || 1;
  q.x /= length;
  q.y /= length;
  q.z /= length;
  q.w /= length;
  return q;
}

/** Reflects a rotation in each axis whose sign is -1. */
export function mirror(q: Quaternion, signs: Readonly<Vec3>): Quaternion {
  q.x *= signs.y * signs.z;
  q.y *= signs.x * signs.z;
  q.z *= signs.x * signs.y;
  return q;
}

/** Removes the rotation about Z, which is the only one that a 2D body has, and leaves the tilt. */
export function removeTwist(q: Quaternion): Quaternion {
  const { z, w } = q;
  if (z * z + w * w < 1e-24) return q;
  return q.setProduct(normalizeOrKeep(twist.set(0, 0, -z, w)), q);
}
