import type { Pose, Quat, Vec3 } from '@anyphys/core';

/** Relative to a value's size: a few roundings to 32 bits, which is how many hosts store transforms. */
const ROUNDING = 2 ** -21;

export class Point implements Vec3 {
  x = 0;
  y = 0;
  z = 0;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(from: Readonly<Vec3>): this {
    this.x = from.x;
    this.y = from.y;
    this.z = from.z;
    return this;
  }

  /** NaN equals itself, so a broken transform is reported once rather than in every step. */
  equals(other: Readonly<Vec3>): boolean {
    return Object.is(this.x, other.x) && Object.is(this.y, other.y) && Object.is(this.z, other.z);
  }

  /** Whether rounding explains the difference, for a point that was measured from `origin`. */
  isNear(other: Readonly<Vec3>, origin: Readonly<Vec3>): boolean {
    const size = Math.abs(this.x) + Math.abs(this.y) + Math.abs(this.z);
    const reach = size + Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z);
    const gap = Math.abs(this.x - other.x) + Math.abs(this.y - other.y) + Math.abs(this.z - other.z);
    return gap <= reach * ROUNDING && gap < Infinity;
  }
}

export class Rotation implements Quat {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  set(x: number, y: number, z: number, w: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  copy(from: Readonly<Quat>): this {
    this.x = from.x;
    this.y = from.y;
    this.z = from.z;
    this.w = from.w;
    return this;
  }

  equals({ x, y, z, w }: Readonly<Quat>): boolean {
    return Object.is(this.x, x) && Object.is(this.y, y) && Object.is(this.z, z) && Object.is(this.w, w);
  }

  isNear({ x, y, z, w }: Readonly<Quat>): boolean {
    const side = this.x * x + this.y * y + this.z * z + this.w * w < 0 ? -1 : 1;
    const gap = (this.x - side * x) ** 2 + (this.y - side * y) ** 2 + (this.z - side * z) ** 2;
    return gap + (this.w - side * w) ** 2 <= ROUNDING ** 2;
  }

  /** A zero quaternion stays as it is, for the core to refuse by name. */
  normalize(): this {
    const length = Math.sqrt(this.x ** 2 + this.y ** 2 + this.z ** 2 + this.w ** 2) || 1;
    this.x /= length;
    this.y /= length;
    this.z /= length;
    this.w /= length;
    return this;
  }

  invert(): this {
    this.x = 0 - this.x;
    this.y = 0 - this.y;
    this.z = 0 - this.z;
    return this;
  }

  /** `b`, then `a`. Either may be this. */
  setProduct(a: Readonly<Quat>, b: Readonly<Quat>): this {
    const { x, y, z, w } = a;
    const { x: bx, y: by, z: bz, w: bw } = b;
    this.x = w * bx + x * bw + y * bz - z * by;
    this.y = w * by - x * bz + y * bw + z * bx;
    this.z = w * bz + x * by - y * bx + z * bw;
    this.w = w * bw - x * bx - y * by - z * bz;
    return this;
  }

  /** The same turn as seen in a mirror that flips each axis whose sign is -1. */
  mirror(signs: Readonly<Vec3>): this {
    this.x *= signs.y * signs.z;
    this.y *= signs.x * signs.z;
    this.z *= signs.x * signs.y;
    return this;
  }

  /** Takes out the turn about Z, which is all that a 2D body has. */
  keepTilt(): this {
    const { z, w } = this;
    if (z * z + w * w < 1e-24) return this;
    return this.setProduct(twist.set(0, 0, -z, w).normalize(), this);
  }
}

export class Placement implements Pose {
  readonly position = new Point();
  readonly rotation = new Rotation();

  copy(from: Readonly<Pose>): this {
    this.position.copy(from.position);
    this.rotation.copy(from.rotation);
    return this;
  }

  equals(other: Readonly<Pose>): boolean {
    return this.position.equals(other.position) && this.rotation.equals(other.rotation);
  }
}

const twist = /* @__PURE__ */ new Rotation();
