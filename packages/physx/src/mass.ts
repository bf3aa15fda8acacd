import type { Quat } from '@anyphys/core';
import {
  type BodyDef,
  hasOneLock,
  immovableMoment,
  isPartlyLocked,
  lockedInertia,
  Quaternion,
  type StateRegistry,
  type StepOutput,
  Transform,
  Vector,
} from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import type { Binding } from './binding.js';

const LOCK_LINEAR_Z = 1 << 2;
/** PhysX's angular locks come after its three linear ones, in the core's order. */
const ANGULAR_LOCK_SHIFT = 3;
const frame = new Transform();
const moments = new Vector();
const stepped = new Quaternion();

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
    if (body.type === 'dynamic' && !this.#is2d && isPartlyLocked(body)) this.#setInertia(body, rotation);
  }

  afterStep({ count, ids, poses }: StepOutput): void {
    const { withOneLock } = this.#state;
    if (withOneLock.size === 0) return;
    for (let index = 0; index < count; index++) {
      if (withOneLock.has(ids[index]))
        this.#setInertia(this.#actors.defs[ids[index]], stepped.load(poses, 7 * index + 3));
    }
  }

  #setInertia(body: BodyDef, rotation: Readonly<Quat>): void {
    const binding = this.#binding;
    const { px } = binding;
    const { inertia } = body;
    // PhysX takes 0 as infinite, but then cannot invert the tensor: torques come out wrong, and joints divide by rounding
    // errors and explode.
    const huge = immovableMoment(inertia);
    lockedInertia(body, rotation, this.#is2d, moments, frame.rotation, huge);
    frame.position.copy(body.centerOfMass);
    const actor = this.#actors.pointers[body.id];
    px.PxRigidBody_setMass_1(actor, body.mass);
    px.PxRigidBody_setCMassLocalPose_1(actor, binding.pose(frame));
    px.PxRigidBody_setMassSpaceInertiaTensor_1(actor, binding.vector(moments));
  }
}
