import type { Quat } from '@anyphys/core';
import {
  type BodyDef,
  LOCK_X,
  LOCK_Y,
  LOCK_Z,
  Quaternion,
  type StateRegistry,
  type StepOutput,
  Transform,
  Vector,
} from '@anyphys/core/driver';
import { atan2 } from '@anyphys/core/math';
import type { Actors } from './actors.js';
import type { Binding } from './binding.js';

const LOCK_LINEAR_Z = 1 << 2;
/** PhysX's angular locks come after its three linear ones, in the core's order. */
const ANGULAR_LOCK_SHIFT = 3;
const ALL_AXES = LOCK_X | LOCK_Y | LOCK_Z;
/**
 * How many times its greatest moment a body gets about an axis that it may not turn on. PhysX takes 0 as infinite, but
 * then cannot invert the tensor: torques come out wrong, and joints divide by rounding errors and explode.
 */
const IMMOVABLE = 1e6;

const frame = new Transform();
const moments = new Vector();
const turn = new Quaternion();
const stepped = new Quaternion();
const [x, y, z] = [new Vector(), new Vector(), new Vector()];

/**
 * Sets the mass, inertia and locked axes of dynamic bodies.
 *
 * PhysX's locks only cancel spin after the solver has counted on it, which weakens friction and topples stacks. Unless
 * a locked axis is a principal one, they also add energy. So each is made a principal axis, with a huge moment.
 */
export class Mass {
  readonly #binding: Binding;
  readonly #actors: Actors;
  readonly #is2d: boolean;
  /** The bodies with just one locked axis. They tumble, so that axis does not stay fixed in them. */
  readonly #state = { withOneLock: new Set<number>() };

  constructor(state: StateRegistry, binding: Binding, actors: Actors, dimensions: 2 | 3) {
    state.register(this.#state);
    this.#binding = binding;
    this.#actors = actors;
    this.#is2d = dimensions === 2;
  }

  set(body: BodyDef, rotation: Readonly<Quat>): void {
    const binding = this.#binding;
    const locks = (body.lockedAxes << ANGULAR_LOCK_SHIFT) | (this.#is2d ? LOCK_LINEAR_Z : 0);
    this.#setInertia(body, rotation);
    if (hasOneLock(body)) this.#state.withOneLock.add(body.id);
    else this.forget(body.id);
    binding.px.PxRigidDynamic_setRigidDynamicLockFlags_1(this.#actors.pointers[body.id], binding.words(locks));
  }

  forget(id: number): void {
    this.#state.withOneLock.delete(id);
  }

  /** Call when a body is teleported. */
  realign(body: BodyDef, rotation: Readonly<Quat>): void {
    if (body.type === 'dynamic' && this.#isPartlyLocked(body)) this.#setInertia(body, rotation);
  }

  afterStep({ count, ids, poses }: StepOutput): void {
    const { withOneLock } = this.#state;
    if (withOneLock.size === 0) return;
    for (let index = 0; index < count; index++) {
      if (withOneLock.has(ids[index]))
        this.#setInertia(this.#actors.defs[ids[index]], stepped.load(poses, 7 * index + 3));
    }
  }

  /** True for a body in 3D with some axes locked, but not all. Its inertia depends on how it is placed. */
  #isPartlyLocked({ lockedAxes }: BodyDef): boolean {
    return !this.#is2d && lockedAxes !== 0 && lockedAxes !== ALL_AXES;
  }

  #setInertia(body: BodyDef, rotation: Readonly<Quat>): void {
    const binding = this.#binding;
    const { px } = binding;
    const { lockedAxes, inertia } = body;
    // With no axis left to turn on, every moment is 0, which does no harm.
    const huge = lockedAxes === ALL_AXES ? 0 : IMMOVABLE * Math.max(inertia.x, inertia.y, inertia.z);
    if (huge === 0) moments.set(0, 0, 0);
    else moments.set(inertia.x || huge, inertia.y || huge, inertia.z || huge);
    frame.position.copy(body.centerOfMass);
    frame.rotation.copy(body.inertiaRotation);
    if (this.#isPartlyLocked(body)) alignWithLocks(body, rotation, huge);
    const actor = this.#actors.pointers[body.id];
    px.PxRigidBody_setMass_1(actor, body.mass);
    px.PxRigidBody_setCMassLocalPose_1(actor, binding.pose(frame));
    px.PxRigidBody_setMassSpaceInertiaTensor_1(actor, binding.vector(moments));
  }
}

function hasOneLock({ lockedAxes }: BodyDef): boolean {
  return lockedAxes === LOCK_X || lockedAxes === LOCK_Y || lockedAxes === LOCK_Z;
}

/** Turns `frame` until its X axis is the world axis that is the only one locked, or the only one free. */
function alignWithLocks(body: BodyDef, rotation: Readonly<Quat>, huge: number): void {
  const odd = hasOneLock(body) ? body.lockedAxes : ALL_AXES & ~body.lockedAxes;
  x.set(Number(odd === LOCK_X), Number(odd === LOCK_Y), Number(odd === LOCK_Z));
  frame.rotation.setProduct(frame.rotation.copy(rotation).invert(), turn.setXAxis(x));
  // The frame's axes, as seen from the principal ones.
  turn.setProduct(turn.copy(body.inertiaRotation).invert(), frame.rotation);
  if (!hasOneLock(body)) {
    x.set(1, 0, 0).rotate(turn);
    moments.set(tensor(x, x), huge, huge);
    return;
  }
  y.set(0, 1, 0).rotate(turn);
  z.set(0, 0, 1).rotate(turn);
  // Mohr's circle gives the principal axes and moments within the free plane.
  const mean = (tensor(y, y) + tensor(z, z)) / 2;
  const spread = tensor(y, y) - mean;
  const product = tensor(y, z);
  const radius = Math.sqrt(spread * spread + product * product);
  frame.rotation.setProduct(frame.rotation, turn.setTurn(x.set(atan2(product, spread) / 2, 0, 0)));
  moments.set(huge, mean + radius, mean - radius);
}

/** The element of the inertia tensor for two directions, which are given along the principal axes. */
function tensor(a: Vector, b: Vector): number {
  return moments.x * a.x * b.x + moments.y * a.y * b.y + moments.z * a.z * b.z;
}
