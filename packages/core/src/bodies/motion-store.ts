import type { Quaternion } from '../base/math/quaternion.js';
import { Transform } from '../base/math/transform.js';
import type { Vector } from '../base/math/vector.js';
import { withRoom } from '../base/state/rewind.js';
import { SlotSet } from '../base/state/slot-set.js';
import type { World } from '../scene/world.js';
import type { BodyRecord } from './record.js';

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
/** Listeners last heard that it sleeps. */
export const TOLD_ASLEEP = 8;
/** It has had its warning of each kind. */
export const WARNED_OF_SPEED = 16;
export const WARNED_UNSTABLE = 32;

const current = new Transform();
/** The clock's, boxed once here rather than in each body's call to `slerp`. */
let alpha = 1;

/** The poses and velocities of all bodies, in game units, packed by slot so a frame reads memory in order. */
export class MotionStore {
  readonly state = {
    values: new Float64Array(0),
    flags: new Uint8Array(0),
    /** The dynamic bodies that are awake. */
    awake: new SlotSet(),
    /** The bodies that the last step moved. */
    stepped: new SlotSet(),
  };
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  add(body: BodyRecord, pose: Transform, asleep: boolean): void {
    const { state } = this;
    const at = body.slot * STRIDE;
    state.values = withRoom(state.values, at + STRIDE);
    state.flags = withRoom(state.flags, body.slot + 1);
    pose.store(state.values, at);
    this.#stop(body.slot);
    state.flags[body.slot] = asleep ? ASLEEP | TOLD_ASLEEP : 0;
    this.classify(body);
  }

  remove(slot: number): void {
    this.state.flags[slot] = 0;
    this.state.awake.delete(slot);
    this.state.stepped.delete(slot);
  }

  /** Follows a change of the body's type, or of whether it is enabled. */
  classify({ slot, props }: BodyRecord): void {
    const simulated = props.type === 'dynamic' && props.enabled;
    this.setFlag(slot, SIMULATED, simulated);
    this.state.awake.toggle(slot, simulated && !this.has(slot, ASLEEP));
  }

  has(slot: number, flag: number): boolean {
    return (this.state.flags[slot] & flag) !== 0;
  }

  setFlag(slot: number, flag: number, on: boolean): void {
    const { flags } = this.state;
    flags[slot] = on ? flags[slot] | flag : flags[slot] & ~flag;
  }

  setAsleep(slot: number, asleep: boolean): void {
    this.setFlag(slot, ASLEEP, asleep);
    this.state.awake.toggle(slot, !asleep && this.has(slot, SIMULATED));
    if (asleep) this.#stop(slot);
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

  getPreviousPose(slot: number, out: Transform): Transform {
    return out.load(this.state.values, slot * STRIDE + PREVIOUS);
  }

  getRenderPose(slot: number, out: Transform): Transform {
    const { clock } = this.#world;
    if (!clock.interpolation || clock.alpha === 1 || !this.state.stepped.has(slot)) return this.getPose(slot, out);
    if (alpha !== clock.alpha) alpha = clock.alpha;
    this.getPose(slot, current);
    this.getPreviousPose(slot, out).position.addScaled(current.position.sub(out.position), alpha);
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
    this.#world.moved.noteJump(slot);
  }

  beginStep(): void {
    this.state.stepped.clear();
  }

  pullVelocity(slot: number): void {
    if (!this.has(slot, STALE)) return;
    this.state.flags[slot] &= ~STALE;
    this.#world.link.pullVelocity(slot, this.state.values, slot * STRIDE + LINEAR);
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

  #stop(slot: number): void {
    const { values, flags } = this.state;
    for (let k = LINEAR; k < STRIDE; k++) values[slot * STRIDE + k] = 0;
    flags[slot] &= ~STALE;
  }
}
