import type { NumberArray, Quat, Vec3 } from './types.js';

/**
 * A vector that is changed in place, so the frame makes no garbage. It is a class so that its fields keep their
 * numeric layout whatever a game stores in its own `{ x, y, z }` objects.
 */
export class Vector implements Vec3 {
  x = 0;
  y = 0;
  z = 0;

  constructor(x = 0, y = 0, z = 0) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** Takes these three parts. */
  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** Becomes equal to `v`. */
  copy(v: Readonly<Vec3>): this {
    this.x = v.x;
    this.y = v.y;
    this.z = v.z;
    return this;
  }

  /** A new, equal vector. */
  clone(): Vector {
    return new Vector().copy(this);
  }

  /** From three numbers that start at `at`. */
  load(array: ArrayLike<number>, at: number): this {
    this.x = array[at];
    this.y = array[at + 1];
    this.z = array[at + 2];
    return this;
  }

  /** Writes x, y and z, starting at `at`. */
  store(array: NumberArray, at: number): void {
    array[at] = this.x;
    array[at + 1] = this.y;
    array[at + 2] = this.z;
  }

  /** this + v */
  add(v: Readonly<Vec3>): this {
    return this.addScaled(v, 1);
  }

  /** this − v */
  sub(v: Readonly<Vec3>): this {
    return this.addScaled(v, -1);
  }

  /** this + v × factor */
  addScaled(v: Readonly<Vec3>, factor: number): this {
    this.x += v.x * factor;
    this.y += v.y * factor;
    this.z += v.z * factor;
    return this;
  }

  /** this × factor */
  scale(factor: number): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  /** this × v */
  cross(v: Readonly<Vec3>): this {
    const { x, y, z } = this;
    this.x = y * v.z - z * v.y;
    this.y = z * v.x - x * v.z;
    this.z = x * v.y - y * v.x;
    return this;
  }

  /** this · v, which leaves it unchanged. */
  dot(v: Readonly<Vec3>): number {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  /** Its distance from the origin. */
  length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
  }

  /** A zero vector stays zero. */
  normalize(): this {
    return this.scale(1 / (this.length() || 1));
  }

  /** Exactly, with no tolerance. */
  equals(v: Readonly<Vec3>): boolean {
    return this.x === v.x && this.y === v.y && this.z === v.z;
  }

  /** Exactly, with no tolerance. */
  isZero(): boolean {
    return this.x === 0 && this.y === 0 && this.z === 0;
  }

  /** A `sign` of -1 turns it the opposite way. */
  rotate(q: Readonly<Quat>, sign: 1 | -1 = 1): this {
    const { x, y, z } = this;
    const w = q.w * sign;
    const tx = 2 * (q.y * z - q.z * y);
    const ty = 2 * (q.z * x - q.x * z);
    const tz = 2 * (q.x * y - q.y * x);
    this.x = x + w * tx + q.y * tz - q.z * ty;
    this.y = y + w * ty + q.z * tx - q.x * tz;
    this.z = z + w * tz + q.x * ty - q.y * tx;
    return this;
  }

  /** Undoes `rotate(q)`. */
  unrotate(q: Readonly<Quat>): this {
    return this.rotate(q, -1);
  }

  /** A plain object for users. Adding 0 turns -0 into 0. */
  toPlain(): Vec3 {
    return { x: this.x + 0, y: this.y + 0, z: this.z + 0 };
  }
}

export const ZERO: Readonly<Vector> = new Vector();
