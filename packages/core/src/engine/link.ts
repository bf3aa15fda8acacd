import { Transform } from '../base/math/transform.js';
import { Vector } from '../base/math/vector.js';
import { SlotSet } from '../base/state/slot-set.js';
import { dropLockedAxes } from '../bodies/mass.js';
import { ASLEEP } from '../bodies/motion-store.js';
import type { BodyRecord } from '../bodies/record.js';
import type { ColliderRecord } from '../colliders/record.js';
import type { BodyDef, PartDef } from '../collision/driver/defs.js';
import type { Driver } from '../collision/driver/driver.js';
import type { BackendSpec } from '../collision/driver/spec.js';
import type { JointRecord } from '../joints/record.js';
import type { World } from '../scene/world.js';
import { toBodyDef } from './body-def.js';
import { EngineJoints } from './joints.js';
import { EngineParts } from './parts.js';

const pose = new Transform();
const poseInMeters = new Transform();
const linear = new Vector();
const angular = new Vector();

/** Keeps one driver in step with the scene. This folder is the only place that thinks in metres. */
export class EngineLink {
  readonly state = {
    /** By slot, for the bodies that the engine has. */
    bodies: [] as (BodyDef | undefined)[],
    damped: new SlotSet(),
    /** The length of solve that damping was worked out for. */
    dt: 0,
  };
  readonly world: World;
  readonly spec: BackendSpec;
  readonly parts: EngineParts;
  readonly joints: EngineJoints;
  /** Set from when the engine has made it until `disconnect`. */
  driver!: Driver;

  constructor(world: World, spec: BackendSpec) {
    this.world = world;
    this.spec = spec;
    this.parts = new EngineParts(this);
    this.joints = new EngineJoints(this);
    this.state.dt = world.settings.timestep / world.settings.substeps;
  }

  get metersPerUnit(): number {
    return 1 / this.world.unitsPerMeter;
  }

  /** The result is overwritten by the next call. */
  toMeters(gamePose: Transform): Transform {
    poseInMeters.copy(gamePose).position.scale(this.metersPerUnit);
    return poseInMeters;
  }

  /** Fills an engine that is empty. */
  addAll(): void {
    this.syncGravity();
    this.driver.reportContacts?.(this.world.contacts.state.on);
    for (const collider of this.world.colliders.all()) this.world.contacts.lostParts(collider);
    const bodies = this.world.bodies.all();
    for (const body of bodies) this.syncBody(body);
    for (const body of bodies) this.keepAsleep(body);
  }

  removeAll(): void {
    for (const body of this.world.bodies.all()) this.removeBody(body);
    this.parts.shapes.clear();
    this.parts.classes.clear();
  }

  /** Lets go of the engine, so that a handle or snapshot that a game keeps does not hold its memory. */
  disconnect(): void {
    this.driver.dispose();
    this.driver = undefined as never;
  }

  syncGravity(): void {
    this.driver.setGravity(linear.copy(this.world.state.gravity).scale(this.metersPerUnit));
  }

  /** Adds, updates or removes the body, whichever makes the engine agree with its props. */
  syncBody(body: BodyRecord): void {
    const { props, slot } = body;
    const def = this.state.bodies[slot];
    // Nothing in the engine could rightly wake such a body, and some engines would when it loses its contacts.
    const isOutOfReach = !props.canCollide && props.joints.length === 0 && this.world.motion.has(slot, ASLEEP);
    const belongs = props.enabled && !isOutOfReach;
    if (def && belongs && def.type === props.type && def.canSleep === props.canSleep) {
      if (props.type === 'dynamic') this.driver.bodies.update(this.#define(body));
      return;
    }
    this.removeBody(body);
    if (belongs) this.#addBody(body);
  }

  removeBody(body: BodyRecord): void {
    const { slot, props } = body;
    if (!this.state.bodies[slot]) return;
    for (const joint of props.joints) this.joints.remove(joint);
    this.driver.bodies.remove(slot);
    this.#undefine(body);
  }

  /** Replaces the collider's parts, which also makes the engine forget their contacts. */
  syncCollider(collider: ColliderRecord): void {
    this.parts.remove(collider);
    if (isPart(collider) && this.state.bodies[collider.body.slot]) this.parts.add(collider);
  }

  syncColliders(body: BodyRecord): void {
    for (const collider of body.props.colliders) this.syncCollider(collider);
    this.keepAsleep(body);
  }

  setAwake(body: BodyRecord, awake: boolean): void {
    if (this.state.bodies[body.slot]) this.driver.bodies.setAwake?.(body.slot, awake);
    else if (awake) this.syncBody(body);
  }

  /** Engines wake a body when its parts or joints change, even where the scene says that it sleeps on. */
  keepAsleep(body: BodyRecord): void {
    if (this.world.motion.has(body.slot, ASLEEP)) this.setAwake(body, false);
  }

  syncJoint(joint: JointRecord): void {
    // A sleeper that nothing could reach may have been left out of the engine until now.
    for (const body of joint.bodies) if (!this.state.bodies[body.slot]) this.syncBody(body);
    this.joints.sync(joint);
    for (const body of joint.bodies) this.keepAsleep(body);
  }

  setPose({ slot }: BodyRecord, newPose: Transform): void {
    if (this.state.bodies[slot]) this.driver.bodies.setPose(slot, this.toMeters(newPose));
  }

  pushVelocity({ slot }: BodyRecord): void {
    const { motion } = this.world;
    if (!this.state.bodies[slot] || !motion.state.awake.has(slot)) return;
    motion.getKnownVelocity(slot, linear, angular);
    this.driver.bodies.setVelocity(slot, linear.scale(this.metersPerUnit), angular);
  }

  /** Writes six numbers. */
  pullVelocity(slot: number, out: Float64Array, at: number): void {
    this.driver.bodies.getVelocity(slot, linear, angular);
    // Solvers leave a trace of motion on the axes that they hold.
    if (this.world.dimensions === 2) linear.z = 0;
    dropLockedAxes((this.state.bodies[slot] as BodyDef).lockedAxes, angular);
    linear.scale(this.world.unitsPerMeter).store(out, at);
    angular.store(out, at + 3);
  }

  /** Changes its arguments. */
  applyForce(slot: number, force: Vector, torque: Vector): void {
    const scale = this.metersPerUnit;
    this.driver.bodies.applyForce(slot, force.scale(scale), torque.scale(scale * scale));
  }

  moveKinematic(slot: number, target: Transform | null, dt: number): void {
    this.driver.bodies.moveKinematic(slot, target && this.toMeters(target), dt);
  }

  setSolveLength(dt: number): void {
    const { state } = this;
    if (dt === state.dt) return;
    state.dt = dt;
    for (let i = 0; i < state.damped.size; i++) {
      this.driver.bodies.update(this.#define(this.world.bodies.at(state.damped.slots[i])));
    }
  }

  #addBody(body: BodyRecord): void {
    const { motion } = this.world;
    const { slot, props } = body;
    const awake = motion.state.awake.has(slot);
    const parts: PartDef[] = [];
    try {
      for (const collider of props.colliders) {
        if (isPart(collider)) for (const part of this.parts.define(collider)) parts.push(part);
      }
      this.driver.bodies.add(this.#define(body), this.toMeters(motion.getPose(slot, pose)), parts, awake);
    } catch (error) {
      if (!this.world.fault) this.#undefine(body);
      throw error;
    }
    motion.getKnownVelocity(slot, linear, angular);
    if (!linear.isZero() || !angular.isZero()) this.pushVelocity(body);
    for (const joint of props.joints) this.joints.sync(joint);
  }

  #define(body: BodyRecord): BodyDef {
    const { bodies, damped } = this.state;
    const def = toBodyDef(this, body);
    while (bodies.length < body.slot) bodies.push(undefined);
    bodies[body.slot] = def;
    damped.toggle(body.slot, def.type === 'dynamic' && def.linearDamping + def.angularDamping > 0);
    return def;
  }

  #undefine(body: BodyRecord): void {
    this.state.bodies[body.slot] = undefined;
    this.state.damped.delete(body.slot);
    for (const collider of body.props.colliders) this.parts.undefine(collider);
  }
}

function isPart({ disposed, props, body }: ColliderRecord): boolean {
  return !disposed && !props.sensor && body.props.canCollide;
}
