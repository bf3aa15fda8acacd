import {
  type AxisDef,
  axesOf,
  type BodyDef,
  type DriverSettings,
  type JointDef,
  type StateRegistry,
  type StepOutput,
  Vector,
  WORLD,
} from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import type { Calls } from './binding.js';

/** PhysX's own defaults. */
const POSITION_ITERATIONS = 4;
const VELOCITY_ITERATIONS = 1;
/** PhysX keeps each count in a byte. */
const MAX_ITERATIONS = 255;
/** With fewer, tumbling joints gain energy. A motor gets this many for each unit of its leverage. */
const JOINT_ITERATIONS = 8;
const MAX_BOOST = 16;
/** m/s. Unlimited, a deep overlap flings bodies hundreds of metres. At 2, a pyramid of 100 rows crumbles. */
const SEPARATION_SPEED = 3;

const NO_JOINTS: readonly JointDef[] = [];
const sixAxes: AxisDef[] = [];
const lever = new Vector();

/**
 * Sets each dynamic body's solver iterations, by the effort that the core asks for and by its joints.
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
    /** By body id: whether it has had a joint, what the core asked for, and the iterations that it got. */
    jointed: [] as boolean[],
    efforts: [] as number[],
    counts: [] as number[],
    /** The most that any awake body has. */
    most: 1,
  };

  constructor(state: StateRegistry, px: Calls, actors: Actors, settings: DriverSettings) {
    state.register(this.#state);
    this.#px = px;
    this.#actors = actors;
    this.#settings = settings;
  }

  addBody({ id, canSleep }: BodyDef): void {
    this.#state.jointed[id] = false;
    this.setBody(id, 1);
    if (!canSleep) this.#px.PxRigidDynamic_setSleepThreshold_1(this.#actors.pointers[id], 0);
  }

  setBody(id: number, effort: number): void {
    const state = this.#state;
    const actor = this.#actors.pointers[id];
    const { positionIterations, velocityIterations = VELOCITY_ITERATIONS } = this.#settings;
    let boost = Number(state.jointed[id]);
    for (const joint of state.levers.get(id) ?? NO_JOINTS)
      boost = Math.max(boost, leverage(this.#actors.defs[id], joint));
    // With no warm start, PhysX needs more under a load than the other engines do.
    const forEffort = positionIterations ?? (2 * effort - 1) * POSITION_ITERATIONS;
    const count = Math.min(Math.max(forEffort, boost * (positionIterations ?? JOINT_ITERATIONS)), MAX_ITERATIONS);
    state.efforts[id] = effort;
    state.counts[id] = count;
    state.most = Math.max(state.most, count);
    // Each iteration pushes at this speed, so many of them would throw a load back up. Much slower, and it sinks in.
    this.#px.PxRigidBody_setMaxDepenetrationVelocity_1(actor, SEPARATION_SPEED / Math.sqrt(2 * effort - 1));
    this.#px.PxRigidDynamic_setSolverIterationCounts_2(actor, count, velocityIterations);
  }

  /** PhysX solves small islands together, each with the most iterations that any of them asks. */
  mostIterations(): number {
    return this.#state.most;
  }

  wake(id: number): void {
    this.#state.most = Math.max(this.#state.most, this.#state.counts[id]);
  }

  afterStep({ count, ids }: StepOutput): void {
    this.#state.most = 1;
    for (let i = 0; i < count; i++) this.wake(ids[i]);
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
    const { levers, jointed } = this.#state;
    const before = levers.get(body.id) ?? NO_JOINTS;
    const isLever = isMotor && leverage(body, joint) > 1;
    if (jointed[body.id] && isLever === before.some((other) => other.id === joint.id)) return;
    jointed[body.id] = true;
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
