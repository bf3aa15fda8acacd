import { Quaternion } from './quaternion.js';
import type { NumberArray, Pose } from './types.js';
import { Vector } from './vector.js';

/** A rigid pose that is changed in place. */
export class Transform implements Pose {
  /** Where the frame's origin is. */
  readonly position = new Vector();
  /** How the frame is turned. */
  readonly rotation = new Quaternion();

  /** Becomes equal to `pose`. */
  copy(pose: Readonly<Pose>): this {
    this.position.copy(pose.position);
    this.rotation.copy(pose.rotation);
    return this;
  }

  /** A new, equal transform. */
  clone(): Transform {
    return new Transform().copy(this);
  }

  /** From seven numbers: the position, then the quaternion. */
  load(array: ArrayLike<number>, at: number): this {
    this.position.load(array, at);
    this.rotation.load(array, at + 3);
    return this;
  }

  /** Writes seven numbers: the position, then the quaternion. */
  store(array: NumberArray, at: number): void {
    this.position.store(array, at);
    this.rotation.store(array, at + 3);
  }

  /** Moves `point` out of this frame, in place. */
  toWorld(point: Vector): Vector {
    return point.rotate(this.rotation).add(this.position);
  }

  /** Moves `point` into this frame, in place. */
  toLocal(point: Vector): Vector {
    return point.sub(this.position).unrotate(this.rotation);
  }

  /** Becomes the world pose of `child`, which is given in this frame. */
  append(child: Readonly<Pose>): this {
    this.position.add(offset.copy(child.position).rotate(this.rotation));
    this.rotation.setProduct(this.rotation, child.rotation);
    return this;
  }

  /** Becomes the pose of the world in this frame. */
  invert(): this {
    this.position.scale(-1).rotate(this.rotation.invert());
    return this;
  }

  /** True for exactly the same position, and the same rotation to within rounding. */
  equals(pose: Readonly<Pose>): boolean {
    return this.position.equals(pose.position) && this.rotation.equals(pose.rotation);
  }

  /** A copy made of plain objects. */
  toPlain(): Pose {
    return { position: this.position.toPlain(), rotation: this.rotation.toPlain() };
  }
}

const offset = new Vector();

/** Shared wherever a pose is the default, so `=== IDENTITY` can skip the arithmetic. Never changed. */
export const IDENTITY = new Transform();
