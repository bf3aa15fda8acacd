// V8 boxes a number that passes to or from a call that it did not inline, and these functions are too large for it to
// inline them all. So numbers pass through fields, and products are written out.
import type { Vec3 } from '@anyphys/core';
import type { BodyRecord, Bounds } from '@anyphys/core/internal';
import { Quaternion, Transform, Vector } from '@anyphys/core/math';
import { Basis } from './basis.js';
import type { Footing } from './ground.js';
import type { Layout } from './layout.js';

const principal = new Quaternion();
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
  /** The velocities that it would end the solve with, but for `impulse` and `moment`. */
  readonly freeLinear = new Vector();
  readonly freeAngular = new Vector();
  /** What the impulses of the wheels and the air add up to, about the centre of mass. */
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

  toWorld(point: Readonly<Vec3>, out: Vector): void {
    const { position } = this.pose;
    this.basis.turn(point, out);
    out.x += position.x;
    out.y += position.y;
    out.z += position.z;
  }

  /** The world's bounds of a box in the chassis's frame. */
  bound(middle: Vector, { x, y, z }: Vector, { min, max }: Bounds): void {
    const { basis } = this;
    const halfX = x * Math.abs(basis.x.x) + y * Math.abs(basis.y.x) + z * Math.abs(basis.z.x);
    const halfY = x * Math.abs(basis.x.y) + y * Math.abs(basis.y.y) + z * Math.abs(basis.z.y);
    const halfZ = x * Math.abs(basis.x.z) + y * Math.abs(basis.y.z) + z * Math.abs(basis.z.z);
    this.toWorld(middle, min);
    max.x = min.x + halfX;
    max.y = min.y + halfY;
    max.z = min.z + halfZ;
    min.x -= halfX;
    min.y -= halfY;
    min.z -= halfZ;
  }

  /** Call after `loadPose`. */
  loadMotion({ context, slot, mass }: BodyRecord): void {
    const { pose, center, impulse, moment } = this;
    const { inertia } = mass;
    context.motion.getVelocity(slot, this.linear, this.angular);
    this.toWorld(mass.center, center);
    const isSkew = mass.axes.w !== 1;
    if (isSkew) axes.set(principal.setProduct(pose.rotation, mass.axes));
    const { x, y, z } = isSkew ? axes : this.basis;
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

  /** Readies a wheel's rows, each with its direction, `height`, `impulse` and `groundResponse` set. */
  place(rows: readonly Row[], { point, normal, velocity }: Footing): void {
    const { center, linear, freeLinear, impulse, moment, inverseMass, xx, xy, xz, yy, yz, zz } = this;
    const { x: spinX, y: spinY, z: spinZ } = this.angular;
    const { x: freeSpinX, y: freeSpinY, z: freeSpinZ } = this.freeAngular;
    const { x: normalX, y: normalY, z: normalZ } = normal;
    const footX = point.x - center.x;
    const footY = point.y - center.y;
    const footZ = point.z - center.z;
    const slideX = linear.x - velocity.x;
    const slideY = linear.y - velocity.y;
    const slideZ = linear.z - velocity.z;
    const freeX = freeLinear.x - velocity.x;
    const freeY = freeLinear.y - velocity.y;
    const freeZ = freeLinear.z - velocity.z;
    let { x: impulseX, y: impulseY, z: impulseZ } = impulse;
    let { x: momentX, y: momentY, z: momentZ } = moment;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const { x, y, z, height, impulse: size, groundResponse } = row;
      const armX = footX + height * normalX;
      const armY = footY + height * normalY;
      const armZ = footZ + height * normalZ;
      const a = armY * z - armZ * y;
      const b = armZ * x - armX * z;
      const c = armX * y - armY * x;
      const u = xx * a + xy * b + xz * c;
      const v = xy * a + yy * b + yz * c;
      const w = xz * a + yz * b + zz * c;
      const free = freeX * x + freeY * y + freeZ * z + (freeSpinX * a + freeSpinY * b + freeSpinZ * c);
      row.speed = slideX * x + slideY * y + slideZ * z + (spinX * a + spinY * b + spinZ * c);
      // A dynamic ground is taken to be bearing the last solve's impulse already.
      row.freeSpeed = free - groundResponse * size;
      row.response = inverseMass + groundResponse + (u * a + v * b + w * c);
      row.leverX = a;
      row.leverY = b;
      row.leverZ = c;
      row.spinX = u;
      row.spinY = v;
      row.spinZ = w;
      impulseX += x * size;
      impulseY += y * size;
      impulseZ += z * size;
      momentX += a * size;
      momentY += b * size;
      momentZ += c * size;
    }
    impulse.x = impulseX;
    impulse.y = impulseY;
    impulse.z = impulseZ;
    moment.x = momentX;
    moment.y = momentY;
    moment.z = momentZ;
  }

  /** Makes `linear` and `angular` what the solve should end with. */
  advance(): void {
    const { linear, angular, freeLinear, freeAngular, impulse, inverseMass } = this;
    const { x, y, z } = this.moment;
    linear.x = freeLinear.x + impulse.x * inverseMass;
    linear.y = freeLinear.y + impulse.y * inverseMass;
    linear.z = freeLinear.z + impulse.z * inverseMass;
    angular.x = freeAngular.x + this.xx * x + this.xy * y + this.xz * z;
    angular.y = freeAngular.y + this.xy * x + this.yy * y + this.yz * z;
    angular.z = freeAngular.z + this.xz * x + this.yz * y + this.zz * z;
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
  /** What it gives in this solve, and what `apply` is to make that. It starts as in the solve before. */
  impulse = 0;
  wanted = 0;
  /** The speed that a unit impulse adds along it, and the ground's part of that. */
  response = 0;
  groundResponse = 0;
  /** The chassis's speed over the ground: as the solve begins after `place`, and as it ends after `measure`. */
  speed = 0;
  /** What that would end as, with no impulse from any row. */
  freeSpeed = 0;
  /** The moment of a unit impulse, and the spin that it gives. */
  leverX = 0;
  leverY = 0;
  leverZ = 0;
  spinX = 0;
  spinY = 0;
  spinZ = 0;

  measure({ impulse, moment, inverseMass }: Chassis): void {
    const moving = (impulse.x * this.x + impulse.y * this.y + impulse.z * this.z) * inverseMass;
    const turning = moment.x * this.spinX + moment.y * this.spinY + moment.z * this.spinZ;
    this.speed = this.freeSpeed + this.groundResponse * this.impulse + turning + moving;
  }

  apply(chassis: Chassis): void {
    const { impulse, moment } = chassis;
    const change = this.wanted - this.impulse;
    this.impulse = this.wanted;
    chassis.stirred += Math.abs(change);
    impulse.x += this.x * change;
    impulse.y += this.y * change;
    impulse.z += this.z * change;
    moment.x += this.leverX * change;
    moment.y += this.leverY * change;
    moment.z += this.leverZ * change;
  }
}
