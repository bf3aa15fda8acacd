import type { BodyMass, PhysicsBody } from '@anyphys/core';
import { Quaternion, Transform, Vector } from '@anyphys/core/math';

const axes = new Quaternion();

/** A copy of a body's motion, on which a solve's impulses can be tried out. */
export class Chassis {
  readonly pose = new Transform();
  readonly center = new Vector();
  readonly linear = new Vector();
  readonly angular = new Vector();
  /** What the impulses add up to, about the centre of mass. */
  readonly impulse = new Vector();
  readonly moment = new Vector();
  inverseMass = 0;
  readonly #mass: BodyMass = {
    mass: 0,
    centerOfMass: new Vector(),
    inertia: new Vector(),
    inertiaRotation: new Quaternion(),
  };
  /** The principal axes in the world, each over the root of its moment. */
  readonly #axes = [new Vector(), new Vector(), new Vector()];

  loadPose(body: PhysicsBody): Transform {
    body.getPosition(this.pose.position);
    body.getRotation(this.pose.rotation);
    return this.pose;
  }

  /** Call after `loadPose`. */
  loadMotion(body: PhysicsBody): void {
    const { pose } = this;
    const { mass, centerOfMass, inertia, inertiaRotation } = body.getMassProperties(this.#mass);
    body.getLinearVelocity(this.linear);
    body.getAngularVelocity(this.angular);
    pose.toWorld(this.center.copy(centerOfMass));
    axes.setProduct(pose.rotation, inertiaRotation);
    this.#axes[0].set(inertia.x && 1 / Math.sqrt(inertia.x), 0, 0).rotate(axes);
    this.#axes[1].set(0, inertia.y && 1 / Math.sqrt(inertia.y), 0).rotate(axes);
    this.#axes[2].set(0, 0, inertia.z && 1 / Math.sqrt(inertia.z)).rotate(axes);
    this.inverseMass = 1 / mass;
    this.impulse.set(0, 0, 0);
    this.moment.set(0, 0, 0);
  }

  /** The spin that an angular impulse gives. */
  spinFrom(moment: Vector, out: Vector): Vector {
    const x = this.#axes[0];
    const y = this.#axes[1];
    const z = this.#axes[2];
    const a = x.x * moment.x + x.y * moment.y + x.z * moment.z;
    const b = y.x * moment.x + y.y * moment.y + y.z * moment.z;
    const c = z.x * moment.x + z.y * moment.y + z.z * moment.z;
    out.x = a * x.x + b * y.x + c * z.x;
    out.y = a * x.y + b * y.y + c * z.y;
    out.z = a * x.z + b * y.z + c * z.z;
    return out;
  }
}

/** One direction in which a wheel pushes the chassis. Numbers pass through fields, since V8 would box arguments. */
export class Row {
  readonly direction = new Vector();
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
  readonly #lever = new Vector();
  readonly #spin = new Vector();

  /** `direction` and `groundResponse` must be set. */
  place(chassis: Chassis, point: Vector, groundVelocity: Vector): void {
    const { direction } = this;
    const lever = this.#lever.copy(point).sub(chassis.center).cross(direction);
    const { x, y, z } = chassis.spinFrom(lever, this.#spin);
    this.response = chassis.inverseMass + x * lever.x + y * lever.y + z * lever.z + this.groundResponse;
    this.groundSpeed = groundVelocity.x * direction.x + groundVelocity.y * direction.y + groundVelocity.z * direction.z;
  }

  measure({ linear, angular }: Chassis): void {
    const { x, y, z } = this.direction;
    const lever = this.#lever;
    const turning = angular.x * lever.x + angular.y * lever.y + angular.z * lever.z;
    const yielded = this.groundResponse * (this.impulse - this.previous);
    this.speed = linear.x * x + linear.y * y + linear.z * z + turning - this.groundSpeed + yielded;
  }

  apply({ linear, angular, inverseMass }: Chassis): void {
    const change = this.wanted - this.impulse;
    const { direction } = this;
    const spin = this.#spin;
    this.impulse = this.wanted;
    linear.x += direction.x * change * inverseMass;
    linear.y += direction.y * change * inverseMass;
    linear.z += direction.z * change * inverseMass;
    angular.x += spin.x * change;
    angular.y += spin.y * change;
    angular.z += spin.z * change;
  }

  addTo({ impulse, moment }: Chassis): void {
    impulse.addScaled(this.direction, this.impulse);
    moment.addScaled(this.#lever, this.impulse);
  }
}
