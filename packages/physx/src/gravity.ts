import { type BodyDef, type StepOutput, Vector } from '@anyphys/core/driver';
import type { Context } from './context.js';

const DISABLE_GRAVITY = 1 << 1;
const AS_ACCELERATION = 3;

const gravity = new Vector();
const pull = new Vector();

/** PhysX's gravity is on or off for a body. At any other scale it is off, and the body is pushed in each step. */
export class Gravity {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  setScale({ id, gravityScale }: BodyDef): void {
    const { px, tables } = this.#context;
    px.PxActor_setActorFlag_2(tables.actors[id], DISABLE_GRAVITY, gravityScale !== 1);
    if (gravityScale === 0 || gravityScale === 1) this.forget(id);
    else {
      tables.weighted.add(id);
      this.wake(id);
    }
  }

  forget(id: number): void {
    const { weighted, weightedAwake } = this.#context.tables;
    if (weighted.delete(id)) weightedAwake.delete(id);
  }

  wake(id: number): void {
    const { weighted, weightedAwake } = this.#context.tables;
    if (weighted.has(id)) weightedAwake.add(id);
  }

  /** Before a step. */
  apply(): void {
    const { binding, px, scene, tables } = this.#context;
    if (tables.weightedAwake.size === 0) return;
    binding.readVector(px.PxScene_getGravity_0(scene), gravity);
    tables.weightedAwake.forEach(this.#pull);
  }

  /** After a step, to notice the bodies that it woke. */
  follow({ count, ids }: StepOutput): void {
    const { weighted, weightedAwake } = this.#context.tables;
    if (weightedAwake.size < weighted.size) for (let index = 0; index < count; index++) this.wake(ids[index]);
  }

  readonly #pull = (id: number): void => {
    const { binding, px, tables } = this.#context;
    const actor = tables.actors[id];
    if (px.PxRigidDynamic_isSleeping_0(actor)) tables.weightedAwake.delete(id);
    else {
      pull.copy(gravity).scale(tables.bodies[id].gravityScale);
      px.PxRigidBody_addForce_3(actor, binding.vector(pull), AS_ACCELERATION, false);
    }
  };
}
