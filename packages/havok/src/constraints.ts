import type { Pose } from '@anyphys/core';
import { type MotorDef, Vector } from '@anyphys/core/driver';
import type { Calls, Instance, Pointer } from './instance.js';

/** A constraint numbers its axes like the core, and has the distance between its anchors as a seventh. */
export const DISTANCE = 6;

const FREE = 0;
const LIMITED = 1;
const LOCKED = 2;
const VELOCITY_MOTOR = 1;
const SPRING_MOTOR = 3;
/** Stand in for infinity, since the solver does arithmetic with it. */
const FAR = 1e9;
const MAX_FORCE = 1e18;

const vector = new Vector();

/** Havok's calls on constraints, whose axes start free. */
export class Constraints {
  readonly #instance: Instance;

  constructor(instance: Instance) {
    this.#instance = instance;
  }

  create(actorA: Pointer, frameA: Readonly<Pose>, actorB: Pointer, frameB: Readonly<Pose>): Pointer {
    const instance = this.#instance;
    const { hk } = instance;
    instance.reserve(0);
    const constraint = instance.created(hk.HP_Constraint_Create(instance.result));
    const id = BigInt(constraint);
    this.setFrameA(constraint, frameA);
    this.setFrameB(constraint, frameB);
    // The driver's filter keeps jointed bodies apart.
    hk.HP_Constraint_SetCollisionsEnabled(id, 1);
    hk.HP_Constraint_SetEnabled(id, 1);
    hk.HP_Constraint_SetParentBody(id, BigInt(actorA));
    hk.HP_Constraint_SetChildBody(id, BigInt(actorB));
    return constraint;
  }

  destroy(constraint: Pointer): void {
    const { hk } = this.#instance;
    const id = BigInt(constraint);
    hk.HP_Constraint_SetParentBody(id, 0n);
    hk.HP_Constraint_SetChildBody(id, 0n);
    hk.HP_Constraint_Release(id);
  }

  setFrameA(constraint: Pointer, frame: Readonly<Pose>): void {
    this.#setFrame(this.#instance.hk.HP_Constraint_SetAnchorInParent, constraint, frame);
  }

  setFrameB(constraint: Pointer, frame: Readonly<Pose>): void {
    this.#setFrame(this.#instance.hk.HP_Constraint_SetAnchorInChild, constraint, frame);
  }

  setRange(constraint: Pointer, axis: number, min: number, max: number): void {
    const { hk } = this.#instance;
    const id = BigInt(constraint);
    const mode = min === 0 && max === 0 ? LOCKED : min === -Infinity && max === Infinity ? FREE : LIMITED;
    if (mode === LIMITED) {
      hk.HP_Constraint_SetAxisMinLimit(id, axis, Math.max(min, -FAR));
      hk.HP_Constraint_SetAxisMaxLimit(id, axis, Math.min(max, FAR));
    }
    hk.HP_Constraint_SetAxisMode(id, axis, mode);
  }

  /** Havok cannot take a motor away again, so one that is no longer wanted gets no force. */
  setMotor(constraint: Pointer, axis: number, motor: MotorDef | null): void {
    const { hk } = this.#instance;
    const id = BigInt(constraint);
    const isVelocity = motor?.mode === 'velocity';
    if (motor) hk.HP_Constraint_SetAxisMotorType(id, axis, isVelocity ? VELOCITY_MOTOR : SPRING_MOTOR);
    hk.HP_Constraint_SetAxisMotorMaxForce(id, axis, Math.min(motor?.maxForce ?? 0, MAX_FORCE));
    if (!motor) return;
    hk.HP_Constraint_SetAxisMotorVelocityTarget(id, axis, isVelocity ? motor.target : 0);
    if (isVelocity) return;
    hk.HP_Constraint_SetAxisMotorPositionTarget(id, axis, motor.target);
    hk.HP_Constraint_SetAxisMotorStiffness(id, axis, motor.stiffness);
    hk.HP_Constraint_SetAxisMotorDamping(id, axis, motor.damping);
  }

  /** Adds what the constraint did in the last step. */
  addImpulses(constraint: Pointer, linear: Vector, angular: Vector): void {
    const instance = this.#instance;
    const { result } = instance;
    instance.hk.HP_Constraint_GetAppliedImpulses(BigInt(constraint), result, result + 12);
    linear.add(vector.load(instance.f32, result >> 2));
    angular.add(vector.load(instance.f32, (result >> 2) + 3));
  }

  #setFrame(call: Calls[string], constraint: Pointer, { position, rotation }: Readonly<Pose>): void {
    const instance = this.#instance;
    const x = instance.vector(vector.set(1, 0, 0).rotate(rotation), 1);
    const y = instance.vector(vector.set(0, 1, 0).rotate(rotation), 2);
    call(BigInt(constraint), instance.vector(position), x, y);
  }
}
