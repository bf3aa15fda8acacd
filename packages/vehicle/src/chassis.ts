// V8 boxes a number that passes to or from a call that it did not inline, and these functions are too large for it to
// inline them all. So numbers pass through fields, and products are written out.
import type { Vec3 } from '@anyphys/core';
import type { BodyRecord } from '@anyphys/core/internal';
import { Quaternion, Transform, Vector } from '@anyphys/core/math';
import type { Footing } from './ground.js';
import type { Layout } from './layout.js';

const principal = new Quaternion();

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

const axes = new Basis();

/** A copy of a body's motion, on which a solve's impulses can be tried out. */
export class Chassis {
  readonly pose = new Transform();
  readonly basis = new Basis();
  readonly forward = new Vector();
  readonly up = new Vector();
  readonly right = new Vector();
  readonly center = new Vector();
  readonly linear = new Vector();
  readonly angular = new Vector();
  /** What the impulses add up to, about the centre of mass. */
  readonly impulse = new Vector();
  readonly moment = new Vector();
  /** The sizes of the impulses applied, added up. */
  stirred = 0;
  inverseMass = 0;
  /** The inverse of its inertia in the world, which is symmetric. */
  xx = 0;
  xy = 0;
  xz = 0;
  yy = 0;
  yz = 0;
  zz = 0;

  loadPose({ context, slot }: BodyRecord, layout: Layout): void {
    const { basis } = this;
    basis.set(context.motion.getPose(slot, this.pose).rotation);
    basis.turn(layout.forward, this.forward);
    basis.turn(layout.up, this.up);
    basis.turn(layout.right, this.right);
  }

  /** Call after `loadPose`. */
  loadMotion({ context, slot, mass }: BodyRecord): void {
    const { pose, center, impulse, moment } = this;
    const { inertia } = mass;
    context.motion.getVelocity(slot, this.linear, this.angular);
    this.basis.turn(mass.center, center);
    center.x += pose.position.x;
    center.y += pose.position.y;
    center.z += pose.position.z;
    axes.set(principal.setProduct(pose.rotation, mass.axes));
    const { x, y, z } = axes;
    const a = inertia.x > 0 ? 1 / inertia.x : 0;
    const b = inertia.y > 0 ? 1 / inertia.y : 0;
    const c = inertia.z > 0 ? 1 / inertia.z : 0;
    this.xx = a * x.x * x.x + b * y.x * y.x + c * z.x * z.x;
    this.xy = a * x.x * x.y + b * y.x * y.y + c * z.x * z.y;
    this.xz = a * x.x * x.z + b * y.x * y.z + c * z.x * z.z;
    this.yy = a * x.y * x.y + b * y.y * y.y + c * z.y * z.y;
    this.yz = a * x.y * x.z + b * y.y * y.z + c * z.y * z.z;
    this.zz = a * x.z * x.z + b * y.z * y.z + c * z.z * z.z;
    this.inverseMass = 1 / mass.mass;
    impulse.x = impulse.y = impulse.z = moment.x = moment.y = moment.z = 0;
  }
}

/** One direction in which a wheel pushes the chassis. */
export class Row {
  /** The direction. */
  x = 0;
  y = 0;
  z = 0;
  /** It pushes this far above the ground. */
  height = 0;
  /** What it has given in this solve, and what `apply` is to make that. */
  impulse = 0;
  wanted = 0;
  /** What it gave in the solve before, which a dynamic ground is taken to be bearing already. */
  previous = 0;
  /** The speed that a unit impulse adds along it, and the ground's part of that. */
  response = 0;
  groundResponse = 0;
  /** The ground's speed along it, and the chassis's over the ground as of `measure`. */
  groundSpeed = 0;
  speed = 0;
  /** The moment of a unit impulse, and the spin that it gives. */
  leverX = 0;
  leverY = 0;
  leverZ = 0;
  spinX = 0;
  spinY = 0;
  spinZ = 0;

  /** The direction, `height` and `groundResponse` must be set. */
  place(chassis: Chassis, { point, normal, velocity }: Footing): void {
    const { x, y, z, height } = this;
    const { center } = chassis;
    const armX = point.x + height * normal.x - center.x;
    const armY = point.y + height * normal.y - center.y;
    const armZ = point.z + height * normal.z - center.z;
    const a = armY * z - armZ * y;
    const b = armZ * x - armX * z;
    const c = armX * y - armY * x;
    this.leverX = a;
    this.leverY = b;
    this.leverZ = c;
    this.spinX = chassis.xx * a + chassis.xy * b + chassis.xz * c;
    this.spinY = chassis.xy * a + chassis.yy * b + chassis.yz * c;
    this.spinZ = chassis.xz * a + chassis.yz * b + chassis.zz * c;
    this.response = chassis.inverseMass + this.spinX * a + this.spinY * b + this.spinZ * c + this.groundResponse;
    this.groundSpeed = velocity.x * x + velocity.y * y + velocity.z * z;
  }

  measure({ linear, angular }: Chassis): void {
    const turning = angular.x * this.leverX + angular.y * this.leverY + angular.z * this.leverZ;
    const yielded = this.groundResponse * (this.impulse - this.previous) - this.groundSpeed;
    this.speed = linear.x * this.x + linear.y * this.y + linear.z * this.z + yielded + turning;
  }

  apply(chassis: Chassis): void {
    const { linear, angular } = chassis;
    const change = this.wanted - this.impulse;
    const gain = change * chassis.inverseMass;
    this.impulse = this.wanted;
    chassis.stirred += Math.abs(change);
    linear.x += this.x * gain;
    linear.y += this.y * gain;
    linear.z += this.z * gain;
    angular.x += this.spinX * change;
    angular.y += this.spinY * change;
    angular.z += this.spinZ * change;
  }

  addTo(chassis: Chassis): void {
    const { impulse, moment } = chassis;
    const size = this.impulse;
    impulse.x += this.x * size;
    impulse.y += this.y * size;
    impulse.z += this.z * size;
    moment.x += this.leverX * size;
    moment.y += this.leverY * size;
    moment.z += this.leverZ * size;
  }
}
