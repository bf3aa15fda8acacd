import type { Vec3 } from '@anyphys/core';
import { Quaternion, SlotSet, type StateRegistry, Vector, withRoom } from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import { fromHalf } from './halves.js';
import type { Instance } from './instance.js';
import * as at from './layout.js';
import type { World } from './world.js';

/** The motion properties with which the solver asks for a body's damping and gravity. They suit any dynamic body. */
const ASKS_FOR_GRAVITY = 7;

const vector = new Vector();
const rotation = new Quaternion();

/**
 * Havok has only impulses. One at the start of a step would not balance gravity, which acts in each substep, so a
 * hovering body would creep upwards. A force therefore joins the body's gravity, where the solver asks for that.
 */
export class Forces {
  readonly #instance: Instance;
  readonly #world: World;
  readonly #actors: Actors;
  readonly #turnOn: (on: boolean) => void;
  /** Six numbers for each body with a force in the coming step: its acceleration and the torque. */
  readonly #state = { pushed: new SlotSet(), values: new Float64Array(0) };
  /** During a step, by the index of a motion: its body's id plus one. */
  #bodies = new Int32Array(0);

  constructor(state: StateRegistry, instance: Instance, world: World, actors: Actors) {
    state.register(this.#state);
    this.#instance = instance;
    this.#world = world;
    this.#actors = actors;
    const modifier = world.shared(at.SHARED_MOTION_MODIFIER);
    this.#turnOn = instance.hook(
      instance.entryOf(modifier, at.MODIFY_GRAVITY),
      4,
      false,
      (scale) => (self, step, motion, gravity) => {
        scale(self, step, motion, gravity);
        if (!this.#bodies[motion]) return;
        const { values } = this.#state;
        const from = 6 * (this.#bodies[motion] - 1);
        for (let axis = 0; axis < 3; axis++) instance.f32[(gravity >> 2) + axis] += values[from + axis];
      },
    );
  }

  apply(body: number, force: Readonly<Vec3>, torque: Readonly<Vec3>): void {
    const state = this.#state;
    state.pushed.add(body);
    state.values = withRoom(state.values, 6 * body + 6);
    vector.copy(force).scale(1 / this.#actors.state.defs[body].mass);
    vector.store(state.values, 6 * body);
    vector.copy(torque).store(state.values, 6 * body + 3);
  }

  forget(body: number): void {
    this.#state.pushed.delete(body);
  }

  beforeStep(dt: number): void {
    const instance = this.#instance;
    const { f32, u16 } = instance;
    const { pushed, values } = this.#state;
    this.#turnOn(pushed.size > 0);
    for (let i = 0; i < pushed.size; i++) {
      const body = pushed.slots[i];
      const record = this.#actors.recordOf(body);
      const motion = instance.word(record + at.BODY_MOTION);
      this.#bodies = withRoom(this.#bodies, motion + 1);
      this.#bodies[motion] = body + 1;
      const start = this.#world.motionOf(record);
      u16[(start + at.MOTION_PROPERTIES) >> 1] = ASKS_FOR_GRAVITY;
      // The torque's impulse is added in place, since the call for it is slow.
      vector
        .load(values, 6 * body + 3)
        .unrotate(rotation.load(f32, start >> 2))
        .store(values, 6 * body + 3);
      for (let axis = 0; axis < 3; axis++) {
        const inverse = fromHalf(u16[((start + at.MOTION_INVERSE_INERTIA) >> 1) + axis]);
        f32[((start + at.MOTION_ANGULAR) >> 2) + axis] += values[6 * body + 3 + axis] * inverse * dt;
      }
    }
  }

  afterStep(): void {
    if (this.#state.pushed.size > 0) this.#bodies.fill(0);
    this.#state.pushed.clear();
  }
}
