import { type BodyDef, type StateRegistry, type StepOutput, Vector } from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import type { Binding, Pointer } from './binding.js';

const DISABLE_GRAVITY = 1 << 1;
const AS_ACCELERATION = 3;

const gravity = new Vector();
const pull = new Vector();

/** PhysX's gravity is on or off for a body. At any other scale it is off, and the body is pushed in each step. */
export class Gravity {
  readonly #binding: Binding;
  readonly #scene: Pointer;
  readonly #actors: Actors;
  /** The bodies whose gravity is a force, and those of them that may be awake. */
  readonly #state = { scaled: new Set<number>(), scaledAwake: new Set<number>() };

  constructor(state: StateRegistry, binding: Binding, scene: Pointer, actors: Actors) {
    state.register(this.#state);
    this.#binding = binding;
    this.#scene = scene;
    this.#actors = actors;
  }

  setScale({ id, gravityScale }: BodyDef): void {
    const { px } = this.#binding;
    px.PxActor_setActorFlag_2(this.#actors.pointers[id], DISABLE_GRAVITY, gravityScale !== 1);
    if (gravityScale === 0 || gravityScale === 1) this.forget(id);
    else {
      this.#state.scaled.add(id);
      this.wake(id);
    }
  }

  forget(id: number): void {
    const { scaled, scaledAwake } = this.#state;
    if (scaled.delete(id)) scaledAwake.delete(id);
  }

  wake(id: number): void {
    const { scaled, scaledAwake } = this.#state;
    if (scaled.has(id)) scaledAwake.add(id);
  }

  beforeStep(): void {
    const binding = this.#binding;
    const { px } = binding;
    if (this.#state.scaledAwake.size === 0) return;
    binding.readVector(px.PxScene_getGravity_0(this.#scene), gravity);
    this.#state.scaledAwake.forEach(this.#pull);
  }

  /** Notices the bodies that the step woke. */
  afterStep({ count, ids }: StepOutput): void {
    const { scaled, scaledAwake } = this.#state;
    if (scaledAwake.size < scaled.size) for (let index = 0; index < count; index++) this.wake(ids[index]);
  }

  readonly #pull = (id: number): void => {
    const binding = this.#binding;
    const { px } = binding;
    const actor = this.#actors.pointers[id];
    if (px.PxRigidDynamic_isSleeping_0(actor)) this.#state.scaledAwake.delete(id);
    else {
      pull.copy(gravity).scale(this.#actors.defs[id].gravityScale);
      px.PxRigidBody_addForce_3(actor, binding.vector(pull), AS_ACCELERATION, false);
    }
  };
}
