import type { Vec3 } from '@anyphys/core';
import { type AxisDef, type JointDef, type JointTable, WORLD } from '@anyphys/core/driver';
import { Axes } from './axes.js';
import type { Pointer } from './binding.js';
import type { Context } from './context.js';
import { boostMotor } from './iterations.js';
import { countSpring } from './sleep.js';

const COLLIDE_CONNECTED = 1 << 3;
/** Without it, PhysX takes a motor's limit for an impulse. */
const LIMITS_ARE_FORCES = 1 << 5;

const HAS_MAX_DISTANCE = 1 << 1;
const HAS_MIN_DISTANCE = 1 << 2;
const IS_SPRING = 1 << 3;

/** Distance joints and springs are PhysX's distance joint. Every other kind is its D6 joint. */
export class Joints implements JointTable {
  readonly #context: Context;
  readonly #axes: Axes;

  constructor(context: Context) {
    this.#context = context;
    this.#axes = new Axes(context);
  }

  add(def: JointDef): void {
    const { binding, px, physics, tables } = this.#context;
    binding.reserve(0);
    const isDistance = def.type === 'distance' || def.type === 'spring';
    const create = isDistance ? px.PxTopLevelFunctions_DistanceJointCreate_5 : px.PxTopLevelFunctions_D6JointCreate_5;
    const actorA = def.bodyA === WORLD ? 0 : tables.actors[def.bodyA];
    const joint = create(
      physics,
      actorA,
      binding.pose(def.frameA),
      tables.actors[def.bodyB],
      binding.pose(def.frameB, 1),
    );
    tables.joints[def.id] = joint;
    px.PxJoint_setConstraintFlag_2(joint, LIMITS_ARE_FORCES, true);
    // PhysX remembers one joint for a pair of bodies, however many they have, so the filter shader asks the core.
    px.PxJoint_setConstraintFlag_2(joint, COLLIDE_CONNECTED, true);
    this.#countParting(def, 1);
    if (isDistance) px.PxDistanceJoint_setTolerance_1(joint, 0);
    else this.#axes.prepare(joint);
    this.update(def);
  }

  update(def: JointDef): void {
    const { px, tables } = this.#context;
    const joint = tables.joints[def.id];
    boostMotor(this.#context, def, hasAxis(def, isMotor));
    this.#setSpring(def, def.type === 'spring' || hasAxis(def, isServo));
    if (def.type === 'hinge') this.#axes.setHinge(joint, def.axis, def.frameB);
    else if (def.type === 'slider') this.#axes.setSlider(joint, def.axis);
    else if (def.type === 'ball') this.#axes.setBall(joint, def.swing, def.twist, def.frameB);
    else if (def.type === 'sixDof') this.#axes.setAll(joint, def.axes);
    else if (def.type === 'distance') this.#setRange(joint, def.min, def.max, 0);
    else if (def.type === 'spring') {
      px.PxDistanceJoint_setStiffness_1(joint, def.stiffness);
      px.PxDistanceJoint_setDamping_1(joint, def.damping);
      this.#setRange(joint, def.restLength, def.restLength, IS_SPRING);
    }
  }

  remove(def: JointDef): void {
    const { px, tables } = this.#context;
    boostMotor(this.#context, def, false);
    this.#setSpring(def, false);
    this.#countParting(def, -1);
    px.PxBase_release_0(tables.joints[def.id]);
  }

  getReaction({ id }: JointDef, force: Vec3, torque: Vec3): void {
    const { binding, px, tables } = this.#context;
    const linear = binding.vector(force);
    const angular = binding.vector(torque, 1);
    px.PxConstraint_getForce_2(px.PxJoint_getConstraint_0(tables.joints[id]), linear, angular);
    binding.readVector(linear, force);
    binding.readVector(angular, torque);
    // PhysX reports what the joint did to A.
    reverse(force);
    reverse(torque);
  }

  #countParting({ bodyA, bodyB, collideConnected }: JointDef, change: 1 | -1): void {
    if (collideConnected || bodyA === WORLD) return;
    const { partings } = this.#context.tables;
    partings.add(bodyA, change);
    partings.add(bodyB, change);
  }

  #setSpring(def: JointDef, on: boolean): void {
    const { isSpring } = this.#context.tables;
    if (on !== (isSpring[def.id] ?? false)) countSpring(this.#context, def, on ? 1 : -1);
    isSpring[def.id] = on;
  }

  #setRange(joint: Pointer, min: number, max: number, spring: number): void {
    const { binding, px } = this.#context;
    const limits = (min > 0 || min === max ? HAS_MIN_DISTANCE : 0) | (max < Infinity ? HAS_MAX_DISTANCE : 0);
    px.PxDistanceJoint_setMinDistance_1(joint, min);
    px.PxDistanceJoint_setMaxDistance_1(joint, max);
    px.PxDistanceJoint_setDistanceJointFlags_1(joint, binding.words(limits | spring));
  }
}

const isMotor = ({ motor }: AxisDef): boolean => motor !== null;
const isServo = ({ motor }: AxisDef): boolean => motor?.mode === 'position';

function hasAxis(def: JointDef, test: (axis: AxisDef) => boolean): boolean {
  return def.type === 'sixDof' ? def.axes.some(test) : 'axis' in def && test(def.axis);
}

function reverse(vector: Vec3): void {
  vector.x = -vector.x;
  vector.y = -vector.y;
  vector.z = -vector.z;
}
