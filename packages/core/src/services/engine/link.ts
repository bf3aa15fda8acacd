import type { Hash } from '../../base/hash.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { putAt, withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Stateful } from '../../base/state/state-registry.js';
import type { BodyDef, PartDef } from '../../collision/driver/defs.js';
import type { Rollback } from '../../collision/driver/driver.js';
import { ASLEEP } from '../../model/motion-store.js';
import { ENGINE_PARTS } from '../../model/observers.js';
import type { BodyRecord, ColliderRecord, JointRecord } from '../../model/records.js';
import { dropLockedAxes } from '../../model/spin.js';
import { toBodyDef } from './body-def.js';
import { EngineConnection } from './connection.js';
import { EngineJoints } from './joints.js';
import { EngineParts } from './parts.js';
import { EngineProxies } from './proxies.js';

/** In place of a body's locked axes: it has none, and its moments differ, so it feels a gyroscopic torque. */
export const TUMBLES = 8;

const pose = new Transform();
const linear = new Vector();
const angular = new Vector();
const numbers = new Float64Array(13);

/**
 * Keeps the bodies, parts and joints in one driver the same as those of the model. An edit changes the model first and
 * then calls a `sync` method, which compares the record with the def that the driver last got, and adds, updates or
 * removes it. The same methods fill a new driver for `switchBackend`, or for a restore without exact rollback.
 */
export class EngineLink extends EngineConnection implements Stateful {
  readonly state = {
    /** The dynamic bodies with damping, whose coefficients depend on `dt`. */
    damped: new SlotSet(),
    /** By slot: each def's, packed for the loops over all awake bodies, or else `TUMBLES`. */
    lockedAxes: new Uint8Array(0),
    /** Whether the driver listed contacts in its last step. */
    reported: false,
    /** The step length that the damping coefficients were computed for. */
    dt: this.model.settings.timestep / this.model.settings.substeps,
  };
  /** By slot, for the bodies that the engine has. */
  readonly objects = { bodies: [] as (BodyDef | undefined)[] };
  readonly parts = new EngineParts(this);
  readonly proxies = new EngineProxies(this, this.parts);
  readonly joints = new EngineJoints(this, this.objects.bodies);

  /** Undefined unless the engine can return to a snapshot bit for bit. */
  get rollback(): Rollback | undefined {
    return this.spec.capabilities.features.includes('exactRollback') ? this.driver.rollback : undefined;
  }

  /** The core's records of what the engine holds. They roll back only if the engine does. */
  get mirrors(): Record<string, Stateful> {
    const { parts, proxies, joints } = this;
    return { bodies: this, parts, shapes: parts.shapes, filters: parts.classes, proxies, joints };
  }

  has(slot: number): boolean {
    return this.objects.bodies[slot] !== undefined;
  }

  /** Fills an engine that is empty. */
  addAll(): void {
    this.syncGravity();
    const bodies = this.model.bodies.all();
    for (const body of bodies) this.model.observers.didChange(body, ENGINE_PARTS);
    for (const body of bodies) this.sync(body);
    for (const body of bodies) this.keepAsleep(body);
  }

  removeAll(): void {
    for (const body of this.model.bodies.all()) this.remove(body);
    this.parts.shapes.clear();
    this.parts.classes.clear();
  }

  /** Drops the engine, so that a handle or snapshot that a game keeps does not hold its memory. */
  disconnect(): void {
    this.driver.dispose();
    this.driver = undefined as never;
  }

  syncGravity(): void {
    this.driver.setGravity(this.model.getGravity(linear).scale(this.metersPerUnit));
  }

  /** Adds, updates or removes the body, whichever makes the engine agree with its props. */
  sync(body: BodyRecord): void {
    const { props, slot } = body;
    const def = this.objects.bodies[slot];
    // A sleeper that cannot collide and has no joints must stay asleep. Some engines would wake it as it loses its
    // contacts, so it is left out of the engine until the game wakes it.
    const isIsolated = !props.canCollide && body.joints.length === 0 && this.model.motion.has(slot, ASLEEP);
    const belongs = props.enabled && !isIsolated;
    if (def && belongs && def.type === props.type && def.canSleep === props.canSleep) {
      if (props.type === 'dynamic') this.driver.bodies.update(this.#define(body));
      return;
    }
    this.remove(body);
    if (belongs) this.#addBody(body);
  }

  remove(body: BodyRecord): void {
    const { slot } = body;
    if (!this.has(slot)) return;
    for (const joint of body.joints) this.joints.remove(joint);
    for (const collider of body.colliders) this.proxies.removeAll(collider);
    this.driver.bodies.remove(slot);
    this.#undefine(body);
  }

  /** Replaces the collider's parts, which also makes the engine forget their contacts. */
  syncCollider(collider: ColliderRecord): void {
    this.parts.remove(collider);
    this.proxies.removeAll(collider);
    this.model.observers.didChange(collider.body, ENGINE_PARTS, [collider]);
    if (isPart(collider) && this.has(collider.body.slot)) this.parts.add(collider);
  }

  /** Follows a change to what the collider meets. Its proxies are made again as they are needed. */
  refilter(collider: ColliderRecord): void {
    this.parts.refilter(collider);
    if (this.proxies.removeAll(collider)) this.model.observers.didChange(collider.body, ENGINE_PARTS, [collider]);
  }

  syncColliders(body: BodyRecord): void {
    for (const collider of body.colliders) this.syncCollider(collider);
    this.keepAsleep(body);
  }

  setAwake(body: BodyRecord, awake: boolean, alone?: boolean): void {
    if (this.has(body.slot)) this.driver.bodies.setAwake?.(body.slot, awake, alone);
    else if (awake) this.sync(body);
  }

  /** Puts a sleeper back to sleep. Engines wake a body when its parts or joints change. */
  keepAsleep(body: BodyRecord): void {
    if (this.model.motion.has(body.slot, ASLEEP)) this.setAwake(body, false);
  }

  syncJoint(joint: JointRecord): void {
    // An isolated sleeper may have been left out of the engine until now.
    for (const body of joint.bodies) if (!this.has(body.slot)) this.sync(body);
    this.joints.sync(joint);
    for (const body of joint.bodies) this.keepAsleep(body);
  }

  setPose({ slot }: BodyRecord, newPose: Transform): void {
    if (this.has(slot)) this.driver.bodies.setPose(slot, this.toMeters(newPose));
    this.proxies.follow(slot, newPose);
  }

  pushVelocity({ slot }: BodyRecord): void {
    const { motion } = this.model;
    if (!this.has(slot) || !motion.state.awake.has(slot)) return;
    motion.getKnownVelocity(slot, linear, angular);
    this.driver.bodies.setVelocity(slot, linear.scale(this.metersPerUnit), angular);
  }

  /** Writes six numbers. */
  pullVelocity(slot: number, out: Float64Array, at: number): void {
    this.driver.bodies.getVelocity(slot, linear, angular);
    // Solvers leave a trace of motion on locked axes.
    if (this.model.dimensions === 2) linear.z = 0;
    dropLockedAxes(this.state.lockedAxes[slot], angular);
    linear.scale(this.model.unitsPerMeter).store(out, at);
    angular.store(out, at + 3);
  }

  /** Adds what the engine knows of a moving body, if a change of units may have rounded some of that away. */
  hashDoubles(hash: Hash, slot: number): void {
    const { driver, model } = this;
    if (!driver.usesDoubles || !model.motion.state.awake.has(slot)) return;
    driver.bodies.getPose(slot, pose);
    driver.bodies.getVelocity(slot, linear, angular);
    pose.store(numbers, 0);
    linear.store(numbers, 7);
    angular.store(numbers, 10);
    hash.addAll(numbers);
  }

  /** Scales its arguments in place. */
  applyForce(slot: number, force: Vector, torque: Vector): void {
    const scale = this.metersPerUnit;
    this.driver.bodies.applyForce(slot, force.scale(scale), torque.scale(scale * scale));
  }

  moveKinematic(slot: number, target: Transform | null, dt: number): void {
    this.driver.bodies.moveKinematic(slot, target && this.toMeters(target), dt);
    this.proxies.follow(slot, target, dt);
  }

  setSolveLength(dt: number): void {
    const { state } = this;
    if (dt === state.dt) return;
    state.dt = dt;
    for (let i = 0; i < state.damped.size; i++) {
      this.driver.bodies.update(this.#define(this.model.bodies.at(state.damped.slots[i])));
    }
  }

  #addBody(body: BodyRecord): void {
    const { motion } = this.model;
    const { slot } = body;
    const awake = motion.state.awake.has(slot);
    const parts: PartDef[] = [];
    try {
      for (const collider of body.colliders) {
        if (isPart(collider)) for (const part of this.parts.define(collider)) parts.push(part);
      }
      this.driver.bodies.add(this.#define(body), this.toMeters(motion.getPose(slot, pose)), parts, awake);
    } catch (error) {
      if (!this.model.fault) this.#undefine(body);
      throw error;
    }
    motion.getKnownVelocity(slot, linear, angular);
    if (!linear.isZero() || !angular.isZero()) this.pushVelocity(body);
    for (const joint of body.joints) this.joints.sync(joint);
  }

  #define(body: BodyRecord): BodyDef {
    const { state } = this;
    const { slot } = body;
    const def = toBodyDef(this, body, state.dt);
    putAt(this.objects.bodies, slot, def);
    state.lockedAxes = withRoom(state.lockedAxes, slot + 1);
    state.lockedAxes[slot] = def.lockedAxes || (hasUnequalMoments(def) ? TUMBLES : 0);
    state.damped.toggle(slot, def.type === 'dynamic' && def.linearDamping + def.angularDamping > 0);
    return def;
  }

  #undefine(body: BodyRecord): void {
    this.objects.bodies[body.slot] = undefined;
    this.state.damped.delete(body.slot);
    for (const collider of body.colliders) this.parts.undefine(collider);
    this.model.observers.didChange(body, ENGINE_PARTS);
  }
}

function hasUnequalMoments({ inertia: { x, y, z } }: BodyDef): boolean {
  return x * y * z > 0 && Math.max(x, y, z) > 1.0001 * Math.min(x, y, z);
}

function isPart({ disposed, props, body }: ColliderRecord): boolean {
  return !disposed && !props.sensor && body.props.canCollide;
}
