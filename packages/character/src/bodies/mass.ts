import { type BodyRecord, divideByInertia, hasFeature, leverArm } from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';

const spin = new Vector();

/** How a dynamic body answers a push at a point, along a unit direction. */
export class Response {
  /** The mass that the push meets: less than the body's, where it also turns it. */
  mass = 0.5;
  /** The angular impulse of a unit impulse. */
  readonly lever = new Vector();

  measure(body: BodyRecord, point: Vector, direction: Vector): this {
    const { lever } = this;
    leverArm(body, lever.copy(point)).cross(direction);
    if (!hasFeature(body.context.backend, 'rotation')) lever.set(0, 0, 0);
    const { x, y, z } = divideByInertia(body, spin.copy(lever));
    this.mass = 1 / (1 / body.mass.mass + x * lever.x + y * lever.y + z * lever.z);
    return this;
  }
}
