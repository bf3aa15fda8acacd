import type { Vec3 } from '@anyphys/core';
import {
  type AxisDef,
  axesOf,
  disablesCollision,
  type JointDef,
  type JointTable,
  SlotSet,
  type StateRegistry,
  Transform,
  Vector,
  WORLD,
} from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import { Constraints, DISTANCE } from './constraints.js';
import type { Filter } from './filter.js';
import type { Instance, Pointer } from './instance.js';
import { bearingLoad } from './motors.js';
import type { Parts } from './parts.js';
import { Tops } from './tops.js';
import type { World } from './world.js';

const TWIST = 3;
const FREE: AxisDef = { min: -Infinity, max: Infinity, motor: null };
const IDENTITY = new Transform();
/** In metres. Ends that are closer have no line between them, so a spring keeps its last one. */
const SHORTEST = 1e-6;

const sixAxes: AxisDef[] = [];
const poseA = new Transform();
const poseB = new Transform();
const frame = new Transform();
const line = new Vector();
const linear = new Vector();
const angular = new Vector();

/**
 * Every joint is Havok's one general constraint. Its soft distance does not act as a spring would, so a spring is a
 * motor along an axis that is aimed at the other end before each step.
 */
export class Joints implements JointTable {
  readonly holdsLines = true;
  declare readonly tops: Tops;
  readonly #actors: Actors;
  readonly #parts: Parts;
  readonly #filter: Filter;
  readonly #constraints: Constraints;
  /** An empty static actor that stands in for the world. */
  readonly #ground: Pointer;
  readonly #is2d: boolean;
  readonly state = {
    /** By id. `servos` has a second constraint that carries a six-DOF joint's angular motors, or 0. */
    defs: [] as JointDef[],
    byId: [] as Pointer[],
    servos: [] as Pointer[],
    springs: new SlotSet(),
    welds: 0,
    wheels: 0,
    dt: 1,
  };

  constructor(
    state: StateRegistry,
    instance: Instance,
    world: World,
    actors: Actors,
    parts: Parts,
    filter: Filter,
    is2d: boolean,
  ) {
    state.register(this.state);
    this.#actors = actors;
    this.#parts = parts;
    this.#filter = filter;
    this.#constraints = new Constraints(instance);
    this.#is2d = is2d;
    this.#ground = actors.create('static', IDENTITY);
    parts.insert(this.#ground, WORLD, false, []);
    this.tops = new Tops(state, instance, world, actors);
  }

  /** With one pass a weld's load overshoots by a quarter, and each damper of a car feels the springs before it. */
  get leastPasses(): number {
    return this.state.wheels > 0 ? 3 : this.state.welds > 0 ? 2 : 1;
  }

  add(joint: JointDef): void {
    const { byId, servos, springs } = this.state;
    byId[joint.id] = this.#create(joint);
    servos[joint.id] = 0;
    springs.toggle(joint.id, joint.type === 'spring');
    this.update(joint);
    this.#count(joint, 1);
  }

  update(joint: JointDef): void {
    const constraints = this.#constraints;
    const constraint = this.state.byId[joint.id];
    this.state.defs[joint.id] = joint;
    if (joint.type === 'distance') constraints.setRange(constraint, DISTANCE, joint.min, joint.max);
    else if (joint.type === 'spring') {
      const { restLength: target, stiffness, damping } = joint;
      constraints.setMotor(constraint, 0, { mode: 'position', target, stiffness, damping, maxForce: Infinity });
    } else {
      const axes = axesOf(joint, sixAxes);
      // In 2D, Havok cannot solve a turn that neither body can make together with one that they can.
      const turn = joint.type === 'hinge' || joint.type === 'sixDof' ? TWIST : TWIST + 2;
      for (let index = 0; index < 6; index++) {
        const { min, max, motor } = this.#is2d && index >= TWIST && index !== turn ? FREE : axes[index];
        constraints.setRange(constraint, index, min, max);
        if (index < TWIST) {
          const { defs } = this.#actors.state;
          constraints.setMotor(constraint, index, bearingLoad(motor, defs[joint.bodyA], defs[joint.bodyB]));
        } else if (joint.type !== 'sixDof') constraints.setMotor(constraint, index, motor);
      }
      if (joint.type === 'sixDof') this.#aimServo(joint);
    }
  }

  remove(joint: JointDef): void {
    const { byId, servos, springs } = this.state;
    this.#constraints.destroy(byId[joint.id]);
    if (servos[joint.id]) this.#constraints.destroy(servos[joint.id]);
    springs.delete(joint.id);
    this.#count(joint, -1);
  }

  getReaction(joint: JointDef, force: Vec3, torque: Vec3): void {
    const { byId, servos, dt } = this.state;
    this.#constraints.addImpulses(byId[joint.id], linear.set(0, 0, 0), angular.set(0, 0, 0));
    if (servos[joint.id]) this.#constraints.addImpulses(servos[joint.id], linear, angular);
    Object.assign(force, linear.scale(1 / dt));
    Object.assign(torque, angular.scale(1 / dt));
  }

  beforeStep(dt: number): void {
    const { springs, defs, byId } = this.state;
    this.state.dt = dt;
    for (let i = 0; i < springs.size; i++) {
      const { id, bodyA, bodyB, frameA, frameB } = defs[springs.slots[i]];
      if (bodyA === WORLD) poseA.copy(IDENTITY);
      else this.#actors.getPose(bodyA, poseA);
      this.#actors.getPose(bodyB, poseB);
      poseA.toLocal(poseB.toWorld(line.copy(frameB.position))).sub(frameA.position);
      if (line.length() < SHORTEST) continue;
      frame.position.copy(frameA.position);
      frame.rotation.setXAxis(line.normalize());
      this.#constraints.setFrameA(byId[id], frame);
    }
  }

  /** The servo's frame A is the goal, so each of its position motors aims for 0, where Havok's angles are true. */
  #aimServo(joint: JointDef & { type: 'sixDof' }): void {
    const constraints = this.#constraints;
    const { byId, servos } = this.state;
    const { id, axes, frameA, frameB, goal } = joint;
    constraints.setFrameB(byId[id], frameB);
    if (axes.some(({ motor }, index) => index >= TWIST && motor)) servos[id] ||= this.#create(joint);
    if (!servos[id]) return;
    frame.copy(frameA).rotation.setProduct(frameA.rotation, goal);
    constraints.setFrameA(servos[id], frame);
    constraints.setFrameB(servos[id], frameB);
    for (let index = TWIST; index < 6; index++) {
      const { motor } = axes[index];
      constraints.setMotor(servos[id], index, motor?.mode === 'position' ? { ...motor, target: 0 } : motor);
    }
  }

  #create({ bodyA, bodyB, frameA, frameB }: JointDef): Pointer {
    const { pointers } = this.#actors.state;
    return this.#constraints.create(bodyA === WORLD ? this.#ground : pointers[bodyA], frameA, pointers[bodyB], frameB);
  }

  #count(joint: JointDef, change: 1 | -1): void {
    this.tops.count(joint, change);
    if (joint.type === 'fixed') this.state.welds += change;
    if (isWheel(joint) && !this.#is2d) this.state.wheels += change;
    if (!disablesCollision(joint)) return;
    const { bodyA, bodyB } = joint;
    this.#filter.state.joints.add(joint, change);
    this.#parts.refilterBody(this.#actors.state.defs[bodyB].type === 'dynamic' ? bodyB : bodyA);
  }
}

function isWheel(joint: JointDef): boolean {
  return joint.type === 'sixDof' && joint.axes[1].min < joint.axes[1].max && joint.axes[2].min === joint.axes[2].max;
}
