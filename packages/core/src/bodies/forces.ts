import type { Vec3 } from '../base/math/types.js';
import { Vector } from '../base/math/vector.js';
import { withRoom } from '../base/state/rewind.js';
import { SlotSet } from '../base/state/slot-set.js';
import type { World } from '../scene/world.js';
import { divideByInertia } from './mass.js';
import type { BodyRecord } from './record.js';

// A force passes through these accounts on its way to the engine. Each holds a force and a torque.
/** Applied between frames, for a time that is not known yet. */
export const FRAME = 0;
/** Force × time from updates, waiting for a step to run. */
const BANK = 6;
/** For the next physics phase to start. */
export const NEXT = 12;
/** For each solve of this physics phase. */
const STEP = 18;
/** For the coming solve only. */
export const SOLVE = 24;
const STRIDE = 30;

/** How many times the top speed one solve's force may add. Joints can spread a force over far more mass. */
const HEADROOM = 1000;

const force = new Vector();
const torque = new Vector();
const scratch = new Vector();

/** Makes a force last for the time that the game meant, whatever its frame rate. */
export class Forces {
  readonly state = { values: new Float64Array(0), pushed: new SlotSet() };
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  add({ slot }: BodyRecord, account: number, newForce: Readonly<Vec3>, newTorque: Readonly<Vec3>): void {
    const { state } = this;
    const at = slot * STRIDE + account;
    state.values = withRoom(state.values, (slot + 1) * STRIDE);
    state.pushed.add(slot);
    scratch.load(state.values, at).add(newForce).store(state.values, at);
    scratch
      .load(state.values, at + 3)
      .add(newTorque)
      .store(state.values, at + 3);
  }

  forget(slot: number): void {
    const { values, pushed } = this.state;
    if (!pushed.has(slot)) return;
    values.fill(0, slot * STRIDE, (slot + 1) * STRIDE);
    pushed.delete(slot);
  }

  /** The frame's forces acted for this long. */
  bank(seconds: number): void {
    this.#transfer(FRAME, BANK, seconds, 0);
  }

  /** The frame's forces act for exactly the coming step. */
  spendFrame(): void {
    this.#transfer(FRAME, NEXT, 1, 0);
  }

  /** Draws this step's even share of the bank. */
  beginStep(dt: number, stepsLeft: number): void {
    this.#transfer(BANK, STEP, 1 / (stepsLeft * dt), 1 - 1 / stepsLeft);
    this.#transfer(NEXT, STEP, 1, 0);
  }

  sendToEngine(dt: number, isLastSolve: boolean): void {
    this.#transfer(STEP, SOLVE, 1, isLastSolve ? 0 : 1);
    const { bodies, motion, link } = this.#world;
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
      this.#cap(bodies.at(slot), dt);
      link.applyForce(slot, force, torque);
    }
  }

  /** A vast force on a light body would overflow the engine's floats before its speed limit applied. */
  #cap(body: BodyRecord, dt: number): void {
    const { backend, unitsPerMeter } = this.#world;
    const { maxLinearSpeed, maxAngularSpeed } = backend.capabilities;
    const most = (body.mass.mass * unitsPerMeter * maxLinearSpeed * HEADROOM) / dt;
    if (force.x * force.x + force.y * force.y + force.z * force.z > most * most) force.scale(most / force.length());
    if (torque.isZero()) return;
    const spinExcess = (divideByInertia(body, scratch.copy(torque)).length() * dt) / (maxAngularSpeed * HEADROOM);
    if (spinExcess > 1) torque.scale(1 / spinExcess);
  }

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
