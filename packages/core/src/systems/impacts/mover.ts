import { Quaternion } from '../../base/math/quaternion.js';
import { Transform } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import { ANGULAR, LINEAR, STRIDE } from '../../model/motion-store.js';
import type { ColliderRecord } from '../../model/records.js';

const turn = new Quaternion();
const scratch = new Vector();

/** One side of an impact: how a collider's body moved when the solve began, and what the solve made of that. */
export class Mover {
  collider!: ColliderRecord;
  readonly linear = new Vector();
  readonly angular = new Vector();
  readonly linearAfter = new Vector();
  readonly angularAfter = new Vector();
  /** How far the solve took its centre of mass. */
  readonly travel = new Vector();
  /** The collider's pose as of `coast`. */
  readonly pose = new Transform();
  /** The lever of the normal at the point, as of `aim`. */
  readonly lever = new Vector();
  /** How far the collider's surface reaches from the centre of mass, as far as turning can move it. */
  radius = 0;
  readonly #start = new Transform();
  readonly #local = new Vector();
  readonly #center = new Vector();

  /** `before` has the motion store's values from before the solve, and is left out for a body that was not awake. */
  load(collider: ColliderRecord, dt: number, before?: Float64Array): void {
    const { body, props } = collider;
    const { slot } = body;
    const { motion } = body.context;
    const isDynamic = body.props.type === 'dynamic';
    const start = motion.getPose(slot, this.#start);
    const local = this.#local.copy(isDynamic ? body.mass.center : ZERO);
    this.collider = collider;
    this.radius = scratch.copy(props.pose.position).sub(local).length();
    if (props.shape.pieces.length > 1 || props.shape.types[0] !== 'sphere') this.radius += props.shape.radius;
    motion.getVelocity(slot, this.linearAfter, this.angularAfter);
    start.toWorld(this.travel.copy(local));
    if (before) {
      start.load(before, slot * STRIDE);
      this.linear.load(before, slot * STRIDE + LINEAR);
      this.angular.load(before, slot * STRIDE + ANGULAR);
    } else {
      this.linear.copy(isDynamic ? ZERO : this.linearAfter);
      this.angular.copy(isDynamic ? ZERO : this.angularAfter);
      if (!isDynamic) this.#advance(start, -dt);
      else if (motion.state.stepped.has(slot)) motion.getLastPose(slot, start);
    }
    this.travel.sub(start.toWorld(scratch.copy(local)));
  }

  /** Goes to where it would have been `time` into the solve, had nothing stopped it. */
  coast(time: number): Transform {
    return this.#advance(this.pose.copy(this.#start), time).append(this.collider.props.pose);
  }

  aim(point: Vector, normal: Vector): void {
    this.lever.copy(point).sub(this.#center).cross(normal);
  }

  #advance(pose: Transform, time: number): Transform {
    const center = pose.toWorld(this.#center.copy(this.#local)).addScaled(this.linear, time);
    // To first order, which is close enough and needs no sine.
    const { x, y, z } = scratch.copy(this.angular).scale(time / 2);
    pose.rotation.setProduct(turn.set(x, y, z, 1), pose.rotation).normalize();
    pose.position.copy(center).sub(scratch.copy(this.#local).rotate(pose.rotation));
    return pose;
  }
}
