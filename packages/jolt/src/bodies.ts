import type { Pose, Vec3 } from '@anyphys/core';
import {
  type BodyDef,
  type BodyTable,
  copyPose,
  copyVelocity,
  type PartDef,
  readPose,
  readVec3,
  type StateRegistry,
  type StepOutput,
  Transform,
  Vector,
} from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { BodyFactory } from './body-factory.js';
import type { Instance } from './instance.js';
import { BODY_CENTER, BODY_MOTION, BODY_ROTATION, MOTION_ANGULAR, MOTION_FORCE, MOTION_LINEAR } from './layout.js';
import type { Parts } from './parts.js';
import { reserveBody } from './pools.js';
import { type Body, clearEntry, type Records, slotOf } from './records.js';
import type { System } from './system.js';

const pose = new Transform();
const offset = new Vector();

/**
 * New bodies enter the broad phase together, just before a step. One at a time they would make a poor tree, and
 * enough of them between two steps would use up its nodes.
 */
export class Bodies implements BodyTable {
  readonly #instance: Instance;
  readonly #system: System;
  readonly #records: Records;
  readonly #factory: BodyFactory;
  readonly #parts: Parts;
  readonly #list: Jolt.BodyIDVector;
  readonly #state = {
    /** The bodies to put in the broad phase before the next step, and whether each is awake. */
    pending: new Map<number, boolean>(),
    /** The bodies that entered the broad phase ahead of their first step. */
    addedEarly: new Set<number>(),
    /** How many of those left it again, each leaking a node of its tree. */
    leakedNodes: 0,
    /** Jolt's ids of the bodies to free after the next step, which still reports the end of their contacts. */
    removed: [] as number[],
  };

  constructor(state: StateRegistry, system: System, records: Records, factory: BodyFactory, parts: Parts) {
    state.register(this.#state);
    this.#instance = system.instance;
    this.#system = system;
    this.#records = records;
    this.#factory = factory;
    this.#parts = parts;
    this.#list = new system.instance.jolt.BodyIDVector();
  }

  add(def: BodyDef, pose: Readonly<Pose>, parts: readonly PartDef[], awake: boolean): void {
    reserveBody(this.#system, def.id);
    this.#parts.checkFit(parts);
    this.#records.setBody(def.id, this.#factory.create(def, pose, parts));
    this.#state.pending.set(def.id, awake);
    for (const part of parts) this.#records.parts[part.id] = part;
  }

  update(def: BodyDef): void {
    const old = this.#records.bodies[def.id];
    const body = { ...old, def };
    // Jolt keeps the centre of mass in the shape.
    if (!offset.copy(def.centerOfMass).equals(old.def.centerOfMass)) this.#parts.queueRebuild(def.id);
    this.#records.setBody(def.id, body);
    this.#factory.setDynamics(body);
  }

  remove(id: number): void {
    this.#parts.removeAll(id);
    this.#detach(this.#records.bodies[id]);
    this.#records.setBody(id, undefined);
  }

  setPose(id: number, { position, rotation }: Readonly<Pose>): void {
    const instance = this.#instance;
    const joltId = instance.bodyId(this.#records.bodies[id].joltId);
    const stayAsIs = instance.jolt.EActivation_DontActivate;
    this.#system.bodies.SetPositionAndRotation(joltId, instance.vec3(position), instance.quat(rotation), stayAsIs);
  }

  getPose(id: number, out: Pose): void {
    const body = this.#records.bodies[id];
    readPose(this.#instance.floats, body.at + BODY_CENTER, body.at + BODY_ROTATION, out);
    if (body.center) Object.assign(out.position, this.#poseOf(body).position);
    // The core asks just after a body falls asleep, which Jolt tells only to a listener.
    if (!this.#isActive(body)) this.#preloadGravity(body);
  }

  setVelocity(id: number, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    const instance = this.#instance;
    const body = this.#records.bodies[id].at << 2;
    instance.jolt._emscripten_bind_Body_SetLinearVelocityClamped_1(body, instance.vec3Address(linear));
    instance.jolt._emscripten_bind_Body_SetAngularVelocityClamped_1(body, instance.vec3Address(angular));
  }

  getVelocity(id: number, linear: Vec3, angular: Vec3): void {
    const { words, floats } = this.#instance;
    const motion = words[this.#records.bodies[id].at + BODY_MOTION] >> 2;
    readVec3(floats, motion + MOTION_LINEAR, linear);
    readVec3(floats, motion + MOTION_ANGULAR, angular);
  }

  applyForce(id: number, force: Readonly<Vec3>, torque: Readonly<Vec3>): void {
    const { words, floats } = this.#instance;
    const at = (words[this.#records.bodies[id].at + BODY_MOTION] >> 2) + MOTION_FORCE;
    addVec3(floats, at, force);
    addVec3(floats, at + 3, torque);
  }

  moveKinematic(id: number, target: Readonly<Pose> | null, dt: number): void {
    const instance = this.#instance;
    if (target) this.native(id).MoveKinematic(instance.vec3(target.position), instance.quat(target.rotation), dt);
    this.setAwake(id, target !== null);
  }

  setAwake(id: number, awake: boolean): void {
    const { pending } = this.#state;
    const body = this.#records.bodies[id];
    const native = this.native(id);
    if (!awake || (body.def.type === 'dynamic' && !(pending.get(id) ?? this.#isActive(body)))) native.ResetMotion();
    if (awake) native.ResetSleepTimer();
    if (pending.has(id)) {
      pending.set(id, awake);
      return;
    }
    if (!awake) this.#system.bodies.DeactivateBody(this.#instance.bodyId(body.joltId));
    this.#activateOrPreload(body, awake);
  }

  native(id: number): Jolt.Body {
    return this.#instance.wrap(this.#records.bodies[id].at, 'Body');
  }

  /**
   * Replaces a body by one made of `partIds`. Changing only its shape would renumber the children, and let a new part
   * inherit the contacts of an old one.
   */
  rebuild(id: number, partIds: ReadonlySet<number>): void {
    const records = this.#records;
    const { pending } = this.#state;
    const old = records.bodies[id];
    const parts = [...partIds].map((part) => records.parts[part]);
    const body = this.#factory.create(old.def, this.#poseOf(old), parts);
    const awake = pending.get(id) ?? this.#isActive(old);
    if (old.def.type !== 'static') {
      const from = this.native(id);
      const to = this.#instance.wrap(body.at, 'Body');
      to.SetLinearVelocity(from.GetLinearVelocity());
      to.SetAngularVelocity(from.GetAngularVelocity());
      to.AddForce(from.GetAccumulatedForce());
      to.AddTorque(from.GetAccumulatedTorque());
    }
    this.#detach(old);
    records.setBody(id, body);
    pending.set(id, awake);
  }

  /** Puts the new bodies in the broad phase. `early` says that no step follows at once. */
  addPending(early: boolean): void {
    const { pending, addedEarly } = this.#state;
    if (!early && addedEarly.size > 0) addedEarly.clear();
    if (pending.size === 0) return;
    const instance = this.#instance;
    const { bodies } = this.#records;
    const system = this.#system.bodies;
    this.#list.resize(pending.size);
    let at = instance.at(this.#list.at(0));
    const ids = instance.wrap(at, 'BodyIDMemRef');
    for (const id of pending.keys()) instance.words[at++] = bodies[id].joltId;
    const prepared = system.AddBodiesPrepare(ids, pending.size);
    system.AddBodiesFinalize(ids, pending.size, prepared, instance.jolt.EActivation_DontActivate);
    for (const [id, awake] of pending) {
      this.#activateOrPreload(bodies[id], awake);
      if (early) addedEarly.add(id);
    }
    pending.clear();
  }

  freeRemoved(): void {
    const { removed } = this.#state;
    while (removed.length > 0) this.#free(removed.pop() as number);
  }

  readAwake(output: StepOutput): void {
    const { slots } = this.#records;
    const { ids, poses, velocities } = output;
    const active = this.activeJoltIds();
    const { floats, words } = this.#instance;
    // Copies, which V8 can keep in registers as it cannot an import.
    const [center, rotation] = [BODY_CENTER, BODY_ROTATION];
    for (let i = 0; i < active.length; i++) {
      const body = slots[slotOf(active[i])];
      ids[i] = body.def.id;
      if (body.center === null) copyPose(floats, body.at + center, body.at + rotation, poses, i);
      else this.#poseOf(body).store(poses, 7 * i);
      if (!velocities) continue;
      const motion = words[body.at + BODY_MOTION] >> 2;
      copyVelocity(floats, motion + MOTION_LINEAR, motion + MOTION_ANGULAR, velocities, i);
    }
    output.count = active.length;
  }

  /** A view of the heap, valid until `#list` is next used. */
  activeJoltIds(): Uint32Array {
    const { jolt, words, workers } = this.#instance;
    this.#system.physics.GetActiveBodies(jolt.EBodyType_RigidBody, this.#list);
    const count = this.#list.size();
    const first = count && this.#instance.at(this.#list.at(0));
    const active = words.subarray(first, first + count);
    // Workers wake bodies in whatever order they get to them.
    return workers ? active.sort() : active;
  }

  #isActive({ at }: Body): boolean {
    return this.#instance.jolt._emscripten_bind_Body_IsActive_0(at << 2) !== 0;
  }

  #activateOrPreload(body: Body, awake: boolean): void {
    if (awake) this.#system.bodies.ActivateBody(this.#instance.bodyId(body.joltId));
    else this.#preloadGravity(body);
  }

  /**
   * A body that a contact or a joint wakes during a step misses that step's gravity, and would trail the one that woke
   * it ever after. So a sleeper holds the velocity that gravity would have given it.
   */
  #preloadGravity({ at, def }: Body): void {
    if (def.type !== 'dynamic') return;
    const { gravity, lastDt } = this.#system.state;
    const motion = this.#instance.words[at + BODY_MOTION] >> 2;
    this.#instance.writeVec3(motion + MOTION_LINEAR, offset.copy(gravity).scale(def.gravityScale * lastDt));
  }

  /** The pose of the body's origin, until the next call. */
  #poseOf({ at, center }: Body): Transform {
    const { floats } = this.#instance;
    pose.position.load(floats, at + BODY_CENTER);
    pose.rotation.load(floats, at + BODY_ROTATION);
    if (center) pose.position.sub(offset.copy(center).rotate(pose.rotation));
    return pose;
  }

  #detach({ def, joltId }: Body): void {
    const state = this.#state;
    if (state.pending.delete(def.id)) {
      this.#free(joltId);
      return;
    }
    this.#system.bodies.RemoveBody(this.#instance.bodyId(joltId));
    if (!state.addedEarly.delete(def.id)) {
      state.removed.push(joltId);
      return;
    }
    this.#free(joltId);
    // Only a step or this call gives back the broad-phase node that the body took.
    if (++state.leakedNodes <= this.#records.slots.length / 4) return;
    this.#system.physics.OptimizeBroadPhase();
    state.leakedNodes = 0;
  }

  #free(joltId: number): void {
    this.#system.bodies.DestroyBody(this.#instance.bodyId(joltId));
    clearEntry(this.#records.slots, slotOf(joltId));
  }
}

function addVec3(floats: Float32Array, at: number, { x, y, z }: Readonly<Vec3>): void {
  floats[at] += Math.fround(x);
  floats[at + 1] += Math.fround(y);
  floats[at + 2] += Math.fround(z);
}
