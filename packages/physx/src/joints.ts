import type { Vec3 } from '@anyphys/core';
import { type JointDef, type JointTable, type StateRegistry, Vector, WORLD } from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import { Axes } from './axes.js';
import type { Binding, Pointer } from './binding.js';
import type { Filter } from './filter.js';
import type { SolverTuning } from './tuning.js';
import { Whirls } from './whirl.js';

const COLLIDE_CONNECTED = 1 << 3;
/** Without it, PhysX takes a motor's limit for an impulse. */
const LIMITS_ARE_FORCES = 1 << 5;

const HAS_MAX_DISTANCE = 1 << 1;
const HAS_MIN_DISTANCE = 1 << 2;
const IS_SPRING = 1 << 3;

// A hard distance closes its error within one substep and keeps the speed of that, which blows up a chain. So it is a
// spring with this much damping, in kg/s, that closes an error at this rate per second.
const RIGID = 1e11;
const CLOSING_RATE = 60;

const sum = new Vector();

/** Distance joints and springs are PhysX's distance joint. Every other kind is its D6 joint. */
export class Joints implements JointTable {
  readonly holdsLines = true;
  readonly whirls: Whirls;
  readonly #binding: Binding;
  readonly #axes: Axes;
  readonly #physics: Pointer;
  readonly #actors: Actors;
  readonly #filter: Filter;
  readonly #tuning: SolverTuning;
  /** By id. `servos` has a second joint that carries a six-DOF joint's angular motors, or 0. */
  readonly #state = { byId: [] as Pointer[], servos: [] as Pointer[] };

  constructor(
    state: StateRegistry,
    binding: Binding,
    physics: Pointer,
    actors: Actors,
    filter: Filter,
    tuning: SolverTuning,
  ) {
    state.register(this.#state);
    this.#binding = binding;
    this.#physics = physics;
    this.#actors = actors;
    this.#filter = filter;
    this.#tuning = tuning;
    this.#axes = new Axes(binding);
    this.whirls = new Whirls(state, binding, actors);
  }

  add(def: JointDef): void {
    this.#binding.reserve(0);
    this.#state.byId[def.id] = this.#create(def);
    this.#state.servos[def.id] = 0;
    this.#filter.countJoint(def, 1);
    if (def.type !== 'distance' && def.type !== 'spring') this.whirls.add(def, this.#state.byId[def.id]);
    this.update(def);
  }

  #create(def: JointDef): Pointer {
    const binding = this.#binding;
    const { px } = binding;
    const isDistance = def.type === 'distance' || def.type === 'spring';
    const create = isDistance ? px.PxTopLevelFunctions_DistanceJointCreate_5 : px.PxTopLevelFunctions_D6JointCreate_5;
    const actorA = def.bodyA === WORLD ? 0 : this.#actors.pointers[def.bodyA];
    const joint = create(
      this.#physics,
      actorA,
      binding.pose(def.frameA),
      this.#actors.pointers[def.bodyB],
      binding.pose(def.frameB, 1),
    );
    px.PxJoint_setConstraintFlag_2(joint, LIMITS_ARE_FORCES, true);
    // PhysX remembers one joint for a pair of bodies, however many they have, so the filter shader asks the core.
    px.PxJoint_setConstraintFlag_2(joint, COLLIDE_CONNECTED, true);
    if (isDistance) px.PxDistanceJoint_setTolerance_1(joint, 0);
    else this.#axes.prepare(joint);
    return joint;
  }

  update(def: JointDef): void {
    const joint = this.#state.byId[def.id];
    this.#tuning.setJoint(def);
    if (def.type === 'hinge') this.#axes.setHinge(joint, def.axis, def.frameB);
    else if (def.type === 'slider') this.#axes.setSlider(joint, def.axis);
    else if (def.type === 'ball') this.#axes.setBall(joint, def.swing, def.twist, def.frameB);
    else if (def.type === 'sixDof') {
      const { servos } = this.#state;
      if (def.axes.some(({ motor }, index) => index > 2 && motor)) servos[def.id] ||= this.#create(def);
      this.#axes.setAll(joint, servos[def.id], def);
    } else if (def.type === 'distance') this.#setRange(joint, def.min, def.max, CLOSING_RATE * RIGID, RIGID);
    else if (def.type === 'spring') this.#setRange(joint, def.restLength, def.restLength, def.stiffness, def.damping);
  }

  remove(def: JointDef): void {
    const { px } = this.#binding;
    this.#tuning.removeJoint(def);
    this.whirls.remove(def.id);
    this.#filter.countJoint(def, -1);
    px.PxBase_release_0(this.#state.byId[def.id]);
    if (this.#state.servos[def.id]) px.PxBase_release_0(this.#state.servos[def.id]);
  }

  getReaction({ id }: JointDef, force: Vec3, torque: Vec3): void {
    const binding = this.#binding;
    const { px } = binding;
    const linear = binding.vector(force);
    const angular = binding.vector(torque, 1);
    const { byId, servos } = this.#state;
    sum.set(0, 0, 0);
    for (let part = servos[id] ? 2 : 1; part--; ) {
      px.PxConstraint_getForce_2(px.PxJoint_getConstraint_0(part ? servos[id] : byId[id]), linear, angular);
      binding.readVector(angular, torque);
      sum.add(torque);
    }
    binding.readVector(linear, force);
    // PhysX reports what the joint did to A.
    reverse(force, force);
    reverse(sum, torque);
  }

  pointerOf(id: number): Pointer {
    return this.#state.byId[id];
  }

  #setRange(joint: Pointer, min: number, max: number, stiffness: number, damping: number): void {
    const binding = this.#binding;
    const { px } = binding;
    const limits = (min > 0 || min === max ? HAS_MIN_DISTANCE : 0) | (max < Infinity ? HAS_MAX_DISTANCE : 0);
    px.PxDistanceJoint_setStiffness_1(joint, stiffness);
    px.PxDistanceJoint_setDamping_1(joint, damping);
    px.PxDistanceJoint_setMinDistance_1(joint, min);
    px.PxDistanceJoint_setMaxDistance_1(joint, max);
    px.PxDistanceJoint_setDistanceJointFlags_1(joint, binding.words(limits | IS_SPRING));
  }
}

function reverse(vector: Vec3, out: Vec3): void {
  out.x = -vector.x;
  out.y = -vector.y;
  out.z = -vector.z;
}
