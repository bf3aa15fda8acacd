import type { Pose, Quat, Vec3 } from '@anyphys/core';
import { type BodyDef, type BodyTable, type PartDef, Transform } from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import type { Binding, Pointer } from './binding.js';
import type { Dozers } from './dozers.js';
import type { Gravity } from './gravity.js';
import { ANGULAR_VELOCITY, LINEAR_VELOCITY } from './layout.js';
import type { Mass } from './mass.js';
import type { PairBudget } from './pairs.js';
import type { Parts } from './parts.js';
import type { SolverTuning } from './tuning.js';

export const MAX_LINEAR_SPEED = 500;
export const MAX_ANGULAR_SPEED = 500;

const KINEMATIC = 1 << 0;
const CCD = 1 << 2;

/** How long PhysX keeps a body awake after waking it. */
const SECONDS_AWAKE = 0.4;
const STILL = { x: 0, y: 0, z: 0 };

const current = new Transform();

export class Bodies implements BodyTable {
  readonly #binding: Binding;
  readonly #actors: Actors;
  readonly #parts: Parts;
  readonly #mass: Mass;
  readonly #gravity: Gravity;
  readonly #tuning: SolverTuning;
  readonly #pairs: PairBudget;
  readonly #dozers: Dozers;

  constructor(
    binding: Binding,
    actors: Actors,
    parts: Parts,
    mass: Mass,
    gravity: Gravity,
    tuning: SolverTuning,
    pairs: PairBudget,
    dozers: Dozers,
  ) {
    this.#binding = binding;
    this.#actors = actors;
    this.#parts = parts;
    this.#mass = mass;
    this.#gravity = gravity;
    this.#tuning = tuning;
    this.#pairs = pairs;
    this.#dozers = dozers;
  }

  add(body: BodyDef, pose: Readonly<Pose>, parts: readonly PartDef[], awake: boolean): void {
    const { px } = this.#binding;
    this.#parts.reserve(parts, 0);
    const actor = this.#actors.create(body, pose);
    this.#pairs.resetBody(body.id);
    if (body.type === 'kinematic') px.PxRigidBody_setRigidBodyFlag_2(actor, KINEMATIC, true);
    if (body.type === 'dynamic') {
      this.#tuning.addBody(body);
      px.PxRigidBody_setMaxLinearVelocity_1(actor, MAX_LINEAR_SPEED);
      px.PxRigidBody_setMaxAngularVelocity_1(actor, MAX_ANGULAR_SPEED);
      this.#configure(actor, body, pose.rotation);
      if (!awake) px.PxRigidDynamic_setWakeCounter_1(actor, 0);
    }
    for (const part of parts) this.#parts.attach(part);
  }

  update(body: BodyDef): void {
    this.#actors.defs[body.id] = body;
    this.getPose(body.id, current);
    this.#configure(this.#actors.pointers[body.id], body, current.rotation);
  }

  remove(id: number): void {
    this.#parts.forgetBody(id);
    this.#actors.release(id);
    this.#mass.forget(id);
    this.#pairs.resetBody(id);
    this.#gravity.forget(id);
    this.#dozers.forget(id);
  }

  setPose(id: number, pose: Readonly<Pose>): void {
    const binding = this.#binding;
    this.#mass.realign(this.#actors.defs[id], pose.rotation);
    binding.px.PxRigidActor_setGlobalPose_2(this.#actors.pointers[id], binding.pose(pose), false);
  }

  getPose(id: number, out: Pose): void {
    const binding = this.#binding;
    const { px } = binding;
    binding.readPose(px.PxRigidActor_getGlobalPose_0(this.#actors.pointers[id]), out);
  }

  setVelocity(id: number, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    const binding = this.#binding;
    const { px } = binding;
    px.PxRigidDynamic_setLinearVelocity_2(this.#actors.pointers[id], binding.vector(linear), false);
    px.PxRigidDynamic_setAngularVelocity_2(this.#actors.pointers[id], binding.vector(angular), false);
  }

  getVelocity(id: number, linear: Vec3, angular: Vec3): void {
    const binding = this.#binding;
    binding.readVector(this.#actors.pointers[id] + LINEAR_VELOCITY, linear);
    binding.readVector(this.#actors.pointers[id] + ANGULAR_VELOCITY, angular);
  }

  applyForce(id: number, force: Readonly<Vec3>, torque: Readonly<Vec3>): void {
    const binding = this.#binding;
    const { px } = binding;
    this.#actors.addPending();
    px.PxRigidBody_addForce_1(this.#actors.pointers[id], binding.vector(force));
    px.PxRigidBody_addTorque_1(this.#actors.pointers[id], binding.vector(torque));
  }

  moveKinematic(id: number, target: Readonly<Pose> | null): void {
    const binding = this.#binding;
    const { px } = binding;
    this.#actors.addPending();
    // With no target, PhysX stops the body by itself.
    if (target) px.PxRigidDynamic_setKinematicTarget_1(this.#actors.pointers[id], binding.pose(target));
  }

  setAwake(id: number, awake: boolean): void {
    const { px } = this.#binding;
    const actor = this.#actors.pointers[id];
    if (this.#actors.pending.has(id)) {
      if (!awake) this.setVelocity(id, STILL, STILL);
      px.PxRigidDynamic_setWakeCounter_1(actor, awake ? SECONDS_AWAKE : 0);
    } else if (awake) px.PxRigidDynamic_wakeUp_0(actor);
    else this.#dozers.add(id);
    if (!awake) return;
    this.#gravity.wake(id);
    this.#tuning.wake(id);
  }

  #configure(actor: Pointer, body: BodyDef, rotation: Readonly<Quat>): void {
    const binding = this.#binding;
    const { px } = binding;
    const flags = body.ccd ? CCD : 0;
    this.#mass.set(body, rotation);
    px.PxRigidBody_setRigidBodyFlags_1(actor, binding.words(flags));
    px.PxRigidBody_setLinearDamping_1(actor, body.linearDamping);
    px.PxRigidBody_setAngularDamping_1(actor, body.angularDamping);
    this.#gravity.setScale(body);
  }
}
