import type { Pose, Vec3 } from '@anyphys/core';
import {
  type BodyDef,
  type BodyTable,
  copyPose,
  copyVelocity,
  type DriverSettings,
  immovableMoment,
  LOCK_X,
  LOCK_Y,
  LOCK_Z,
  type PartDef,
  readPose,
  type StateRegistry,
  type StepOutput,
} from '@anyphys/core/driver';
import type { Bullets } from './bullets.js';
import type { Filter } from './filter.js';
import { type Handles, slotOf } from './handles.js';
import type { Instance } from './instance.js';
import * as offsets from './layout.js';
import type { Parts } from './parts.js';
import type { Removals } from './removals.js';

// Copies, which V8 can fold into the loops as it cannot an import.
// Destructuring would make a bundler keep the whole module object.
const NEXT_POSITION = offsets.NEXT_POSITION;
const POSITION = offsets.POSITION;
const ROTATION = offsets.ROTATION;

export const MAX_ANGULAR_SPEED = 500;

/** 2 is Rapier's position-based kinematic body. */
const BODY_TYPES = { dynamic: 0, static: 1, kinematic: 2 };

/**
 * Velocities and forces are written straight to memory. Rapier's setters store the same numbers, but also mark the
 * body as changed, which makes the next step rebuild what its solver has cached.
 */
export class Bodies implements BodyTable {
  readonly #handles: Handles;
  readonly #bullets: Bullets;
  readonly #removals: Removals;
  readonly #filter: Filter;
  readonly #instance: Instance;
  readonly #parts: Parts;
  readonly #flat: boolean;
  readonly #state = {
    /** By id. */
    defs: [] as BodyDef[],
    /** The ids of the bodies with a force for the coming step. */
    withForce: [] as number[],
  };

  constructor(
    state: StateRegistry,
    instance: Instance,
    handles: Handles,
    parts: Parts,
    filter: Filter,
    bullets: Bullets,
    removals: Removals,
    settings: DriverSettings,
  ) {
    state.register(this.#state);
    this.#instance = instance;
    this.#handles = handles;
    this.#bullets = bullets;
    this.#removals = removals;
    this.#filter = filter;
    this.#parts = parts;
    this.#flat = settings.dimensions === 2;
  }

  add(body: BodyDef, pose: Readonly<Pose>, parts: readonly PartDef[], awake: boolean): void {
    this.#parts.checkRoom(parts.length);
    this.#handles.set(body.id, createBody(this.#instance, body, pose, awake));
    this.#storeDef(body);
    for (const part of parts) this.#parts.queue(part);
  }

  update(body: BodyDef): void {
    const instance = this.#instance;
    const { api, bodies } = instance;
    const handle = this.#handles.byId[body.id];
    const center = instance.vector(body.centerOfMass);
    const inertia = instance.vector(momentsOf(body), 1);
    const frame = instance.rotation(body.inertiaRotation);
    const turns = ~body.lockedAxes;
    api.rawrigidbodyset_rbSetAdditionalMassProperties(bodies, handle, body.mass, center, inertia, frame, false);
    api.rawrigidbodyset_rbSetEnabledRotations(
      bodies,
      handle,
      !!(turns & LOCK_X),
      !!(turns & LOCK_Y),
      !!(turns & LOCK_Z),
      false,
    );
    api.rawrigidbodyset_rbSetGravityScale(bodies, handle, body.gravityScale, false);
    api.rawrigidbodyset_rbSetLinearDamping(bodies, handle, body.linearDamping);
    api.rawrigidbodyset_rbSetAngularDamping(bodies, handle, body.angularDamping);
    api.rawrigidbodyset_rbEnableCcd(bodies, handle, body.ccd);
    this.#storeDef(body);
  }

  remove(id: number): void {
    this.#bullets.forget(id);
    this.#removals.addBody(this.#handles.byId[id]);
  }

  setPose(id: number, { position, rotation }: Readonly<Pose>): void {
    const { api, bodies } = this.#instance;
    const handle = this.#handles.byId[id];
    api.rawrigidbodyset_rbSetTranslation(bodies, handle, position.x, position.y, position.z, false);
    api.rawrigidbodyset_rbSetRotation(bodies, handle, rotation.x, rotation.y, rotation.z, rotation.w, false);
  }

  getPose(id: number, out: Pose): void {
    const at = this.#locate(id);
    readPose(this.#instance.heap.floats, at + POSITION, at + ROTATION, out);
  }

  defOf(id: number): BodyDef {
    return this.#state.defs[id];
  }

  setVelocity(id: number, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    const at = this.#locate(id) + this.#instance.layout.velocity;
    this.#instance.write(linear, at);
    this.#instance.write(angular, at + 3);
  }

  getVelocity(id: number, linear: Vec3, angular: Vec3): void {
    const at = this.#locate(id) + this.#instance.layout.velocity;
    this.#instance.read(at, linear);
    this.#instance.read(at + 3, angular);
  }

  applyForce(id: number, force: Readonly<Vec3>, torque: Readonly<Vec3>): void {
    const at = this.#locate(id) + this.#instance.layout.force;
    this.#instance.write(force, at);
    this.#instance.write(torque, at + 3);
    this.#state.withForce.push(id);
  }

  moveKinematic(id: number, target: Readonly<Pose> | null): void {
    // Without a new target, Rapier stops the body by itself.
    if (!target) return;
    const { api, bodies } = this.#instance;
    const { position, rotation } = target;
    const handle = this.#handles.byId[id];
    api.rawrigidbodyset_rbSetNextKinematicTranslation(bodies, handle, position.x, position.y, position.z);
    api.rawrigidbodyset_rbSetNextKinematicRotation(bodies, handle, rotation.x, rotation.y, rotation.z, rotation.w);
  }

  setAwake(id: number, awake: boolean): void {
    const { api, bodies } = this.#instance;
    if (awake) api.rawrigidbodyset_rbWakeUp(bodies, this.#handles.byId[id]);
    else api.rawrigidbodyset_rbSleep(bodies, this.#handles.byId[id]);
  }

  /** The bodies that were put to sleep since the last step. Until the next, they stay in the island of awake ones. */
  findDozing(): Set<number> {
    const instance = this.#instance;
    const { words } = instance.heap;
    const island = instance.awakeIsland();
    const dozing = new Set<number>();
    for (let i = island && words[island + 2]; i--; ) {
      const slot = words[(words[island + 1] >>> 2) + 2 * i];
      if (instance.isAsleep(slot)) dozing.add(this.#handles.idBySlot[slot]);
    }
    return dozing;
  }

  /** A force would otherwise act in every later step too. */
  clearForces(): void {
    const { heap, layout } = this.#instance;
    const { floats } = heap;
    while (this.#state.withForce.length > 0) {
      const at = this.#locate(this.#state.withForce.pop() as number) + layout.force;
      for (let i = 0; i < 6; i++) floats[at + i] = 0;
    }
  }

  readAwake(output: StepOutput): void {
    const { heap, layout } = this.#instance;
    const { ids, poses, velocities } = output;
    const { idBySlot } = this.#handles;
    const { words, floats, bytes } = heap;
    const island = this.#instance.awakeIsland();
    const list = words[island + 1] >>> 2;
    const count = island && words[island + 2];
    const firstSlot = this.#instance.bodyAt(0);
    let anyMarkedAsleep = false;
    for (let i = 0; i < count; i++) {
      const slot = words[list + 2 * i];
      const at = firstSlot + slot * layout.slotSize;
      if (this.#flat) this.#flatten(floats, at);
      capSpin(floats, at + layout.velocity + 3);
      if (bytes[4 * at + layout.sleepingByte]) anyMarkedAsleep = true;
      ids[i] = idBySlot[slot];
      copyPose(floats, at + POSITION, at + ROTATION, poses, i);
      if (velocities) copyVelocity(floats, at + layout.velocity, at + layout.velocity + 3, velocities, i);
      if (floats[at + layout.velocity + 1] === 0 && this.#isQuarantined(ids[i])) poses[7 * i] = Number.NaN;
    }
    output.count = count;
    if (anyMarkedAsleep) this.#wakeMovingSleepers(output);
  }

  /**
   * Locking Z would ruin friction, and a joint to the plane is slow. With X and Y rotation locked, only rounding takes
   * a body off the plane, so it is enough to put it back after each step.
   */
  #flatten(floats: Float32Array, at: number): void {
    const { worldCenter, velocity } = this.#instance.layout;
    floats[at + POSITION + 2] = 0;
    floats[at + NEXT_POSITION + 2] = 0;
    floats[at + worldCenter + 2] = 0;
    floats[at + velocity + 2] = 0;
  }

  /** Rapier stops and disables a body that a solve left at NaN. The core must hear of it, to bring the body back. */
  #isQuarantined(id: number): boolean {
    const { api, bodies } = this.#instance;
    return !api.rawrigidbodyset_rbIsEnabled(bodies, this.#handles.byId[id]);
  }

  /** A body put to sleep while it touches awake ones goes on moving, yet Rapier still treats it as asleep. */
  #wakeMovingSleepers({ ids, count }: StepOutput): void {
    for (let i = 0; i < count; i++) {
      const handle = this.#handles.byId[ids[i]];
      if (!this.#instance.isAsleep(slotOf(handle))) continue;
      this.setAwake(ids[i], true);
      this.#filter.retestBody(handle);
    }
  }

  #storeDef(body: BodyDef): void {
    this.#state.defs[body.id] = body;
    this.#bullets.update(body);
    // The core applies gyroscopic torque.
    const { heap, layout } = this.#instance;
    heap.bytes[4 * (this.#locate(body.id) + layout.force + 6)] = 0;
    // Lifts the cap of an eighth of a turn in each step.
    heap.bytes[4 * (this.#locate(body.id) + layout.thickness + 2) + 2] = 1;
  }

  #locate(id: number): number {
    return this.#instance.bodyAt(slotOf(this.#handles.byId[id]));
  }
}

function capSpin(floats: Float32Array, at: number): void {
  const squared = floats[at] * floats[at] + floats[at + 1] * floats[at + 1] + floats[at + 2] * floats[at + 2];
  if (squared < MAX_ANGULAR_SPEED * MAX_ANGULAR_SPEED) return;
  for (let i = at; i < at + 3; i++) floats[i] *= MAX_ANGULAR_SPEED / Math.sqrt(squared);
}

/** Returns the handle. */
export function createBody(instance: Instance, body: BodyDef, pose: Readonly<Pose>, awake: boolean): number {
  const { zero } = instance;
  return instance.api.rawrigidbodyset_createRigidBody(
    instance.bodies,
    /* enabled */ true,
    instance.vector(pose.position),
    instance.rotation(pose.rotation),
    body.gravityScale,
    body.mass,
    /* inertia from colliders */ false,
    instance.vector(body.centerOfMass, 1),
    /* linear velocity */ zero,
    /* angular velocity */ zero,
    instance.vector(momentsOf(body), 2),
    instance.rotation(body.inertiaRotation, 1),
    /* moves along X, Y and Z */ true,
    true,
    true,
    !(body.lockedAxes & LOCK_X),
    !(body.lockedAxes & LOCK_Y),
    !(body.lockedAxes & LOCK_Z),
    body.linearDamping,
    body.angularDamping,
    BODY_TYPES[body.type],
    // A kinematic body that could not sleep would keep awake all that rests on it.
    body.canSleep || body.type !== 'dynamic',
    !awake,
    /* soft CCD distance */ 0,
    body.ccd,
    /* dominance */ 0,
    /* extra substeps and iterations */ 0,
    0,
  );
}

const ORIGIN = { x: 0, y: 0, z: 0 };
const UNTURNED = { ...ORIGIN, w: 1 };

export const GROUND_POSE: Pose = { position: ORIGIN, rotation: UNTURNED };

/** What a joint to the world holds on to. */
export const GROUND: BodyDef = {
  id: -1,
  type: 'static',
  canSleep: true,
  mass: 1,
  centerOfMass: ORIGIN,
  inertia: ORIGIN,
  inertiaRotation: UNTURNED,
  lockedAxes: 0,
  gravityScale: 1,
  linearDamping: 0,
  angularDamping: 0,
  ccd: false,
};

/** A joint that tries to turn a body about an axis with no moment can make Rapier panic, so that gets a vast one. */
function momentsOf({ inertia, lockedAxes }: Pick<BodyDef, 'inertia' | 'lockedAxes'>): Readonly<Vec3> {
  const { x, y, z } = inertia;
  const vast = lockedAxes ? 0 : immovableMoment(inertia);
  return x && y && z ? inertia : { x: x || vast, y: y || vast, z: z || vast };
}
