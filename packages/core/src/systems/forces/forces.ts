import type { Hash } from '../../base/hash.js';
import type { Vec3 } from '../../base/math/types.js';
import { Vector } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Model } from '../../model/model.js';
import { TYPE } from '../../model/observers.js';
import type { BodyRecord } from '../../model/records.js';
import { divideByInertia } from '../../model/spin.js';
import type { System } from '../../model/system.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';

// Each pushed body has five accumulators, each of a force and a torque. These are their offsets.
/** Applied between frames, for a time that is not known yet. */
export const FRAME = 0;
/** Force × time from updates, waiting for a step to run. */
export const IMPULSE = 6;
/** For the next step to start. */
export const NEXT_STEP = 12;
/** For each solve of this step. */
export const STEP = 18;
/** For the coming solve only. */
const SOLVE = 24;
export const STRIDE = 30;

/** How many times the top speed one solve's force may add. Joints can spread a force over far more mass. */
const HEADROOM = 1000;

const force = new Vector();
const torque = new Vector();
const scratch = new Vector();

/**
 * Makes a force last for the time that the game meant, whatever its frame rate.
 *
 * An engine holds a force for one solve, but a frame may run several solves or none. So a force waits here, and how
 * long it acts depends on when it was applied. Between frames, it acts for the time that the next `update` is given,
 * or for the whole of the next `step`. In a phase listener it acts for one step, and in `beforeSolve` for one solve.
 * Before each solve, everything that is due is summed and sent to the engine in one call for each body.
 */
export class Forces implements System {
  readonly state = { values: new Float64Array(0), pushed: new SlotSet() };
  readonly #model: Model;
  readonly #engine: CurrentEngine;

  constructor(model: Model, engine: CurrentEngine) {
    this.#model = model;
    this.#engine = engine;
  }

  /** `accumulator` defaults to the one for this point in the frame. */
  add({ slot }: BodyRecord, newForce: Readonly<Vec3>, newTorque: Readonly<Vec3>, accumulator?: number): void {
    const { state } = this;
    const { stage } = this.#model;
    const at = slot * STRIDE + (accumulator ?? (stage === 'idle' ? FRAME : stage === 'step' ? NEXT_STEP : SOLVE));
    state.values = withRoom(state.values, (slot + 1) * STRIDE);
    state.pushed.add(slot);
    scratch.load(state.values, at).add(newForce).store(state.values, at);
    scratch
      .load(state.values, at + 3)
      .add(newTorque)
      .store(state.values, at + 3);
  }

  /** The force for the coming solve, until `beforeSolve` sends it. The body must be among those `pushed`. */
  getDue(slot: number, out: Vector): Vector {
    const { values } = this.state;
    return out.load(values, slot * STRIDE + SOLVE).add(scratch.load(values, slot * STRIDE + STEP));
  }

  hash(hash: Hash, slot: number): void {
    const { values, pushed } = this.state;
    if (!pushed.has(slot)) return;
    for (let k = 0, at = slot * STRIDE; k < STRIDE; k++, at++)
      if (values[at] !== 0) hash.addWord(k).addAll(values, at, at + 1);
  }

  clear({ slot }: BodyRecord): void {
    const { values, pushed } = this.state;
    if (!pushed.has(slot)) return;
    values.fill(0, slot * STRIDE, (slot + 1) * STRIDE);
    pushed.delete(slot);
  }

  didChange(body: BodyRecord, change: number): void {
    if (change & TYPE) this.clear(body);
  }

  removed(body: BodyRecord): void {
    this.clear(body);
  }

  /** Drops the forces of a frame in which the scene is paused. */
  skipFrame(): void {
    this.#transfer(FRAME, IMPULSE, 0, 0);
  }

  beginFrame(_steps: number, elapsed: number | undefined): void {
    if (elapsed === undefined) this.#transfer(FRAME, NEXT_STEP, 1, 0);
    else this.#transfer(FRAME, IMPULSE, elapsed, 0);
  }

  /** Spreads forces applied since the last update evenly over its steps. */
  beginStep(dt: number, stepsLeft: number): void {
    this.#transfer(IMPULSE, STEP, 1 / (stepsLeft * dt), 1 - 1 / stepsLeft);
    this.#transfer(NEXT_STEP, STEP, 1, 0);
  }

  skipSolve(dt: number): void {
    this.beforeSolve(dt);
  }

  beforeSolve(dt: number): void {
    const { bodies, motion, solvesLeft } = this.#model;
    const { link } = this.#engine;
    this.#transfer(STEP, SOLVE, 1, solvesLeft === 0 ? 0 : 1);
    const { values, pushed } = this.state;
    for (let i = pushed.size - 1; i >= 0; i--) {
      const slot = pushed.slots[i];
      const at = slot * STRIDE;
      force.load(values, at + SOLVE);
      torque.load(values, at + SOLVE + 3);
      let pending = false;
      for (let k = 0; k < SOLVE; k++) pending ||= values[at + k] !== 0;
      for (let k = SOLVE; k < STRIDE; k++) values[at + k] = 0;
      if (!pending) pushed.delete(slot);
      if (!motion.state.awake.has(slot) || (force.isZero() && torque.isZero())) continue;
      this.#clamp(bodies.at(slot), dt);
      link.applyForce(slot, force, torque);
    }
  }

  /** A vast force on a light body would overflow the engine's floats before its speed limit applied. */
  #clamp(body: BodyRecord, dt: number): void {
    const { backend, unitsPerMeter } = this.#model;
    const { maxLinearSpeed, maxAngularSpeed } = backend.capabilities;
    const most = (body.mass.mass * unitsPerMeter * maxLinearSpeed * HEADROOM) / dt;
    if (force.x * force.x + force.y * force.y + force.z * force.z > most * most) force.scale(most / force.length());
    const { x, y, z } = body.mass.inertia;
    const share = dt / (maxAngularSpeed * HEADROOM);
    if (torque.length() * share <= Math.min(x, y, z)) return;
    const spinExcess = divideByInertia(body, scratch.copy(torque)).length() * share;
    if (spinExcess > 1) torque.scale(1 / spinExcess);
  }

  /** Adds `factor` times one accumulator to another, and multiplies the first by `keep`. */
  #transfer(from: number, to: number, factor: number, keep: number): void {
    const { values, pushed } = this.state;
    for (let i = 0; i < pushed.size; i++) {
      const at = pushed.slots[i] * STRIDE;
      for (let k = at; k < at + 6; k++) {
        values[k + to] += values[k + from] * factor;
        values[k + from] *= keep;
      }
    }
  }
}
