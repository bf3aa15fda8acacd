import type { Pose, Quat, Vec3 } from '@anyphys/core';
import { type BodyDef, type BodyTable, copyPose, type PartDef, type StepOutput, Transform } from '@anyphys/core/driver';
import type { Pointer } from './binding.js';
import type { Context } from './context.js';
import type { Gravity } from './gravity.js';
import { setIterations } from './iterations.js';
import { MASS_IN_ACTOR, MASS_IN_WORLD, USER_DATA, WAKE_COUNTER } from './layout.js';
import { hasOneLock, isPartlyLocked, isSlender, precesses, setMass } from './mass.js';
import type { Parts } from './parts.js';
import { setSleepThreshold } from './sleep.js';

export const MAX_LINEAR_SPEED = 500;
export const MAX_ANGULAR_SPEED = 100;
/** m/s. Unlimited, a deep overlap flings bodies hundreds of metres. At 2, a pyramid of 100 rows crumbles. */
const SEPARATION_SPEED = 3;
/** m/s. PhysX pushes a landing body out one corner at a time, which at 2 can topple a tall one. */
const SLENDER_SEPARATION_SPEED = 1.5;

const KINEMATIC = 1 << 0;
const CCD = 1 << 2;
const GYROSCOPIC = 1 << 10;

const LOCK_LINEAR_Z = 1 << 2;
/** PhysX's angular locks come after its three linear ones, in the core's order. */
const ANGULAR_LOCK_SHIFT = 3;

/** How long PhysX keeps a body awake after waking it. */
const SECONDS_AWAKE = 0.4;
const STILL = { x: 0, y: 0, z: 0 };

const current = new Transform();

export class Bodies implements BodyTable {
  readonly #context: Context;
  readonly #parts: Parts;
  readonly #gravity: Gravity;

  constructor(context: Context, parts: Parts, gravity: Gravity) {
    this.#context = context;
    this.#parts = parts;
    this.#gravity = gravity;
  }

  add(body: BodyDef, pose: Readonly<Pose>, parts: readonly PartDef[], awake: boolean): void {
    const { binding, px, physics, tables } = this.#context;
    this.#parts.reserve(parts, 0);
    const create = body.type === 'static' ? px.PxPhysics_createRigidStatic_1 : px.PxPhysics_createRigidDynamic_1;
    const actor = create(physics, binding.pose(pose));
    binding.u32[(actor + USER_DATA) >> 2] = body.id;
    tables.actors[body.id] = actor;
    tables.bodies[body.id] = body;
    tables.pairsOf[body.id] = 0;
    if (body.type === 'kinematic') px.PxRigidBody_setRigidBodyFlag_2(actor, KINEMATIC, true);
    if (body.type === 'dynamic') {
      setIterations(this.#context, body.id);
      px.PxRigidBody_setMaxLinearVelocity_1(actor, MAX_LINEAR_SPEED);
      px.PxRigidBody_setMaxAngularVelocity_1(actor, MAX_ANGULAR_SPEED);
      this.#configure(actor, body, pose.rotation);
      if (!body.canSleep) setSleepThreshold(this.#context, body.id);
      if (!awake) px.PxRigidDynamic_setWakeCounter_1(actor, 0);
    }
    for (const part of parts) this.#parts.attach(part);
    tables.arriving.add(body.id);
  }

  /** Only a step frees what an actor took from the scene. So new ones join it as late as they can. */
  admitArrivals(): void {
    const { px, scene, tables } = this.#context;
    if (tables.arriving.size === 0) return;
    for (const id of tables.arriving) px.PxScene_addActor_1(scene, tables.actors[id]);
    tables.arriving.clear();
  }

  update(body: BodyDef): void {
    const { tables } = this.#context;
    tables.bodies[body.id] = body;
    this.getPose(body.id, current);
    this.#configure(tables.actors[body.id], body, current.rotation);
  }

  remove(id: number): void {
    const { px, tables } = this.#context;
    tables.newParts -= px.PxRigidActor_getNbShapes_0(tables.actors[id]);
    px.PxBase_release_0(tables.actors[id]);
    tables.actors[id] = 0;
    tables.arriving.delete(id);
    tables.tumblers.delete(id);
    tables.toRefilter.delete(id);
    this.#gravity.forget(id);
  }

  setPose(id: number, pose: Readonly<Pose>): void {
    const context = this.#context;
    const actor = context.tables.actors[id];
    const body = context.tables.bodies[id];
    if (body.type === 'dynamic' && isPartlyLocked(context, body)) setMass(context, body, pose.rotation);
    context.px.PxRigidActor_setGlobalPose_2(actor, context.binding.pose(pose), false);
  }

  getPose(id: number, out: Pose): void {
    const { binding, px, tables } = this.#context;
    binding.readPose(px.PxRigidActor_getGlobalPose_0(tables.actors[id]), out);
  }

  setVelocity(id: number, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    const { binding, px, tables } = this.#context;
    px.PxRigidDynamic_setLinearVelocity_1(tables.actors[id], binding.vector(linear));
    px.PxRigidDynamic_setAngularVelocity_1(tables.actors[id], binding.vector(angular));
  }

  getVelocity(id: number, linear: Vec3, angular: Vec3): void {
    const { binding, px, tables } = this.#context;
    binding.readVector(px.PxRigidBody_getLinearVelocity_0(tables.actors[id]), linear);
    binding.readVector(px.PxRigidBody_getAngularVelocity_0(tables.actors[id]), angular);
  }

  applyForce(id: number, force: Readonly<Vec3>, torque: Readonly<Vec3>): void {
    const { binding, px, tables } = this.#context;
    this.admitArrivals();
    px.PxRigidBody_addForce_1(tables.actors[id], binding.vector(force));
    px.PxRigidBody_addTorque_1(tables.actors[id], binding.vector(torque));
  }

  moveKinematic(id: number, target: Readonly<Pose> | null): void {
    const { binding, px, tables } = this.#context;
    this.admitArrivals();
    // With no target, PhysX stops the body by itself.
    if (target) px.PxRigidDynamic_setKinematicTarget_1(tables.actors[id], binding.pose(target));
  }

  setAwake(id: number, awake: boolean): void {
    const { px, tables } = this.#context;
    const actor = tables.actors[id];
    if (tables.arriving.has(id)) {
      if (!awake) this.setVelocity(id, STILL, STILL);
      px.PxRigidDynamic_setWakeCounter_1(actor, awake ? SECONDS_AWAKE : 0);
    } else if (awake) px.PxRigidDynamic_wakeUp_0(actor);
    else px.PxRigidDynamic_putToSleep_0(actor);
    if (awake) this.#gravity.wake(id);
  }

  /** Lists the bodies that a step left awake. */
  collect(output: StepOutput): void {
    const { binding, px, scene } = this.#context;
    const { PxRigidActor_getGlobalPose_0: getPose, PxRigidDynamic_isSleeping_0: isSleeping } = px;
    const active = px.SupportFunctions_PxScene_getActiveActors_1(scene);
    const start = px.PxArray_PxActorPtr_begin_0(active) >> 2;
    const end = start + px.PxArray_PxActorPtr_size_0(active);
    const { u32, f32 } = binding;
    const { ids, poses } = output;
    let count = 0;
    for (let index = start; index < end; index++) {
      const actor = u32[index];
      // The list includes those that have just fallen asleep.
      if (f32[(actor + WAKE_COUNTER) >> 2] === 0 && isSleeping(actor)) continue;
      const isCentered = isIdentity(f32, (actor + MASS_IN_ACTOR) >> 2);
      const from = (isCentered ? actor + MASS_IN_WORLD : getPose(actor)) >> 2;
      // A PxTransform has its quaternion first.
      copyPose(f32, from + 4, from, poses, count);
      ids[count++] = u32[(actor + USER_DATA) >> 2];
    }
    output.count = count;
  }

  #configure(actor: Pointer, body: BodyDef, rotation: Readonly<Quat>): void {
    const { binding, px, settings, tables } = this.#context;
    const locks = (body.lockedAxes << ANGULAR_LOCK_SHIFT) | (settings.dimensions === 2 ? LOCK_LINEAR_Z : 0);
    const flags = (body.ccd ? CCD : 0) | (precesses(body) ? GYROSCOPIC : 0);
    setMass(this.#context, body, rotation);
    if (hasOneLock(body)) tables.tumblers.add(body.id);
    else tables.tumblers.delete(body.id);
    px.PxRigidDynamic_setRigidDynamicLockFlags_1(actor, binding.words(locks));
    px.PxRigidBody_setRigidBodyFlags_1(actor, binding.words(flags));
    px.PxRigidBody_setMaxDepenetrationVelocity_1(actor, isSlender(body) ? SLENDER_SEPARATION_SPEED : SEPARATION_SPEED);
    px.PxRigidBody_setLinearDamping_1(actor, body.linearDamping);
    px.PxRigidBody_setAngularDamping_1(actor, body.angularDamping);
    this.#gravity.setScale(body);
  }
}

/** For the PxTransform that starts at this word. */
function isIdentity(f32: Float32Array, at: number): boolean {
  const isUnturned = f32[at] === 0 && f32[at + 1] === 0 && f32[at + 2] === 0;
  return isUnturned && f32[at + 4] === 0 && f32[at + 5] === 0 && f32[at + 6] === 0;
}
