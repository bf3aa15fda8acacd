import type { Pose, Vec3 } from '@anyphys/core';
import {
  type BodyDef,
  type BodyTable,
  copyPose,
  type PartDef,
  type StepOutput,
  Transform,
  Vector,
} from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { BodyFactory } from './body-factory.js';
import type { Instance } from './instance.js';
import { BODY_CENTER, BODY_MOTION, BODY_ROTATION, MOTION_ANGULAR, MOTION_LINEAR } from './layout.js';
import type { Parts } from './parts.js';
import type { System } from './system.js';
import { type Body, CENTERED, slotOf, type Tables, vacate } from './tables.js';

const pose = new Transform();
const offset = new Vector();

/**
 * New bodies enter the broad phase together, just before a step. One at a time they would make a poor tree, and
 * enough of them between two steps would use up its nodes.
 */
export class Bodies implements BodyTable {
  readonly #instance: Instance;
  readonly #system: System;
  readonly #tables: Tables;
  readonly #factory: BodyFactory;
  readonly #parts: Parts;
  readonly #list: Jolt.BodyIDVector;

  constructor(system: System, tables: Tables, factory: BodyFactory, parts: Parts) {
    this.#instance = system.instance;
    this.#system = system;
    this.#tables = tables;
    this.#factory = factory;
    this.#parts = parts;
    this.#list = new system.instance.jolt.BodyIDVector();
  }

  add(def: BodyDef, pose: Readonly<Pose>, parts: readonly PartDef[], awake: boolean): void {
    const tables = this.#tables;
    this.#parts.checkFit(parts);
    tables.setBody(def.id, this.#factory.create(def, pose, parts, 0));
    tables.arriving.set(def.id, awake);
    for (const part of parts) tables.parts[part.id] = part;
  }

  update(def: BodyDef): void {
    const tables = this.#tables;
    const body = tables.bodies[def.id];
    // Jolt keeps the centre of mass in the shape.
    if (!offset.copy(def.centerOfMass).equals(body.def.centerOfMass)) this.#parts.reshape(def.id);
    tables.setBody(def.id, { ...body, def });
    this.#factory.setDynamics(body, def);
  }

  remove(id: number): void {
    const tables = this.#tables;
    this.#parts.forgetAll(id);
    this.#retire(tables.bodies[id]);
    tables.setBody(id, undefined);
  }

  setPose(id: number, { position, rotation }: Readonly<Pose>): void {
    const instance = this.#instance;
    const joltId = instance.bodyId(this.#tables.bodies[id].joltId);
    const stayAsIs = instance.jolt.EActivation_DontActivate;
    this.#system.bodies.SetPositionAndRotation(joltId, instance.vec3(position), instance.quat(rotation), stayAsIs);
  }

  getPose(id: number, out: Pose): void {
    const body = this.#tables.bodies[id];
    const { position, rotation } = this.#poseOf(body);
    // The core asks just after a body falls asleep, which Jolt tells only to a listener.
    if (!body.native.IsActive()) this.#primeSleeper(body);
    out.position.x = position.x;
    out.position.y = position.y;
    out.position.z = position.z;
    out.rotation.x = rotation.x;
    out.rotation.y = rotation.y;
    out.rotation.z = rotation.z;
    out.rotation.w = rotation.w;
  }

  setVelocity(id: number, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    const { native } = this.#tables.bodies[id];
    native.SetLinearVelocityClamped(this.#instance.vec3(linear));
    native.SetAngularVelocityClamped(this.#instance.vec3(angular));
  }

  getVelocity(id: number, linear: Vec3, angular: Vec3): void {
    const instance = this.#instance;
    const motion = instance.words[this.#tables.bodies[id].at + BODY_MOTION] >> 2;
    instance.readVec3(motion + MOTION_LINEAR, linear);
    instance.readVec3(motion + MOTION_ANGULAR, angular);
  }

  applyForce(id: number, force: Readonly<Vec3>, torque: Readonly<Vec3>): void {
    const { native } = this.#tables.bodies[id];
    native.AddForce(this.#instance.vec3(force));
    native.AddTorque(this.#instance.vec3(torque));
  }

  moveKinematic(id: number, target: Readonly<Pose> | null, dt: number): void {
    const instance = this.#instance;
    const { native } = this.#tables.bodies[id];
    if (target) native.MoveKinematic(instance.vec3(target.position), instance.quat(target.rotation), dt);
    this.setAwake(id, target !== null);
  }

  setAwake(id: number, awake: boolean): void {
    const { arriving, bodies } = this.#tables;
    const body = bodies[id];
    const { native, joltId, def } = body;
    if (!awake || (def.type === 'dynamic' && !(arriving.get(id) ?? native.IsActive()))) native.ResetMotion();
    if (awake) native.ResetSleepTimer();
    if (arriving.has(id)) {
      arriving.set(id, awake);
    } else if (awake) {
      this.#system.bodies.ActivateBody(this.#instance.bodyId(joltId));
    } else {
      this.#system.bodies.DeactivateBody(this.#instance.bodyId(joltId));
      this.#primeSleeper(body);
    }
  }

  /**
   * Replaces a body by one made of `partIds`. Its children are numbered afresh, so changing the shape alone would
   * let a new part inherit the contacts of an old one.
   */
  rebuild(id: number, partIds: ReadonlySet<number>): void {
    const tables = this.#tables;
    const old = tables.bodies[id];
    const parts = [...partIds].map((part) => tables.parts[part]);
    const body = this.#factory.create(old.def, this.#poseOf(old), parts, old.links);
    const awake = tables.arriving.get(id) ?? old.native.IsActive();
    if (old.def.type !== 'static') {
      body.native.SetLinearVelocity(old.native.GetLinearVelocity());
      body.native.SetAngularVelocity(old.native.GetAngularVelocity());
      body.native.AddForce(old.native.GetAccumulatedForce());
      body.native.AddTorque(old.native.GetAccumulatedTorque());
    }
    this.#retire(old);
    tables.setBody(id, body);
    tables.arriving.set(id, awake);
  }

  admitArrivals(): void {
    const instance = this.#instance;
    const { jolt, words } = instance;
    const { arriving, bodies } = this.#tables;
    const system = this.#system.bodies;
    this.#list.resize(arriving.size);
    let at = instance.at(this.#list.at(0));
    const ids = jolt.wrapPointer(at << 2, jolt.BodyIDMemRef);
    for (const id of arriving.keys()) words[at++] = bodies[id].joltId;
    const prepared = system.AddBodiesPrepare(ids, arriving.size);
    system.AddBodiesFinalize(ids, arriving.size, prepared, jolt.EActivation_DontActivate);
    for (const [id, awake] of arriving) {
      if (awake) system.ActivateBody(instance.bodyId(bodies[id].joltId));
      else this.#primeSleeper(bodies[id]);
    }
    arriving.clear();
  }

  freeRetired(): void {
    const { retired } = this.#tables;
    while (retired.length > 0) this.#free(retired.pop() as number);
  }

  readAwake(output: StepOutput): void {
    const { slots } = this.#tables;
    const { ids, poses } = output;
    const active = this.#activeJoltIds();
    const { floats } = this.#instance;
    const [center, rotation] = [BODY_CENTER, BODY_ROTATION];
    for (let i = 0; i < active.length; i++) {
      const body = slots[slotOf(active[i])];
      ids[i] = body.def.id;
      if (body.center === CENTERED) copyPose(floats, body.at + center, body.at + rotation, poses, i);
      else this.#poseOf(body).store(poses, 7 * i);
    }
    output.count = active.length;
  }

  awakeDynamicIds(): number[] {
    const defs = Array.from(this.#activeJoltIds(), (joltId) => this.#tables.slots[slotOf(joltId)].def);
    return defs.filter(({ type }) => type === 'dynamic').map(({ id }) => id);
  }

  /** A view of the heap, good until `#list` is next used. */
  #activeJoltIds(): Uint32Array {
    const { jolt, words, workers } = this.#instance;
    this.#system.physics.GetActiveBodies(jolt.EBodyType_RigidBody, this.#list);
    const count = this.#list.size();
    const first = count && this.#instance.at(this.#list.at(0));
    const active = words.subarray(first, first + count);
    // Workers wake bodies in whatever order they get to them.
    return workers ? active.sort() : active;
  }

  /**
   * A body that a contact or a joint wakes during a step misses that step's gravity, and would trail the one that woke
   * it ever after. So a sleeper holds the velocity that gravity would have given it.
   */
  #primeSleeper({ at, def }: Body): void {
    if (def.type !== 'dynamic') return;
    const { gravity, lastDt } = this.#tables;
    const motion = this.#instance.words[at + BODY_MOTION] >> 2;
    this.#instance.writeVec3(motion + MOTION_LINEAR, offset.copy(gravity).scale(def.gravityScale * lastDt));
  }

  /** The pose of the body's origin, until the next call. */
  #poseOf({ at, center }: Body): Transform {
    const { floats } = this.#instance;
    pose.position.load(floats, at + BODY_CENTER);
    pose.rotation.load(floats, at + BODY_ROTATION);
    if (center !== CENTERED) pose.position.sub(offset.copy(center).rotate(pose.rotation));
    return pose;
  }

  #retire({ def, joltId }: Body): void {
    const tables = this.#tables;
    if (tables.arriving.delete(def.id)) {
      this.#free(joltId);
      return;
    }
    this.#system.bodies.RemoveBody(this.#instance.bodyId(joltId));
    if (!tables.early.delete(def.id)) {
      tables.retired.push(joltId);
      return;
    }
    this.#free(joltId);
    // Only a step or this call gives back the broad-phase node that the body took.
    if (++tables.nodesLost <= tables.slots.length / 4) return;
    this.#system.physics.OptimizeBroadPhase();
    tables.nodesLost = 0;
  }

  #free(joltId: number): void {
    this.#system.bodies.DestroyBody(this.#instance.bodyId(joltId));
    vacate(this.#tables.slots, slotOf(joltId));
  }
}
