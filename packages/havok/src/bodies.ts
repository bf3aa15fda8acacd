import type { Pose, Quat, Vec3 } from '@anyphys/core';
import {
  type BodyDef,
  type BodyTable,
  hasOneLock,
  immovableMoment,
  isPartlyLocked,
  lockedInertia,
  type PartDef,
  Quaternion,
  readVec3,
  SlotSet,
  type StateRegistry,
  type StepOutput,
  Transform,
  Vector,
  writeQuat,
  writeVec3,
} from '@anyphys/core/driver';
import { type Actors, readVelocity } from './actors.js';
import { EVENT_MASK } from './contacts.js';
import type { Forces } from './forces.js';
import type { CarriedFriction } from './friction.js';
import type { Instance } from './instance.js';
import type { Parts } from './parts.js';
import type { World } from './world.js';

const ACTIVE = 0;
const INACTIVE = 1;
const MAY_SLEEP = 0;
const ALWAYS_ACTIVE = 1;
const STILL = { x: 0, y: 0, z: 0 };

const current = new Transform();
const axes = new Quaternion();
const moments = new Vector();
const shift = new Vector();
const spin = new Vector();
const velocity = new Float64Array(6);

export class Bodies implements BodyTable {
  readonly #instance: Instance;
  readonly #world: World;
  readonly #actors: Actors;
  readonly #parts: Parts;
  readonly #forces: Forces;
  readonly #friction: CarriedFriction;
  readonly #is2d: boolean;
  /** The bodies with just one locked axis. They tumble, so that axis does not stay fixed in them. */
  readonly #state = { tumbling: new SlotSet() };

  constructor(
    state: StateRegistry,
    instance: Instance,
    world: World,
    actors: Actors,
    parts: Parts,
    forces: Forces,
    friction: CarriedFriction,
    is2d: boolean,
  ) {
    state.register(this.#state);
    this.#instance = instance;
    this.#world = world;
    this.#actors = actors;
    this.#parts = parts;
    this.#forces = forces;
    this.#friction = friction;
    this.#is2d = is2d;
  }

  add(body: BodyDef, pose: Readonly<Pose>, parts: readonly PartDef[], awake: boolean): void {
    const { hk } = this.#instance;
    const { defs, pointers } = this.#actors.state;
    this.#parts.reserve(parts);
    defs[body.id] = body;
    pointers[body.id] = this.#actors.create(body.type, pose);
    if (body.type === 'dynamic') {
      const id = this.#actors.idOf(body.id);
      hk.HP_Body_SetEventMask(id, EVENT_MASK);
      if (!body.canSleep) hk.HP_Body_SetActivationControl(id, ALWAYS_ACTIVE);
      this.#configure(body);
    }
    if (body.type !== 'static') this.#setMass(body, pose.rotation);
    this.#parts.addBody(body.id, pose, parts, awake);
  }

  update(body: BodyDef): void {
    const { defs } = this.#actors.state;
    const before = defs[body.id];
    const wasAwake = this.#actors.isAwake(body.id);
    defs[body.id] = body;
    this.#configure(body);
    if (!hasSameMass(before, body)) {
      this.getPose(body.id, current);
      this.#setMass(body, current.rotation);
    }
    if (!wasAwake) this.setAwake(body.id, false);
  }

  remove(id: number): void {
    this.#forces.forget(id);
    this.#friction.forget(this.#world.indexOf(this.#actors.state.pointers[id]));
    this.#state.tumbling.delete(id);
    this.#parts.removeBody(id);
  }

  setPose(id: number, pose: Readonly<Pose>): void {
    const actors = this.#actors;
    const body = actors.state.defs[id];
    // Havok keeps a spin in the body's own axes. A sleeper has none, and is not woken.
    this.getVelocity(id, shift, spin);
    this.#world.teleport(actors.state.pointers[id], pose);
    if (body.type === 'static') this.#parts.moveStatic(id, pose);
    else if (!this.#is2d && isPartlyLocked(body)) this.#setMass(body, pose.rotation);
    this.setVelocity(id, shift, spin);
  }

  getPose(id: number, out: Pose): void {
    this.#actors.getPose(id, out);
  }

  setVelocity(id: number, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    const { state } = this.#actors;
    state.fastestSpin = Math.max(state.fastestSpin, moments.copy(angular).length());
    this.#world.setVelocity(state.pointers[id], linear, angular);
  }

  getVelocity(id: number, linear: Vec3, angular: Vec3): void {
    readVelocity(this.#instance.f32, this.#world.motionOf(this.#actors.recordOf(id)) >> 2, velocity, 0);
    readVec3(velocity, 0, linear);
    readVec3(velocity, 3, angular);
  }

  applyForce(id: number, force: Readonly<Vec3>, torque: Readonly<Vec3>): void {
    this.#forces.apply(id, force, torque);
  }

  moveKinematic(id: number, target: Readonly<Pose> | null, dt: number): void {
    const { hk } = this.#instance;
    hk.HP_Body_SetActivationControl(this.#actors.idOf(id), target ? ALWAYS_ACTIVE : MAY_SLEEP);
    if (!target) {
      this.setAwake(id, false);
      return;
    }
    this.getPose(id, current);
    shift.copy(target.position).sub(current.position);
    axes.setProduct(target.rotation, current.rotation.invert()).turn(spin);
    this.setVelocity(id, shift.scale(1 / dt), spin.scale(1 / dt));
  }

  setAwake(id: number, awake: boolean, alone?: boolean): void {
    // Only a new pair wakes a sleeper, so those that it has with awake bodies must be found again.
    if (alone) this.#parts.refilterBody(id);
    if (!awake) this.setVelocity(id, STILL, STILL);
    this.#instance.hk.HP_Body_SetActivationState(this.#actors.idOf(id), awake ? ACTIVE : INACTIVE);
  }

  afterStep({ count, ids }: StepOutput): void {
    const { tumbling } = this.#state;
    for (let i = 0; tumbling.size > 0 && i < count; i++) {
      if (!tumbling.has(ids[i])) continue;
      this.getPose(ids[i], current);
      this.setPose(ids[i], current);
    }
  }

  #configure(body: BodyDef): void {
    const { hk } = this.#instance;
    const id = this.#actors.idOf(body.id);
    hk.HP_Body_SetLinearDamping(id, body.linearDamping);
    hk.HP_Body_SetAngularDamping(id, body.angularDamping);
    hk.HP_Body_SetGravityFactor(id, body.gravityScale);
  }

  /** Havok locks an axis that has no moment, so each locked axis is made a principal one. */
  #setMass(body: BodyDef, rotation: Readonly<Quat>): void {
    const instance = this.#instance;
    // In 3D, a weld would not hold an axis that has no moment at all.
    lockedInertia(body, rotation, this.#is2d, moments, axes, this.#is2d ? 0 : immovableMoment(body.inertia));
    this.#state.tumbling.toggle(body.id, body.type === 'dynamic' && hasOneLock(body));
    const values = instance.vector(body.centerOfMass);
    instance.f32[(values >> 2) + 3] = body.mass;
    writeVec3(instance.f32, (values >> 2) + 4, moments.scale(1 / body.mass));
    writeQuat(instance.f32, (values >> 2) + 7, axes);
    instance.hk.HP_Body_SetMassProperties(this.#actors.idOf(body.id), values);
  }
}

function hasSameMass(a: BodyDef, b: BodyDef): boolean {
  return (
    a.mass === b.mass &&
    a.lockedAxes === b.lockedAxes &&
    moments.copy(a.inertia).equals(b.inertia) &&
    moments.copy(a.centerOfMass).equals(b.centerOfMass) &&
    axes.copy(a.inertiaRotation).equals(b.inertiaRotation)
  );
}
