import {
  ARRIVED,
  type BodyRecord,
  type ColliderRecord,
  leverArm,
  proximityOf,
  type Simulation,
  SOLVES_LEFT,
  TARGET_STRIDE,
} from '@anyphys/core/internal';
import { Quaternion, Transform, Vector } from '@anyphys/core/math';
import type { Roster } from '../model/roster.js';
import { difference, flatten, project } from '../model/vectors.js';
import type { Walker } from '../model/walker.js';

/** In rad/s. */
const TUMBLING = 0.5;

const pose = new Transform();
const goal = new Transform();
const turn = new Quaternion();
const linear = new Vector();
const angular = new Vector();
const arm = new Vector();

export function rolls({ props }: ColliderRecord): boolean {
  const type = props.shape.types[0];
  return type === 'sphere' || type === 'capsule' || type === 'cylinder';
}

/** How the other bodies will move in the coming step, and how they then did. */
export class Forecast {
  /** Whether the game has had its last say. Until then, a body that `moveTo` has been leading is expected to go on. */
  isFinal = false;
  /** Set by `allowFor`: no point of those bodies goes further in the step. Negative if there were none. */
  reach = 0.5;
  readonly #simulation: Simulation;
  readonly #roster: Roster;

  constructor(simulation: Simulation, roster: Roster) {
    this.#simulation = simulation;
    this.#roster = roster;
  }

  /** A moving kinematic body that is not a character. */
  isMover(body: BodyRecord): boolean {
    return this.#simulation.kinematics.state.movers.has(body.slot) && !this.#roster.of(body);
  }

  /** Whether the game has given a kinematic body somewhere to go in this step. */
  hasTarget({ slot }: BodyRecord): boolean {
    const { kinematics } = this.#simulation;
    return kinematics.followsTarget(slot) && kinematics.state.targets[slot * TARGET_STRIDE + SOLVES_LEFT] !== ARRIVED;
  }

  /** How far a body will carry a point. */
  motionOf(body: BodyRecord, point: Vector, out: Vector): Vector {
    if (!this.#readMotion(body)) return out.set(0, 0, 0);
    if (angular.isZero()) return out.copy(linear);
    // Following the arc, not its tangent, keeps a rider from spiralling off a turntable.
    leverArm(body, arm.copy(point));
    return out.copy(arm).rotate(turn).sub(arm).add(linear);
  }

  /**
   * As `motionOf`, for how a collider closes on a character. The spin of a ball or a roller moves its surface along
   * itself, which brings it no nearer, so of that only the part along the normal counts.
   */
  approachOf(collider: ColliderRecord, walker: Walker, point: Vector, out: Vector): Vector {
    const { body } = collider;
    if (!rolls(collider) || !this.#readMotion(body) || angular.isZero()) return this.motionOf(body, point, out);
    const nearest = proximityOf(collider, walker.collider);
    if (!nearest) return out.copy(linear);
    return project(out.copy(angular).cross(leverArm(body, nearest.pointA)), nearest.normal).add(linear);
  }

  /** As `motionOf`, for the ground of a character. What rolls away underfoot only takes it up or down. */
  liftOf(walker: Walker, body: BodyRecord, point: Vector, out: Vector): Vector {
    this.motionOf(body, point, out);
    return this.isTumbling(walker, body) ? project(out, walker.figure.up) : out;
  }

  isTumbling(walker: Walker, body: BodyRecord): boolean {
    if (!walker.outweighs(body)) return false;
    this.#simulation.model.motion.getVelocity(body.slot, linear, angular);
    const { x, y, z } = flatten(angular, walker.figure.up);
    return x * x + y * y + z * z > TUMBLING * TUMBLING;
  }

  /** How far a body did carry a point in the step that has just been solved. */
  pastMotionOf({ slot }: BodyRecord, point: Vector, out: Vector): Vector {
    const { motion } = this.#simulation.model;
    if (!motion.state.stepped.has(slot)) return out.set(0, 0, 0);
    motion.getLastPose(slot, pose).toLocal(out.copy(point));
    return motion.getPose(slot, pose).toWorld(out).sub(point);
  }

  /** Makes `reach` enough for this body. */
  allowFor(body: BodyRecord): void {
    this.reach = Math.max(0, this.reach);
    if (!this.#readMotion(body)) return;
    const { colliders } = body;
    this.#allowForArm(undefined);
    for (let i = 0; i < colliders.length && !angular.isZero(); i++) this.#allowForArm(colliders[i]);
  }

  #allowForArm(collider: ColliderRecord | undefined): void {
    let radius = 0;
    if (collider) {
      const { x, y, z } = leverArm(collider.body, collider.worldPose(pose).position);
      radius = Math.sqrt(x * x + y * y + z * z) + collider.props.shape.radius;
    }
    const swing = radius * Math.sqrt(angular.x * angular.x + angular.y * angular.y + angular.z * angular.z);
    const travel = Math.sqrt(linear.x * linear.x + linear.y * linear.y + linear.z * linear.z);
    this.reach = Math.max(this.reach, travel + swing);
  }

  /** Leaves the step's displacement in `linear`, and its turn in `turn` and `angular`. False if the body is still. */
  #readMotion(body: BodyRecord): boolean {
    const { model, kinematics } = this.#simulation;
    const { slot, props } = body;
    if (props.type === 'static' || !props.enabled) return false;
    if (this.hasTarget(body)) {
      this.#readTarget(slot);
      return true;
    }
    if (this.isFinal && kinematics.followsTarget(slot)) return false;
    model.motion.getVelocity(slot, linear, angular);
    const { dt } = this.#roster;
    linear.x *= dt;
    linear.y *= dt;
    linear.z *= dt;
    angular.x *= dt;
    angular.y *= dt;
    angular.z *= dt;
    findTurn();
    return true;
  }

  #readTarget(slot: number): void {
    const { model, kinematics } = this.#simulation;
    const { substeps } = model.settings;
    kinematics.getTarget(slot, goal);
    difference(goal.position, model.motion.getPose(slot, pose).position, linear);
    const { x, y, z, w } = turn.setProduct(goal.rotation, pose.rotation.invert());
    // Twice the sine of half the angle is near enough to the angle for all that `angular` is used for.
    const factor = Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e-12 ? 0 : w < 0 ? -2 : 2;
    angular.x = x * factor;
    angular.y = y * factor;
    angular.z = z * factor;
    if (kinematics.state.targets[slot * TARGET_STRIDE + SOLVES_LEFT] <= substeps) return;
    // A move that was asked for between frames is spread over the frame's steps.
    const share = substeps / kinematics.state.targets[slot * TARGET_STRIDE + SOLVES_LEFT];
    linear.scale(share);
    if (factor !== 0) turn.setTurn(turn.turn(angular).scale(share));
  }
}

/** Sets `turn` from `angular`. For a step's small angle, the series of the sine and cosine need only a few terms. */
function findTurn(): void {
  const { x, y, z } = angular;
  const squared = (x * x + y * y + z * z) / 4;
  if (squared > 1) {
    turn.setTurn(angular);
    return;
  }
  let sine = 0.5;
  let cosine = 1;
  for (let n = 2, term = -squared / 2; Math.abs(term) > 1e-17; n += 2) {
    cosine += term;
    sine += term / (2 * n + 2);
    term *= -squared / ((n + 1) * (n + 2));
  }
  turn.x = x * sine;
  turn.y = y * sine;
  turn.z = z * sine;
  turn.w = cosine;
}
