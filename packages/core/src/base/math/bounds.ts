import type { Aabb, Vec3 } from './types.js';
import { Vector } from './vector.js';

/** An axis-aligned box that is changed in place. It starts empty. */
export class Bounds implements Aabb {
  readonly min = new Vector(Infinity, Infinity, Infinity);
  readonly max = new Vector(-Infinity, -Infinity, -Infinity);

  clear(): this {
    this.min.set(Infinity, Infinity, Infinity);
    this.max.set(-Infinity, -Infinity, -Infinity);
    return this;
  }

  copy(box: Readonly<Aabb>): this {
    this.min.copy(box.min);
    this.max.copy(box.max);
    return this;
  }

  include({ x, y, z }: Readonly<Vec3>): this {
    const { min, max } = this;
    if (x < min.x) min.x = x;
    if (y < min.y) min.y = y;
    if (z < min.z) min.z = z;
    if (x > max.x) max.x = x;
    if (y > max.y) max.y = y;
    if (z > max.z) max.z = z;
    return this;
  }

  merge(box: Readonly<Aabb>): this {
    return this.include(box.min).include(box.max);
  }

  grow(margin: number): this {
    const { min, max } = this;
    min.set(min.x - margin, min.y - margin, min.z - margin);
    max.set(max.x + margin, max.y + margin, max.z + margin);
    return this;
  }

  /** Boxes that only touch count. */
  overlaps({ min, max }: Readonly<Aabb>): boolean {
    const { min: low, max: high } = this;
    return low.x <= max.x && min.x <= high.x && low.y <= max.y && min.y <= high.y && low.z <= max.z && min.z <= high.z;
  }

  toPlain(): Aabb {
    return { min: this.min.toPlain(), max: this.max.toPlain() };
  }
}
