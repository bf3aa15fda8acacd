import { type BodyDef, type Rollback, type SavedState, Vector } from '@anyphys/core/driver';
import type { Bodies, Body, Box } from './bodies.js';

/** A position, a velocity and a force. */
const NUMBERS_PER_BODY = 9;

/** The lists are by body id. Defs and lists of boxes never change, so they are kept and not copied. */
class State implements SavedState {
  readonly gravity = new Vector();
  readonly bodies: (Body | undefined)[] = [];
  readonly defs: BodyDef[] = [];
  readonly boxes: (readonly Box[])[] = [];
  numbers = new Float64Array(0);

  get byteLength(): number {
    return this.numbers.byteLength;
  }
}

/** A step keeps nothing for the next one, so the bodies and gravity are the whole state. */
export function createRollback({ all, stale }: Bodies, gravity: Vector): Rollback<State> {
  return {
    save(state = new State()) {
      const size = all.length * NUMBERS_PER_BODY;
      if (state.numbers.length < size) state.numbers = new Float64Array(size);
      state.gravity.copy(gravity);
      state.bodies.length = all.length;
      for (let id = 0; id < all.length; id++) {
        const body = all[id];
        state.bodies[id] = body;
        if (!body) continue;
        state.defs[id] = body.def;
        state.boxes[id] = body.boxes;
        body.position.store(state.numbers, id * NUMBERS_PER_BODY);
        body.velocity.store(state.numbers, id * NUMBERS_PER_BODY + 3);
        body.force.store(state.numbers, id * NUMBERS_PER_BODY + 6);
      }
      return state;
    },
    restore(state) {
      gravity.copy(state.gravity);
      all.length = state.bodies.length;
      for (let id = 0; id < all.length; id++) {
        const body = state.bodies[id];
        all[id] = body;
        if (!body) continue;
        body.def = state.defs[id];
        body.boxes = state.boxes[id];
        body.position.load(state.numbers, id * NUMBERS_PER_BODY);
        body.velocity.load(state.numbers, id * NUMBERS_PER_BODY + 3);
        body.force.load(state.numbers, id * NUMBERS_PER_BODY + 6);
      }
      stale.static = stale.moving = true;
    },
  };
}
