import {
  type AxisDef,
  axesOf,
  type BodyDef,
  type DriverSettings,
  type JointDef,
  type StateRegistry,
  Vector,
  WORLD,
} from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import type { Calls } from './binding.js';

/** PhysX's own defaults. */
export const POSITION_ITERATIONS = 4;
const VELOCITY_ITERATIONS = 1;
/** PhysX keeps each count in a byte. */
const MAX_ITERATIONS = 255;
/** For each unit of a motor's leverage. */
const LEVER_ITERATIONS = 8;
const MAX_BOOST = 16;
/** m/s. Unlimited, a deep overlap flings bodies hundreds of metres. At 2, a pyramid of 100 rows crumbles. */
const SEPARATION_SPEED = 3;
/** Over the effort, a lower limit. Each iteration pushes at that speed, so many of them would throw a load back up. */
const LOADED_SEPARATION = 15;

const NO_JOINTS: readonly JointDef[] = [];
const sixAxes: AxisDef[] = [];
const lever = new Vector();

/**
 * Sets each dynamic body's solver iterations, by the effort that the core asks for and by its motors.
 *
 * PhysX solves a motor as if its bodies turned about their centres, and has no warm start to make up for it. So a
 * motor at the end of a lever gives way under load, by less the more iterations it gets. Its bodies get more, in
 * proportion to the leverage.
 */
export class SolverTuning {
  readonly #px: Calls;
  readonly #actors: Actors;
  readonly #settings: DriverSettings;
  readonly #state = {
    /** By body id, the joints with a motor that has leverage on it. */
    levers: new Map<number, readonly JointDef[]>(),
    /** By body id, what the core asked for. */
    efforts: [] as number[],
    mostEffort: 1,
  };

  constructor(state: StateRegistry, px: Calls, actors: Actors, settings: DriverSettings) {
    state.register(this.#state);
    this.#px = px;
    this.#actors = actors;
    this.#settings = settings;
  }

  addBody({ id, canSleep }: BodyDef): void {
    this.setBody(id, 1);
    if (!canSleep) this.#px.PxRigidDynamic_setSleepThreshold_1(this.#actors.pointers[id], 0);
  }

  setBody(id: number, effort: number): void {
    const actor = this.#actors.pointers[id];
    const { velocityIterations = VELOCITY_ITERATIONS } = this.#settings;
    this.#state.efforts[id] = effort;
    this.#px.PxRigidBody_setMaxDepenetrationVelocity_1(actor, Math.min(SEPARATION_SPEED, LOADED_SEPARATION / effort));
    this.#px.PxRigidDynamic_setSolverIterationCounts_2(actor, this.#iterations(effort, id), velocityIterations);
  }

  setScene(effort: number): void {
    this.#state.mostEffort = effort;
  }

  /** PhysX solves small islands together, each with the most iterations that any of them asks. */
  mostIterations(): number {
    const { levers, mostEffort } = this.#state;
    let most = this.#iterations(mostEffort, WORLD);
    for (const id of levers.keys()) most = Math.max(most, this.#iterations(1, id));
    return most;
  }

  #iterations(effort: number, id: number): number {
    const { positionIterations } = this.#settings;
    // With no warm start, PhysX needs more under a load than the other engines do.
    let count = positionIterations ?? (2 * effort - 1) * POSITION_ITERATIONS;
    for (const joint of this.#state.levers.get(id) ?? NO_JOINTS) {
      count = Math.max(count, leverage(this.#actors.defs[id], joint) * (positionIterations ?? LEVER_ITERATIONS));
    }
    return Math.min(count, MAX_ITERATIONS);
  }

  /** Call for a joint that is new or has changed. */
  setJoint(joint: JointDef): void {
    this.#apply(joint, axesOf(joint, sixAxes).some(hasMotor));
  }

  removeJoint(joint: JointDef): void {
    this.#apply(joint, false);
  }

  #apply(joint: JointDef, isMotor: boolean): void {
    for (let side = 0; side < 2; side++) {
      const id = side ? joint.bodyB : joint.bodyA;
      if (id !== WORLD && this.#actors.defs[id].type === 'dynamic') this.#boost(this.#actors.defs[id], joint, isMotor);
    }
  }

  #boost(body: BodyDef, joint: JointDef, isMotor: boolean): void {
    const { levers } = this.#state;
    const before = levers.get(body.id) ?? NO_JOINTS;
    const isLever = isMotor && leverage(body, joint) > 1;
    if (isLever === before.some((other) => other.id === joint.id)) return;
    const after = isLever ? [...before, joint] : before.filter((other) => other.id !== joint.id);
    if (after.length > 0) levers.set(body.id, after);
    else levers.delete(body.id);
    this.setBody(body.id, this.#state.efforts[body.id]);
  }
}

const hasMotor = ({ motor }: AxisDef): boolean => motor !== null;

/** A body's moment about a joint over that about its centre, rounded: 1 for a wheel, 4 for a rod held at one end. */
function leverage({ id, mass, centerOfMass, inertia }: BodyDef, joint: JointDef): number {
  const frame = id === joint.bodyA ? joint.frameA : joint.frameB;
  lever.copy(frame.position).sub(centerOfMass).unrotate(frame.rotation);
  // An offset along the only axis is no lever.
  if (joint.type !== 'sixDof') lever.x = 0;
  const moment = Math.max(inertia.x, inertia.y, inertia.z) || Infinity;
  return Math.min(Math.round(1 + (mass * lever.dot(lever)) / moment), MAX_BOOST);
}
