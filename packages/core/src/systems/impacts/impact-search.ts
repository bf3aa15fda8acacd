import { Vector } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import { Proximity, proximity } from '../../collision/geometry/index.js';
import type { Model } from '../../model/model.js';
import { ANGULAR, LINEAR, STRIDE } from '../../model/motion-store.js';
import { NONE } from '../../model/props.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import type { PoseReadback } from '../../services/engine/pose-readback.js';
import { Mover } from './mover.js';

/** In metres: an engine may stop a body this far short of a surface, or let it rest this deep in one. */
export const SLACK = 0.03;
/** In seconds: how long past the solve a slow body is followed to cross that. */
const MAX_OVERTIME = 0.1;
const MAX_SAMPLES = 48;

const deepest = new Proximity();
const scratch = new Vector();

/**
 * Finds where two colliders struck each other in a solve, from geometry, so that it is the same on every engine.
 *
 * It lets both coast from where the solve found them, until their deepest overlap is one that is closing. What they
 * only rest or slide on never gets deeper, so a mesh's floor does not hide its wall, nor a plank's pivot its far end.
 */
export class ImpactSearch {
  readonly a = new Mover();
  readonly b = new Mover();
  readonly point = new Vector();
  /** From A to B. */
  readonly normal = new Vector();
  /** How fast the two closed at the point before the solve, and after it. */
  approachSpeed = 0;
  speedLeft = 0;
  /** About how far apart the solve left them. */
  gapLeft = 0;
  /** A copy of the motion store's values, for the bodies that were awake when the solve began. */
  before = new Float64Array(0);
  readonly wereAwake = new SlotSet();
  /** Its `readVelocities` must come between a solve and any search. */
  declare readonly readback: PoseReadback;
  readonly #model: Model;
  #dt = 0;

  constructor(model: Model, readback: PoseReadback) {
    this.readback = readback;
    this.#model = model;
  }

  /** Call before a solve whose impacts will be wanted. */
  record(dt: number): void {
    const { motion } = this.#model;
    const { awake, values } = motion.state;
    const before = withRoom(this.before, values.length);
    motion.pullVelocities();
    this.readback.listsVelocities = true;
    this.before = before;
    this.#dt = dt;
    this.wereAwake.clear();
    this.wereAwake.addAll(awake);
    for (let i = 0; i < awake.size; i++) {
      for (let k = awake.slots[i] * STRIDE, end = k + STRIDE; k < end; k++) before[k] = values[k];
    }
  }

  /** The most that the solve changed the velocity of any point of a dynamic body, other than by gravity. */
  joltOf({ slot, props, colliders }: BodyRecord): number {
    const { motion, state } = this.#model;
    const { values } = motion.state;
    const { before } = this;
    const wasAwake = this.wereAwake.has(slot);
    let change = 0;
    let unforced = 0;
    let spin = 0;
    let radius = 0;
    for (let k = 0, at = slot * STRIDE; k < 3; k++, at++) {
      const linear = values[at + LINEAR] - (wasAwake ? before[at + LINEAR] : 0);
      const angular = values[at + ANGULAR] - (wasAwake ? before[at + ANGULAR] : 0);
      const rest = linear - state.gravity[k] * props.gravityScale * this.#dt;
      change += linear * linear;
      unforced += rest * rest;
      spin += angular * angular;
    }
    for (const { props } of spin > 0 ? colliders : NONE)
      radius = Math.max(radius, props.pose.position.length() + props.shape.radius);
    return Math.sqrt(Math.min(change, unforced)) + Math.sqrt(spin) * radius;
  }

  load(a: ColliderRecord, b: ColliderRecord): void {
    this.a.load(a, this.#dt, this.wereAwake.has(a.body.slot) ? this.before : undefined);
    this.b.load(b, this.#dt, this.wereAwake.has(b.body.slot) ? this.before : undefined);
  }

  /** Looks for an impact of the loaded pair at `least` speed or more. `expected` is a guess at its speed. */
  find(least: number, expected: number): boolean {
    const { a, b, normal } = this;
    const dt = this.#dt;
    const slack = SLACK * this.#model.unitsPerMeter;
    const shapeA = a.collider.props.shape;
    const shapeB = b.collider.props.shape;
    const turning = a.angular.length() * a.radius + b.angular.length() * b.radius;
    const speed = scratch.copy(a.linear).sub(b.linear).length() + turning;
    if (speed < least) return false;
    const time = dt + Math.min(slack / expected, MAX_OVERTIME);
    const stride = Math.min(slack / 2, shapeA.radius / 8, shapeB.radius / 8);
    const samples = Math.min(Math.ceil((speed * time) / stride), MAX_SAMPLES);
    const isConvex = shapeA.pieces.length + shapeB.pieces.length === 2 && !shapeA.hollow && !shapeB.hollow;
    for (let i = 0; i <= samples; i++) {
      let now = (time * i) / samples;
      const closing = this.#sample(now);
      if (closing >= least) {
        // A face that slaps down flat is deepest at its fastest edge a moment later.
        if (turning >= least && this.#sample(now + time / samples) > closing) now += time / samples;
        else if (turning >= least) this.#sample(now);
        // Something else may have stopped them on the way.
        const turned = Math.abs(this.approachSpeed - a.linear.dot(normal) + b.linear.dot(normal)) * dt;
        this.gapLeft = deepest.distance + this.approachSpeed * now - this.closed - turned;
        return this.gapLeft < slack + Math.max(0, -this.speedLeft) * dt;
      }
      if (isConvex && closing + turning < least) break;
    }
    return false;
  }

  /** Returns how fast the deepest overlap closes at that time, or NaN if there is none. */
  #sample(time: number): number {
    const { a, b } = this;
    if (
      !proximity(
        a.collider.shapeFor(b.collider),
        a.coast(time),
        b.collider.shapeFor(a.collider),
        b.coast(time),
        0,
        deepest,
      )
    )
      return Number.NaN;
    this.normal.copy(deepest.normal);
    this.point.copy(a.collider.body.props.type === 'dynamic' ? deepest.pointB : deepest.pointA);
    this.measure();
    return this.approachSpeed;
  }

  /** How far the solve brought the two centres together along the normal. */
  get closed(): number {
    return this.a.travel.dot(this.normal) - this.b.travel.dot(this.normal);
  }

  /** Works out both speeds from the point and the normal. */
  measure(): void {
    const { point, normal } = this;
    this.approachSpeed = this.speedLeft = 0;
    for (let sign = 1; sign > -2; sign -= 2) {
      const mover = sign > 0 ? this.a : this.b;
      mover.aim(point, normal);
      this.approachSpeed += sign * (mover.linear.dot(normal) + mover.angular.dot(mover.lever));
      this.speedLeft += sign * (mover.linearAfter.dot(normal) + mover.angularAfter.dot(mover.lever));
    }
  }
}
