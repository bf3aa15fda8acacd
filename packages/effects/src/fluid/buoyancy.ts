import { type BodyRecord, Bounds, type CookedShape, closestPoint, leverArm, shapeBounds } from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';
import { floatsOf } from './hulls.js';
import { Submerged } from './submerged.js';

/** In radians a solve: the fastest that a body may bob. A solve could not follow a lighter one, so that floats deeper. */
const FASTEST_BOB = 0.7;
/** In m/s: the most that buoyancy adds to a body's speed in one solve. */
const MOST_GAIN = 1;
/** For each unit of drag: the share of critical damping that making waves adds at the surface. */
const WAVES = 0.1;

const pose = new Transform();
const piecePose = new Transform();
const bounds = new Bounds();
const linear = new Vector();
const angular = new Vector();
const nearest = new Vector();

/** The forces of one body of water. */
export class Buoyancy {
  readonly pose = new Transform();
  readonly bounds = new Bounds();
  readonly flow = new Vector();
  /** The volume under the surface, its centre and the whole volume, as of `measure`. */
  volume = 0;
  readonly center = new Vector();
  wholeVolume = 0;
  #section = 0;
  readonly #shape: CookedShape;
  readonly #density: number;
  readonly #drag: number;
  readonly #submerged = new Submerged();
  #gravity = 0;

  constructor(shape: CookedShape, density: number, drag: number) {
    this.#shape = shape;
    this.#density = density;
    this.#drag = drag;
  }

  /** Call once `pose` is set. The surface is level with the shape's highest point. */
  place(gravity: Readonly<Vector>): void {
    const submerged = this.#submerged;
    const { up } = submerged;
    this.#gravity = up.copy(gravity).length();
    if (this.#gravity > 0) up.scale(-1 / this.#gravity);
    else up.set(0, 1, 0);
    pose.position.set(0, 0, 0);
    pose.rotation.setXAxis(up).invert();
    submerged.level = shapeBounds(this.#shape, pose.append(this.pose), bounds).max.x;
    shapeBounds(this.#shape, this.pose, this.bounds);
  }

  /** Returns whether any of the body is under the surface. */
  measure({ colliders, context }: BodyRecord): boolean {
    const submerged = this.#submerged;
    const slack = 1e-3 * context.unitsPerMeter;
    this.volume = this.wholeVolume = this.#section = 0;
    this.center.set(0, 0, 0);
    for (let i = 0; i < colliders.length; i++) {
      const collider = colliders[i];
      const { shape } = collider.props;
      if (!collider.isSolid() || shape.hollow) continue;
      this.wholeVolume += shape.mass.volume;
      if (!collider.worldBounds(bounds).overlaps(this.bounds)) continue;
      const { pieces, section } = floatsOf(shape);
      this.#section += section;
      collider.worldPose(pose);
      for (let k = 0; k < pieces.length; k++) {
        submerged.measure(pieces[k], piecePose.copy(pose).append(pieces[k].pose), context.dimensions);
        if (submerged.volume <= 0 || closestPoint(this.#shape, this.pose, submerged.center, nearest) > slack) continue;
        this.volume += submerged.volume;
        this.center.addScaled(submerged.center, submerged.volume);
      }
    }
    if (this.volume > 0) this.center.scale(1 / this.volume);
    return this.volume > 0;
  }

  /** Call after `measure`. Drag goes by the velocities that the body has, so the draught is exact under any load. */
  apply(body: BodyRecord, dt: number): void {
    const { handle, context, props, slot } = body;
    const { unitsPerMeter, dimensions, motion } = context;
    const { mass } = body.mass;
    const { up } = this.#submerged;
    const pull = this.#gravity * props.gravityScale;
    const perUnit = this.#density / (unitsPerMeter * unitsPerMeter * (dimensions === 3 ? unitsPerMeter : 1));
    const densest = (mass * FASTEST_BOB * FASTEST_BOB) / (Math.abs(pull) * this.#section * dt * dt);
    const density = Math.min(perUnit, densest);
    const displaced = density * this.volume;
    const most = mass * (Math.abs(pull) + (MOST_GAIN * unitsPerMeter) / dt);
    const lift = Math.min(Math.max(displaced * pull, -most), most);
    const rate = (this.#drag * displaced) / mass;
    const isAtSurface = this.volume < 0.999 * this.wholeVolume;
    const bob = isAtSurface ? Math.sqrt((density * Math.abs(pull) * this.#section) / mass) : 0;
    const bobRate = rate + 2 * WAVES * this.#drag * bob * Math.min(displaced / mass, 1);
    motion.getVelocity(slot, linear, angular);
    linear.sub(this.flow);
    // Each of these takes at most the whole of a speed, however light the body.
    const across = (mass * rate) / (1 + rate * dt);
    const upward = (mass * bobRate) / (1 + bobRate * dt);
    const rise = linear.dot(up);
    handle.applyForce(linear.scale(-across).addScaled(up, lift - (upward - across) * rise), undefined, false);
    multiplyByInertia(body, angular).scale(-upward / mass);
    angular.addScaled(leverArm(body, nearest.copy(this.center)).cross(up), lift);
    handle.applyTorque(angular, false);
  }
}

function multiplyByInertia({ mass, context, slot }: BodyRecord, spin: Vector): Vector {
  const { rotation } = context.motion.getPose(slot, pose);
  const { x, y, z } = spin.unrotate(rotation.setProduct(rotation, mass.axes));
  return spin.set(x * mass.inertia.x, y * mass.inertia.y, z * mass.inertia.z).rotate(rotation);
}
