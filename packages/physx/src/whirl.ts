import { type JointDef, type StateRegistry, Vector, WORLD } from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import type { Binding, Pointer } from './binding.js';
import { ANGULAR_VELOCITY } from './layout.js';

const NO_PREPROCESSING = 1 << 8;
/** The gain in energy follows the leverage times the fourth power of a step's turn. This much is 0.5% a second. */
const MOST_GAIN = 0.003;
/** A loose joint lets its body's spin waver, so it stays loose for this long. */
const LOOSE_STEPS = 10;

/** A body that a joint holds away from its centre. `leverage` is its moment about the joint over its own, less 1. */
interface Arm {
  readonly body: number;
  readonly leverage: number;
}

const vector = new Vector();

/**
 * PhysX stiffens a joint by untangling its rows once a step. Under a body that whirls round the joint they go stale,
 * and add energy until it flies off. So a joint goes without that for as long as a body of it whirls.
 */
export class Whirls {
  readonly #binding: Binding;
  readonly #actors: Actors;
  #dt = 0;
  /** By joint id. */
  readonly #state = { joints: new Map<number, { joint: Pointer; arms: readonly Arm[] }>(), looseSteps: [] as number[] };

  constructor(state: StateRegistry, binding: Binding, actors: Actors) {
    state.register(this.#state);
    this.#binding = binding;
    this.#actors = actors;
  }

  add({ id, bodyA, bodyB, frameA, frameB }: JointDef, joint: Pointer): void {
    const arms = [bodyA, bodyB].flatMap((body, side) => {
      const def = body === WORLD ? undefined : this.#actors.defs[body];
      if (def?.type !== 'dynamic') return [];
      const { x, y, z } = def.inertia;
      vector.copy((side ? frameB : frameA).position).sub(def.centerOfMass);
      const leverage = (def.mass * vector.dot(vector)) / (Math.max(x, y, z) || Infinity);
      return leverage > 0.5 ? [{ body, leverage }] : [];
    });
    this.#state.looseSteps[id] = 0;
    if (arms.length > 0) this.#state.joints.set(id, { joint, arms });
  }

  remove(id: number): void {
    this.#state.joints.delete(id);
  }

  beforeStep(dt: number): void {
    if (this.#state.joints.size === 0) return;
    this.#dt = dt;
    this.#state.joints.forEach(this.#check);
  }

  readonly #check = ({ joint, arms }: { joint: Pointer; arms: readonly Arm[] }, id: number): void => {
    let whirls = false;
    for (let i = 0; i < arms.length; i++) {
      this.#binding.readVector(this.#actors.pointers[arms[i].body] + ANGULAR_VELOCITY, vector);
      const turnSquared = vector.dot(vector) * this.#dt * this.#dt;
      whirls ||= arms[i].leverage * turnSquared * turnSquared > MOST_GAIN;
    }
    const { looseSteps } = this.#state;
    const wasLoose = looseSteps[id] > 0;
    looseSteps[id] = whirls ? LOOSE_STEPS : Math.max(looseSteps[id] - 1, 0);
    if (wasLoose !== looseSteps[id] > 0)
      this.#binding.px.PxJoint_setConstraintFlag_2(joint, NO_PREPROCESSING, !wasLoose);
  };
}
