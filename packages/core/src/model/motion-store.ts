import type { Quaternion } from '../base/math/quaternion.js';
import { Transform } from '../base/math/transform.js';
import { type Vector, ZERO } from '../base/math/vector.js';
import { withRoom } from '../base/state/copy-state.js';
import { SlotSet } from '../base/state/slot-set.js';
import type { Stateful } from '../base/state/state-registry.js';
import type { BodyProps } from './props.js';

/** Offsets into a body's numbers: its pose, its pose before the last step if that moved it, and its two velocities. */
export const PREVIOUS = 7;
export const LINEAR = 14;
export const ANGULAR = 17;
export const STRIDE = 20;

/** Dynamic and enabled. */
export const SIMULATED = 1;
export const ASLEEP = 2;
/** The engine has a newer velocity. Few games read velocities, so they are fetched on demand. */
export const STALE = 4;
/** The last sleep or wake event for this body was a sleep. */
export const REPORTED_ASLEEP = 8;
/** Each kind of warning is sent once for a body. */
export const WARNED_OF_SPEED = 16;
export const WARNED_UNSTABLE = 32;

const current = new Transform();
/** A copy of the store's `alpha`. V8 would box the field again for each body's call to `slerp`. */
let alpha = 1;

/** The poses and velocities of all bodies, in game units, packed by slot so a frame reads memory in order. */
export class MotionStore implements Stateful {
  readonly state = {
    values: new Float64Array(0),
    flags: new Uint8Array(0),
    /** The dynamic bodies that are awake. */
    awake: new SlotSet(),
    /** The bodies that the last step moved. */
    stepped: new SlotSet(),
  };
  declare interpolation: boolean;
  /** How far through the last step to draw, from 0 to 1. */
  alpha = 1;
  /** Writes a body's linear and angular velocity, as the engine has them, to `out`. Set when the scene gets an engine. */
  fetchVelocity!: (slot: number, out: Float64Array, at: number) => void;

  constructor(interpolation: boolean) {
    this.interpolation = interpolation;
  }

  add(body: { slot: number; props: BodyProps }, pose: Transform, asleep: boolean): void {
    const { state } = this;
    const at = body.slot * STRIDE;
    state.values = withRoom(state.values, at + STRIDE);
    state.flags = withRoom(state.flags, body.slot + 1);
    pose.store(state.values, at);
    this.setVelocity(body.slot, ZERO, ZERO);
    state.flags[body.slot] = asleep ? ASLEEP | REPORTED_ASLEEP : 0;
    this.refresh(body);
  }

  remove(slot: number): void {
    this.state.flags[slot] = 0;
    this.state.awake.delete(slot);
    this.state.stepped.delete(slot);
  }

  /** Call after the body's type changes, or it is enabled or disabled. */
  refresh({ slot, props }: { slot: number; props: BodyProps }): void {
    const simulated = props.type === 'dynamic' && props.enabled;
    this.set(slot, SIMULATED, simulated);
    this.state.awake.toggle(slot, simulated && !this.has(slot, ASLEEP));
  }

  has(slot: number, flag: number): boolean {
    return (this.state.flags[slot] & flag) !== 0;
  }

  set(slot: number, flag: number, on: boolean): void {
    const { flags } = this.state;
    flags[slot] = on ? flags[slot] | flag : flags[slot] & ~flag;
  }

  setAsleep(slot: number, asleep: boolean): void {
    this.set(slot, ASLEEP, asleep);
    this.state.awake.toggle(slot, !asleep && this.has(slot, SIMULATED));
    if (asleep) this.setVelocity(slot, ZERO, ZERO);
  }

  /** Whether the body is awake, or moved in the last step. */
  isActive(slot: number): boolean {
    return this.state.awake.has(slot) || this.state.stepped.has(slot);
  }

  getPose(slot: number, out: Transform): Transform {
    return out.load(this.state.values, slot * STRIDE);
  }

  getRotation(slot: number, out: Quaternion): Quaternion {
    return out.load(this.state.values, slot * STRIDE + 3);
  }

  /** Where the body was before the last step that moved it. */
  getLastPose(slot: number, out: Transform): Transform {
    return out.load(this.state.values, slot * STRIDE + PREVIOUS);
  }

  getRenderPose(slot: number, out: Transform): Transform {
    if (!this.interpolation || this.alpha === 1 || !this.state.stepped.has(slot)) return this.getPose(slot, out);
    if (alpha !== this.alpha) alpha = this.alpha;
    this.getPose(slot, current);
    this.getLastPose(slot, out).position.addScaled(current.position.sub(out.position), alpha);
    out.rotation.slerp(current.rotation, alpha);
    return out;
  }

  /** Records a pose that a step led to. */
  advance(slot: number, pose: Transform): void {
    this.beginMove(slot);
    pose.store(this.state.values, slot * STRIDE);
  }

  /** Before a step first moves a body, makes where it is the start of its interpolation. */
  beginMove(slot: number): void {
    const { values, stepped } = this.state;
    if (!stepped.add(slot)) return;
    const at = slot * STRIDE;
    for (let k = at; k < at + PREVIOUS; k++) values[k + PREVIOUS] = values[k];
  }

  teleport(slot: number, pose: Transform, part: 'position' | 'rotation'): void {
    const at = slot * STRIDE + (part === 'position' ? 0 : 3);
    pose[part].store(this.state.values, at);
    pose[part].store(this.state.values, at + PREVIOUS);
  }

  beginStep(): void {
    this.state.stepped.clear();
  }

  pullVelocity(slot: number): void {
    if (!this.has(slot, STALE)) return;
    this.state.flags[slot] &= ~STALE;
    this.fetchVelocity(slot, this.state.values, slot * STRIDE + LINEAR);
  }

  pullVelocities(): void {
    const { awake } = this.state;
    for (let i = 0; i < awake.size; i++) this.pullVelocity(awake.slots[i]);
  }

  getVelocity(slot: number, linear: Vector, angular: Vector): void {
    this.pullVelocity(slot);
    this.getKnownVelocity(slot, linear, angular);
  }

  getKnownVelocity(slot: number, linear: Vector, angular: Vector): void {
    linear.load(this.state.values, slot * STRIDE + LINEAR);
    angular.load(this.state.values, slot * STRIDE + ANGULAR);
  }

  setVelocity(slot: number, linear: Readonly<Vector>, angular: Readonly<Vector>): void {
    linear.store(this.state.values, slot * STRIDE + LINEAR);
    angular.store(this.state.values, slot * STRIDE + ANGULAR);
    this.state.flags[slot] &= ~STALE;
  }
}
