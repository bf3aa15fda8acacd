import type { Pose } from '@anyphys/core';
import { type BodyDef, copyPose, copyVelocity, type StateRegistry, type StepOutput } from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';
import { ANGULAR_VELOCITY, LINEAR_VELOCITY, MASS_IN_ACTOR, MASS_IN_WORLD, USER_DATA, WAKE_COUNTER } from './layout.js';

/** The actors of a scene, by body id. */
export class Actors {
  /** 0 for an id that is not in use. */
  readonly pointers: Pointer[] = [];
  readonly defs: BodyDef[] = [];
  /** The bodies that are not in PhysX's scene yet. */
  readonly pending = new Set<number>();
  readonly #binding: Binding;
  readonly #physics: Pointer;
  readonly #scene: Pointer;

  constructor(state: StateRegistry, binding: Binding, physics: Pointer, scene: Pointer) {
    state.register(this);
    this.#binding = binding;
    this.#physics = physics;
    this.#scene = scene;
  }

  create(body: BodyDef, pose: Readonly<Pose>): Pointer {
    const binding = this.#binding;
    const { px } = binding;
    const create = body.type === 'static' ? px.PxPhysics_createRigidStatic_1 : px.PxPhysics_createRigidDynamic_1;
    const actor = create(this.#physics, binding.pose(pose));
    binding.u32[(actor + USER_DATA) >> 2] = body.id;
    this.pointers[body.id] = actor;
    this.defs[body.id] = body;
    this.pending.add(body.id);
    return actor;
  }

  release(id: number): void {
    this.#binding.px.PxBase_release_0(this.pointers[id]);
    this.pointers[id] = 0;
    this.pending.delete(id);
  }

  /** The memory of an actor that leaves the scene is freed only by a step. So actors join it as late as they can. */
  addPending(): void {
    if (this.pending.size === 0) return;
    for (const id of this.pending) this.#binding.px.PxScene_addActor_1(this.#scene, this.pointers[id]);
    this.pending.clear();
  }

  /** Lists the bodies that a step left awake, and those that were `woken` since. */
  readAwake(output: StepOutput, woken: readonly Pointer[]): void {
    const binding = this.#binding;
    const { px } = binding;
    const { PxRigidActor_getGlobalPose_0: getPose, PxRigidDynamic_isSleeping_0: isSleeping } = px;
    const active = px.SupportFunctions_PxScene_getActiveActors_1(this.#scene);
    const start = px.PxArray_PxActorPtr_begin_0(active) >> 2;
    const end = start + px.PxArray_PxActorPtr_size_0(active);
    const { u32, f32 } = binding;
    const { ids, poses, velocities } = output;
    let count = 0;
    for (let index = start; index < end + woken.length; index++) {
      const actor = index < end ? u32[index] : woken[index - end];
      // The list includes those that have just fallen asleep.
      if (f32[(actor + WAKE_COUNTER) >> 2] === 0 && isSleeping(actor)) continue;
      const isCentered = isIdentity(f32, (actor + MASS_IN_ACTOR) >> 2);
      const from = (isCentered ? actor + MASS_IN_WORLD : getPose(actor)) >> 2;
      // A PxTransform has its quaternion first.
      copyPose(f32, from + 4, from, poses, count);
      if (velocities)
        copyVelocity(f32, (actor + LINEAR_VELOCITY) >> 2, (actor + ANGULAR_VELOCITY) >> 2, velocities, count);
      ids[count++] = u32[(actor + USER_DATA) >> 2];
    }
    output.count = count;
  }
}

/** For the PxTransform that starts at this word. */
function isIdentity(f32: Float32Array, at: number): boolean {
  const isUnturned = f32[at] === 0 && f32[at + 1] === 0 && f32[at + 2] === 0;
  return isUnturned && f32[at + 4] === 0 && f32[at + 5] === 0 && f32[at + 6] === 0;
}
