import type { Vec3 } from '@anyphys/core';
import { type Quaternion, Vector } from '@anyphys/core/math';

/** A rotation, as where it takes the three axes. */
export class Basis {
  readonly x = new Vector();
  readonly y = new Vector();
  readonly z = new Vector();

  set({ x, y, z, w }: Quaternion): void {
    this.x.x = 1 - 2 * (y * y + z * z);
    this.x.y = 2 * (x * y + z * w);
    this.x.z = 2 * (x * z - y * w);
    this.y.x = 2 * (x * y - z * w);
    this.y.y = 1 - 2 * (x * x + z * z);
    this.y.z = 2 * (y * z + x * w);
    this.z.x = 2 * (x * z + y * w);
    this.z.y = 2 * (y * z - x * w);
    this.z.z = 1 - 2 * (x * x + y * y);
  }

  turn({ x, y, z }: Readonly<Vec3>, out: Vector): void {
    out.x = x * this.x.x + y * this.y.x + z * this.z.x;
    out.y = x * this.x.y + y * this.y.y + z * this.z.y;
    out.z = x * this.x.z + y * this.y.z + z * this.z.z;
  }
}
