import { Quaternion, Transform, Vector } from '@anyphys/core/driver';
import type { Bodies } from './bodies.js';
import type { Filter } from './filter.js';
import type { Instance } from './instance.js';
import { BODY_CENTER, BODY_MOTION, BODY_ROTATION, MOTION_ANGULAR, MOTION_FORCE, MOTION_LINEAR } from './layout.js';
import { type Records, slotOf } from './records.js';

const pose = new Transform();
const turn = new Quaternion();
const velocity = new Vector();

/** In words: Jolt's id, then eight of the pose, eight of the velocities, and eight that start with force and torque. */
const STRIDE = 25;

/**
 * When a pool is full Jolt drops contacts and goes on, and says so only after the step. So this saves the motion of
 * the awake bodies before each step, and can take the step back.
 */
export class OverflowGuard {
  readonly #instance: Instance;
  readonly #records: Records;
  readonly #bodies: Bodies;
  readonly #filter: Filter;
  #saved = new Uint32Array(0);
  #end = 0;

  constructor(instance: Instance, records: Records, bodies: Bodies, filter: Filter) {
    this.#instance = instance;
    this.#records = records;
    this.#bodies = bodies;
    this.#filter = filter;
  }

  beforeStep(): void {
    const active = this.#bodies.activeJoltIds();
    const { words } = this.#instance;
    const { slots } = this.#records;
    this.#end = STRIDE * active.length;
    if (this.#saved.length < this.#end) this.#saved = new Uint32Array(2 * this.#end);
    const saved = this.#saved;
    for (let i = 0, to = 0; i < active.length; i++, to += STRIDE) {
      const { at } = slots[slotOf(active[i])];
      const motion = words[at + BODY_MOTION] >> 2;
      const force = motion + MOTION_FORCE;
      saved[to] = active[i];
      for (let k = 0; k < 8; k++) {
        saved[to + 1 + k] = words[at + k];
        saved[to + 9 + k] = words[motion + k];
        saved[to + 17 + k] = words[force + k];
      }
    }
  }

  /** Unless the step is to `repeat`, its forces are spent and its kinematic bodies have moved. */
  undo(dt: number, repeat: boolean): void {
    const bodies = this.#bodies;
    const saved = this.#saved;
    const { words, floats } = this.#instance;
    const { slots } = this.#records;
    const ids = new Set(bodies.activeJoltIds());
    // Those that the step woke were not saved. They go back along their velocities, to rest.
    for (const joltId of ids) {
      const { at, def } = slots[slotOf(joltId)];
      if (def.type !== 'dynamic') continue;
      const motion = words[at + BODY_MOTION] >> 2;
      pose.position.load(floats, at + BODY_CENTER).addScaled(velocity.load(floats, motion + MOTION_LINEAR), -dt);
      turn.setTurn(velocity.load(floats, motion + MOTION_ANGULAR).scale(-dt));
      pose.rotation.setProduct(turn, pose.rotation.load(floats, at + BODY_ROTATION)).store(floats, at + BODY_ROTATION);
      pose.position.store(floats, at + BODY_CENTER);
      words.fill(0, motion, motion + 8);
    }
    for (let from = 0; from < this.#end; from += STRIDE) {
      const { at, def } = slots[slotOf(saved[from])];
      const motion = words[at + BODY_MOTION] >> 2;
      if (!repeat && def.type !== 'dynamic') continue;
      // Held still, it would otherwise fall asleep in the air.
      if (!repeat || !ids.has(saved[from])) bodies.setAwake(def.id, true);
      ids.add(saved[from]);
      words.set(saved.subarray(from + 1, from + 9), at);
      words.set(saved.subarray(from + 9, from + 17), motion);
      if (repeat) words.set(saved.subarray(from + 17, from + STRIDE), motion + MOTION_FORCE);
    }
    for (const joltId of ids) {
      const { id } = slots[slotOf(joltId)].def;
      // This brings the body's bounds back too.
      bodies.getPose(id, pose);
      bodies.setPose(id, pose);
      // Jolt has cached the dropped pairs as apart, and would drop them again with no error. Refiltering forgets that.
      this.#filter.markDirty(id);
    }
  }
}
