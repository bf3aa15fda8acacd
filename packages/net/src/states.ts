import type { NumberArray, PhysicsBody, PhysicsScene } from '@anyphys/core';
import { Transform, Vector } from '@anyphys/core/driver';
import {
  ASLEEP,
  Body,
  type BodyRecord,
  bodyOf,
  checkArray,
  checkNumber,
  checkReach,
  expected,
  hasFeature,
  invalid,
  isArrayLike,
  LARGEST,
  LINEAR,
  type Model,
  requireRotation,
  requireSpin,
  Scene,
  STRIDE,
} from '@anyphys/core/internal';

/** Numbers in a body's state: position (3), rotation (4), linear and angular velocity (3 each), and 1 if it sleeps. */
export const STATE_SIZE = 14;
const ROTATION = 3;
const VELOCITY = 7;
const SPIN = 10;
const SLEEPS = 13;

const state = new Float64Array(STATE_SIZE);
const pose = new Transform();
const current = new Transform();
const linear = new Vector();
const angular = new Vector();

/** Copies the state of each body to `out`, `STATE_SIZE` numbers apiece. It allocates nothing. */
export function readStates(scene: PhysicsScene, bodies: readonly PhysicsBody[], out: NumberArray): void {
  const { model } = Scene.simulationOf(scene);
  const { motion } = model;
  checkRoom(out, 'out', bodies);
  for (let i = 0, to = 0; i < bodies.length; i++, to += STATE_SIZE) {
    const { slot } = recordAt(model, bodies, i);
    motion.pullVelocity(slot);
    const { values } = motion.state;
    for (let k = 0; k < VELOCITY; k++) out[to + k] = values[slot * STRIDE + k];
    for (let k = 0; k < SLEEPS - VELOCITY; k++) out[to + VELOCITY + k] = values[slot * STRIDE + LINEAR + k];
    out[to + SLEEPS] = motion.has(slot, ASLEEP) ? 1 : 0;
  }
}

/**
 * Gives each body a state from `readStates`. A body that already has it is left alone, so it keeps its contacts. If
 * any state is refused, no body changes.
 */
export function writeStates(scene: PhysicsScene, bodies: readonly PhysicsBody[], states: ArrayLike<number>): void {
  const { model, bodyEdits, velocities, sleep, stepper } = Scene.simulationOf(scene);
  const { motion } = model;
  checkRoom(states, 'states', bodies);
  for (let i = 0; i < bodies.length; i++) {
    recordAt(model, bodies, i);
    checkState(model, states, i * STATE_SIZE);
  }
  for (let i = 0, at = 0; i < bodies.length; i++, at += STATE_SIZE) {
    const body = recordAt(model, bodies, i);
    const from = body.slot * STRIDE;
    loadState(model, states, at);
    const isPlaced = matches(motion.state.values, from, states, at, VELOCITY);
    if (!isPlaced && !motion.getPose(body.slot, current).equals(pose)) bodyEdits.teleport(body, pose);
    motion.pullVelocity(body.slot);
    if (!matches(motion.state.values, from + LINEAR, states, at + VELOCITY, SLEEPS - VELOCITY))
      velocities.set(body, linear, angular);
  }
  // Last, since a body that moves wakes its neighbours.
  const canSleep = hasFeature(model.backend, 'sleeping');
  for (let i = 0; canSleep && i < bodies.length; i++) {
    const body = recordAt(model, bodies, i);
    if (states[i * STATE_SIZE + SLEEPS] !== 0 && body.props.canSleep) bodyEdits.putToSleep(body);
    else if (motion.has(body.slot, ASLEEP)) sleep.wake(body);
  }
  stepper.flush();
}

function checkRoom(array: unknown, field: string, bodies: readonly PhysicsBody[]): void {
  const length = checkArray(bodies, 'bodies').length * STATE_SIZE;
  if (!isArrayLike(array) || array.length < length)
    expected(field, `at least ${length} numbers long (${STATE_SIZE} for each body)`, array);
}

function recordAt(model: Model, bodies: readonly PhysicsBody[], i: number): BodyRecord {
  const slot = Body.slotAmong(bodies[i], model.bodies.objects.handles);
  return slot < 0 ? bodyOf(model, bodies[i], `bodies[${i}]`) : model.bodies.at(slot);
}

function checkState(model: Model, states: ArrayLike<number>, at: number): void {
  for (let k = at; k < at + STATE_SIZE; k++)
    if (typeof states[k] !== 'number' || !(Math.abs(states[k]) <= LARGEST)) checkNumber(states[k], `states[${k}]`);
  loadState(model, states, at);
  try {
    checkLoaded(model, 'states');
  } catch {
    // The field's name is built only for a refusal.
    checkLoaded(model, `the state at states[${at}]`);
  }
}

function checkLoaded(model: Model, field: string): void {
  if (Number.isNaN(pose.rotation.w)) invalid(field, 'has a zero quaternion: no rotation is 0, 0, 0, 1');
  checkReach(model, pose.position, field);
  requireRotation(model.backend, pose.rotation, field);
  requireSpin(model.backend, angular, field);
}

/** It passes no number to a function, which would box it. A zero quaternion comes out as NaN. */
function loadState({ dimensions }: Model, states: ArrayLike<number>, at: number): void {
  const { position, rotation } = pose;
  for (let k = 0; k < STATE_SIZE; k++) state[k] = states[at + k];
  position.load(state, 0);
  rotation.load(state, ROTATION);
  linear.load(state, VELOCITY);
  angular.load(state, SPIN);
  if (dimensions === 2) position.z = rotation.x = rotation.y = linear.z = angular.x = angular.y = 0;
  const { x, y, z, w } = rotation;
  const squared = x * x + y * y + z * z + w * w;
  // Leaving a unit quaternion alone lets a state be read and written back without drifting.
  if (Math.abs(squared - 1) < 1e-14) return;
  const length = squared < 1e-24 ? Number.NaN : Math.sqrt(squared);
  rotation.x /= length;
  rotation.y /= length;
  rotation.z /= length;
  rotation.w /= length;
}

/** Also true if `given` differs only by having been through 32 bits. */
function matches(own: Float64Array, from: number, given: ArrayLike<number>, at: number, count: number): boolean {
  for (let k = 0; k < count; k++)
    if (own[from + k] !== given[at + k] && Math.fround(own[from + k]) !== given[at + k]) return false;
  return true;
}
