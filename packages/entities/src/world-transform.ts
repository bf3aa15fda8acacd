import type { Pose, Vec3 } from '@anyphys/core';
import { Quaternion, Transform, Vector } from '@anyphys/core/math';
import { mirror, normalizeOrKeep } from './rotations.js';

const turn = new Quaternion();
const axis = new Vector();

/**
 * An entity's space as the world sees it. Positions go through the whole matrix, so they are exact under any scale.
 * A body cannot shear, so rotations only add up.
 */
export class WorldTransform extends Transform {
  readonly #x = new Vector(1, 0, 0);
  readonly #y = new Vector(0, 1, 0);
  readonly #z = new Vector(0, 0, 1);
  /** -1 for each axis that is mirrored. */
  readonly #signs = new Vector(1, 1, 1);

  /** Becomes the space of a child of `parent`. */
  place(parent: WorldTransform, local: Readonly<Pose>, scale: Readonly<Vec3>, shear: Readonly<Vec3>): this {
    const { x, y, z, w } = normalizeOrKeep(turn.copy(local.rotation));
    axis.x = scale.x * (1 - 2 * (y * y + z * z));
    axis.y = scale.x * 2 * (x * y + w * z);
    axis.z = scale.x * 2 * (x * z - w * y);
    parent.#transformVector(axis, this.#x);
    axis.x = scale.y * 2 * (x * y - w * z);
    axis.y = scale.y * (1 - 2 * (x * x + z * z));
    axis.z = scale.y * 2 * (y * z + w * x);
    parent.#transformVector(axis, this.#y);
    axis.x = scale.z * 2 * (x * z + w * y);
    axis.y = scale.z * 2 * (y * z - w * x);
    axis.z = scale.z * (1 - 2 * (x * x + y * y));
    parent.#transformVector(axis, this.#z);
    if (shear.x !== 0 || shear.y !== 0 || shear.z !== 0) {
      this.#z.addScaled(this.#x, shear.y).addScaled(this.#y, shear.z);
      this.#y.addScaled(this.#x, shear.x);
    }

    const { position } = this;
    parent.#transformVector(local.position, position);
    position.x += parent.position.x;
    position.y += parent.position.y;
    position.z += parent.position.z;
    this.rotation.setProduct(parent.rotation, mirror(turn, parent.#signs));
    const signs = this.#signs.copy(parent.#signs);
    if (scale.x < 0) signs.x *= -1;
    if (scale.y < 0) signs.y *= -1;
    if (scale.z < 0) signs.z *= -1;
    return this;
  }

  /** Brings a world pose into this space, in place. Returns false if a scale of 0 leaves it with no answer. */
  poseToLocal({ position, rotation }: Transform): boolean {
    const volume = volumeOf(this.#x, this.#y, this.#z);
    if (!(Math.abs(volume) > 0)) return false;
    axis.x = position.x - this.position.x;
    axis.y = position.y - this.position.y;
    axis.z = position.z - this.position.z;
    // Cramer's rule. Adding 0 turns -0 into 0.
    position.x = volumeOf(axis, this.#y, this.#z) / volume + 0;
    position.y = volumeOf(this.#x, axis, this.#z) / volume + 0;
    position.z = volumeOf(this.#x, this.#y, axis) / volume + 0;
    mirror(rotation.setProduct(turn.copy(this.rotation).invert(), rotation), this.#signs);
    return Number.isFinite(position.x + position.y + position.z + rotation.w);
  }

  #transformVector({ x, y, z }: Readonly<Vec3>, out: Vector): void {
    out.x = this.#x.x * x + this.#y.x * y + this.#z.x * z;
    out.y = this.#x.y * x + this.#y.y * y + this.#z.y * z;
    out.z = this.#x.z * x + this.#y.z * y + this.#z.z * z;
  }
}

/** The space of entities that have no parent. */
export const ROOT: WorldTransform = new WorldTransform();

function volumeOf(a: Vector, b: Vector, c: Vector): number {
  return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
}
