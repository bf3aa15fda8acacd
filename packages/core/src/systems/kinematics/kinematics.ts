import type { Hash } from '../../base/hash.js';
import { Quaternion } from '../../base/math/quaternion.js';
import { Transform } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Model } from '../../model/model.js';
import { POSE, TELEPORT, TYPE } from '../../model/observers.js';
import type { BodyRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Warnings } from '../../services/events/warnings.js';

/** Each mover stores a target pose, and then the number of substeps left to reach it or one of the three values below. */
export const SOLVES_LEFT = 7;
export const STRIDE = 8;
const BY_VELOCITY = 0;
/** It has a target, and the next call that steps will say how long it has. */
const UNSCHEDULED = -1;
/** Its velocity is that of the move that just ended, and lasts only until the next solve. */
export const ARRIVED = -2;

const from = new Transform();
const to = new Transform();
const turn = new Quaternion();
const linear = new Vector();
const angular = new Vector();
const spin = new Vector();

/** Moves kinematic bodies. The core computes each pose and the engine follows, so the path is the same on all. */
export class Kinematics implements System {
  readonly state = { targets: new Float64Array(0), movers: new SlotSet() };
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #warnings: Warnings;

  constructor(model: Model, engine: CurrentEngine, warnings: Warnings) {
    this.#model = model;
    this.#engine = engine;
    this.#warnings = warnings;
  }

  start(slot: number): void {
    const { state } = this;
    if (state.movers.has(slot)) return;
    state.targets = withRoom(state.targets, (slot + 1) * STRIDE);
    state.targets[slot * STRIDE + SOLVES_LEFT] = BY_VELOCITY;
    state.movers.add(slot);
  }

  willChange(body: BodyRecord, change: number): void {
    if (change & TELEPORT) this.cancelTarget(body);
  }

  didChange(body: BodyRecord, change: number): void {
    if (change & TYPE) this.removed(body);
  }

  removed({ slot }: BodyRecord): void {
    this.state.movers.delete(slot);
  }

  /** Whether `moveTo`, rather than a velocity, is moving the body. */
  followsTarget(slot: number): boolean {
    return this.state.movers.has(slot) && this.state.targets[slot * STRIDE + SOLVES_LEFT] !== BY_VELOCITY;
  }

  /** Where the body is heading, or else where it is. */
  getTarget(slot: number, out: Transform): Transform {
    const hasTarget = this.followsTarget(slot) && this.state.targets[slot * STRIDE + SOLVES_LEFT] !== ARRIVED;
    return hasTarget ? out.load(this.state.targets, slot * STRIDE) : this.#model.motion.getPose(slot, out);
  }

  /** Adds the target of a move that is under way. */
  hash(hash: Hash, slot: number): void {
    if (!this.followsTarget(slot) || this.getTarget(slot, to).equals(this.#model.motion.getPose(slot, from))) return;
    hash.addAll(this.state.targets, slot * STRIDE, slot * STRIDE + SOLVES_LEFT);
  }

  moveTo({ slot }: BodyRecord, target: Transform): void {
    const { motion, stage, solvesLeft, splits, settings } = this.#model;
    const there = motion.getPose(slot, from).equals(target);
    if (there && !this.state.movers.has(slot)) return;
    this.start(slot);
    const { targets } = this.state;
    target.store(targets, slot * STRIDE);
    targets[slot * STRIDE + SOLVES_LEFT] = there
      ? ARRIVED
      : stage === 'idle'
        ? UNSCHEDULED
        : solvesLeft / splits || settings.substeps;
  }

  cancelTarget({ slot }: BodyRecord): void {
    if (!this.followsTarget(slot)) return;
    this.state.targets[slot * STRIDE + SOLVES_LEFT] = BY_VELOCITY;
    this.#model.motion.setVelocity(slot, ZERO, ZERO);
  }

  /** Spreads the moves asked for between frames over the solves that are about to run. */
  beginFrame(steps: number): void {
    if (steps === 0) return;
    const solves = steps * this.#model.settings.substeps;
    const { targets, movers } = this.state;
    for (let i = 0; i < movers.size; i++) {
      const at = movers.slots[i] * STRIDE + SOLVES_LEFT;
      if (targets[at] === UNSCHEDULED) targets[at] = solves;
    }
  }

  beforeSolve(dt: number): void {
    const { bodies, motion } = this.#model;
    const { link } = this.#engine;
    const { targets, movers } = this.state;
    for (let i = movers.size - 1; i >= 0; i--) {
      const body = bodies.at(movers.slots[i]);
      const { slot } = body;
      const solvesLeft = targets[slot * STRIDE + SOLVES_LEFT];
      if (!body.props.enabled) continue;
      if (solvesLeft === ARRIVED) this.cancelTarget(body);
      motion.getPose(slot, from);
      if (solvesLeft > 0) {
        this.#approach(slot, Math.round(solvesLeft * this.#model.splits), dt);
      } else if (!this.#integrate(slot, dt)) {
        link.moveKinematic(slot, null, dt);
        movers.delete(slot);
        continue;
      }
      motion.advance(slot, to);
      if (this.#isWithinLimits()) link.moveKinematic(slot, to, dt);
      else this.#jump(body, dt);
    }
  }

  #approach(slot: number, solvesLeft: number, dt: number): void {
    const { targets } = this.state;
    to.load(targets, slot * STRIDE);
    linear.copy(to.position).sub(from.position);
    turn.setProduct(to.rotation, turn.copy(from.rotation).invert()).turn(angular);
    const rate = 1 / (solvesLeft * dt);
    this.#model.motion.setVelocity(slot, linear.scale(rate), angular.scale(rate));
    if (solvesLeft > 1) this.#integrate(slot, dt);
    targets[slot * STRIDE + SOLVES_LEFT] = solvesLeft > 1 ? (solvesLeft - 1) / this.#model.splits : ARRIVED;
  }

  /** Returns false if the body is still. */
  #integrate(slot: number, dt: number): boolean {
    this.#model.motion.getKnownVelocity(slot, linear, angular);
    to.copy(from).position.addScaled(linear, dt);
    if (angular.isZero()) return !linear.isZero();
    to.rotation.setProduct(turn.setTurn(spin.copy(angular).scale(dt)), from.rotation).normalize();
    return true;
  }

  #isWithinLimits(): boolean {
    const { backend, unitsPerMeter } = this.#model;
    const { maxLinearSpeed, maxAngularSpeed } = backend.capabilities;
    return linear.length() <= maxLinearSpeed * unitsPerMeter * 1.0001 && angular.length() <= maxAngularSpeed * 1.0001;
  }

  /** The engine cannot follow so fast a move, and the body must still arrive, so it jumps. */
  #jump(body: BodyRecord, dt: number): void {
    const { motion, observers } = this.#model;
    const { link } = this.#engine;
    link.moveKinematic(body.slot, null, dt);
    link.setPose(body, to);
    motion.setVelocity(body.slot, ZERO, ZERO);
    motion.advance(body.slot, from);
    observers.willChange(body, POSE);
    motion.advance(body.slot, to);
    observers.didChange(body, POSE);
    this.#warnings.clamped(body);
  }
}
