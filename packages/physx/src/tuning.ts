import {
  type AxisDef,
  axesOf,
  type BodyDef,
  type DriverSettings,
  JointCounts,
  type JointDef,
  type StateRegistry,
  Vector,
  WORLD,
} from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import type { Calls } from './binding.js';

/** With fewer, a stack of twenty boxes falls. */
export const POSITION_ITERATIONS = 8;
const VELOCITY_ITERATIONS = 1;
/** PhysX keeps each count in a byte. */
const MAX_ITERATIONS = 255;
const MAX_BOOST = 16;

// A body sleeps once its net travel over 0.2 s is small. The thresholds are energies per unit of mass.
/** PhysX's default, which at 60 Hz is 1.7 mm. */
const SLEEP_THRESHOLD = 5e-3;
/** A soft spring turns back so slowly that the default would freeze it at the end of a swing. */
const SLEEP_THRESHOLD_ON_A_SPRING = 1e-5;

const NO_JOINTS: readonly JointDef[] = [];
const sixAxes: AxisDef[] = [];
const lever = new Vector();

/**
 * Sets each dynamic body's solver iterations and sleep threshold, which depend on its joints.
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
    /** The joints that act as springs: counted on each body, and by joint id. */
    springs: new JointCounts(),
    isSpring: [] as boolean[],
  };

  constructor(state: StateRegistry, px: Calls, actors: Actors, settings: DriverSettings) {
    state.register(this.#state);
    this.#px = px;
    this.#actors = actors;
    this.#settings = settings;
  }

  addBody({ id, canSleep }: BodyDef): void {
    this.#setIterations(id, 1);
    if (!canSleep) this.#setSleepThreshold(id);
  }

  /** PhysX solves small islands together, each with the most iterations that any of them asks. */
  mostIterations(): number {
    let boost = 1;
    for (const [id, joints] of this.#state.levers) {
      for (const joint of joints) boost = Math.max(boost, leverage(this.#actors.defs[id], joint));
    }
    return Math.min(boost * Math.max(this.#settings.positionIterations ?? POSITION_ITERATIONS, 1), MAX_ITERATIONS);
  }

  /** Call for a joint that is new or has changed. */
  setJoint(joint: JointDef): void {
    const axes = axesOf(joint, sixAxes);
    this.#apply(joint, axes.some(hasMotor), joint.type === 'spring' || axes.some(hasPositionMotor));
  }

  removeJoint(joint: JointDef): void {
    this.#apply(joint, false, false);
  }

  #apply(joint: JointDef, isMotor: boolean, isSpring: boolean): void {
    const state = this.#state;
    const springChanged = isSpring !== (state.isSpring[joint.id] ?? false);
    state.isSpring[joint.id] = isSpring;
    if (springChanged) state.springs.add(joint, isSpring ? 1 : -1);
    for (let side = 0; side < 2; side++) {
      const id = side ? joint.bodyB : joint.bodyA;
      if (id === WORLD || this.#actors.defs[id].type !== 'dynamic') continue;
      this.#boost(this.#actors.defs[id], joint, isMotor);
      if (springChanged) this.#setSleepThreshold(id);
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
    this.#setIterations(body.id, Math.max(1, ...after.map((other) => leverage(body, other))));
  }

  /** `boost` multiplies the scene's count of position iterations. An island runs as many as any of its bodies asks. */
  #setIterations(id: number, boost: number): void {
    const { positionIterations = POSITION_ITERATIONS, velocityIterations = VELOCITY_ITERATIONS } = this.#settings;
    this.#px.PxRigidDynamic_setSolverIterationCounts_2(
      this.#actors.pointers[id],
      Math.min(boost * Math.max(positionIterations, 1), MAX_ITERATIONS),
      Math.min(velocityIterations, MAX_ITERATIONS),
    );
  }

  #setSleepThreshold(id: number): void {
    const { pointers, defs } = this.#actors;
    const threshold = this.#state.springs.has(id) ? SLEEP_THRESHOLD_ON_A_SPRING : SLEEP_THRESHOLD;
    this.#px.PxRigidDynamic_setSleepThreshold_1(pointers[id], defs[id].canSleep ? threshold : 0);
  }
}

const hasMotor = ({ motor }: AxisDef): boolean => motor !== null;
const hasPositionMotor = ({ motor }: AxisDef): boolean => motor?.mode === 'position';

/** A body's moment about a joint over that about its centre, rounded: 1 for a wheel, 4 for a rod held at one end. */
function leverage({ id, mass, centerOfMass, inertia }: BodyDef, joint: JointDef): number {
  const frame = id === joint.bodyA ? joint.frameA : joint.frameB;
  lever.copy(frame.position).sub(centerOfMass).unrotate(frame.rotation);
  // An offset along the only axis is no lever.
  if (joint.type !== 'sixDof') lever.x = 0;
  const moment = Math.max(inertia.x, inertia.y, inertia.z) || Infinity;
  return Math.min(Math.round(1 + (mass * lever.dot(lever)) / moment), MAX_BOOST);
}
