import { atan2, cos, sin } from './elementary.js';
import type { NumberArray, Quat, Vec3 } from './types.js';
import type { Vector } from './vector.js';

/** A rotation that is changed in place. */
export class Quaternion implements Quat {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  /** Takes these parts as they are, without normalising. */
  set(x: number, y: number, z: number, w: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  /** Becomes equal to `q`. */
  copy(q: Readonly<Quat>): this {
    this.x = q.x;
    this.y = q.y;
    this.z = q.z;
    this.w = q.w;
    return this;
  }

  /** A new, equal quaternion. */
  clone(): Quaternion {
    return new Quaternion().copy(this);
  }

  /** From four numbers that start at `at`: x, y, z, w. */
  load(array: ArrayLike<number>, at: number): this {
    this.x = array[at];
    this.y = array[at + 1];
    this.z = array[at + 2];
    this.w = array[at + 3];
    return this;
  }

  /** Writes x, y, z and w, starting at `at`. */
  store(array: NumberArray, at: number): void {
    array[at] = this.x;
    array[at + 1] = this.y;
    array[at + 2] = this.z;
    array[at + 3] = this.w;
  }

  /** A turn about Z. */
  setAngle(radians: number): this {
    return this.set(0, 0, sin(radians / 2), cos(radians / 2));
  }

  /** Where the X axis points in the XY plane, in (-π, π]. */
  angle(): number {
    const { x, y, z, w } = this;
    const angle = atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z);
    return angle === -Math.PI ? Math.PI : angle + 0;
  }

  /** A turn about `v` by its length in radians. */
  setTurn(v: Readonly<Vector>): this {
    const angle = v.length();
    const factor = angle && sin(angle / 2) / angle;
    return this.set(v.x * factor, v.y * factor, v.z * factor, cos(angle / 2));
  }

  /** The inverse of `setTurn`, the short way round. */
  turn(out: Vector): Vector {
    const sine = out.copy(this).length();
    return out.scale(sine && ((this.w < 0 ? -2 : 2) * atan2(sine, Math.abs(this.w))) / sine);
  }

  /** The shortest turn that points the X axis along a unit vector. */
  setXAxis({ x, y, z }: Readonly<Vec3>): this {
    return x < 1e-12 - 1 ? this.set(0, 0, 1, 0) : this.set(0, -z, y, 1 + x).normalize();
  }

  /** Becomes `b` followed by `a`. Either may be this. */
  setProduct(a: Readonly<Quat>, b: Readonly<Quat>): this {
    const x = a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y;
    const y = a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z;
    const z = a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x;
    this.w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z;
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** Becomes the opposite turn. It must have length 1. */
  invert(): this {
    this.x = -this.x;
    this.y = -this.y;
    this.z = -this.z;
    return this;
  }

  /** For unit quaternions, the cosine of half the angle between them. */
  dot(q: Readonly<Quat>): number {
    return this.x * q.x + this.y * q.y + this.z * q.z + this.w * q.w;
  }

  /** Scales it to length 1. */
  normalize(): this {
    // Here and in `slerp`, a call to `dot` that is not inlined would box its result, for each body in each frame.
    const factor = 1 / Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w);
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    this.w *= factor;
    return this;
  }

  /** Moves a fraction of the way to `target` along the shortest arc. */
  slerp(target: Readonly<Quat>, fraction: number): this {
    const cosine = this.x * target.x + this.y * target.y + this.z * target.z + this.w * target.w;
    let keep = 1 - fraction;
    let take = fraction;
    // The series of sin(t·arc) / sin(arc) in powers of cos(arc) - 1. A small arc needs a term or two.
    for (let n = 1, kept = keep, taken = take; Math.abs(kept) + Math.abs(taken) > 1e-14; n++) {
      const factor = (Math.abs(cosine) - 1) / (n * (2 * n + 1));
      kept *= ((1 - fraction) * (1 - fraction) - n * n) * factor;
      taken *= (fraction * fraction - n * n) * factor;
      keep += kept;
      take += taken;
    }
    if (cosine < 0) keep = -keep;
    this.x = this.x * keep + target.x * take;
    this.y = this.y * keep + target.y * take;
    this.z = this.z * keep + target.z * take;
    this.w = this.w * keep + target.w * take;
    return this.normalize();
  }

  /** True for the same rotation, to within rounding and whichever its sign. */
  equals(q: Readonly<Quat>): boolean {
    const sign = this.dot(q) < 0 ? -1 : 1;
    const vectorGap = Math.abs(this.x - sign * q.x) + Math.abs(this.y - sign * q.y) + Math.abs(this.z - sign * q.z);
    return vectorGap + Math.abs(this.w - sign * q.w) < 1e-12;
  }

  /** A plain object for users. Adding 0 turns -0 into 0. */
  toPlain(): Quat {
    return { x: this.x + 0, y: this.y + 0, z: this.z + 0, w: this.w + 0 };
  }
}

export const NO_ROTATION: Readonly<Quaternion> = new Quaternion();
