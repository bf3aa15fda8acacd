import { square } from '../../base/math/elementary.js';
import { NO_ROTATION, Quaternion } from '../../base/math/quaternion.js';
import type { Transform } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import { putAt, withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Stateful } from '../../base/state/state-registry.js';
import {
  type AxisDef,
  type BodyDef,
  type JointDef,
  type JointKind,
  type MotorDef,
  WORLD,
} from '../../collision/driver/defs.js';
import type { JointTable } from '../../collision/driver/driver.js';
import { anglesOf, angularAxis, middleOf } from '../../model/joint-angles.js';
import type { JointRecord } from '../../model/records.js';
import type { EngineConnection } from './connection.js';
import { angularResponse, linearResponse, stableDamping } from './springs.js';
import { aimAtGoal, isServo, nearAngle, needsAngles, onlyTurn, rebase } from './turns.js';

/** Takes X to Z and Y to X. */
const CYCLE = new Quaternion().set(-0.5, -0.5, -0.5, 0.5);
const X_TO_Z = new Quaternion().setXAxis({ x: 0, y: 0, z: 1 });

const motorForce = new Vector();
const motorTorque = new Vector();

/** Each joint stores the three angles that its def was made for, and then this. */
const TUNING = 3;
const AIM_STRIDE = 4;
/** In radians: how far a joint may turn before its def is made again. */
const DRIFT = 0.2;
const SIX_DOF_DRIFT = 0.04;

/**
 * Gives the engine each joint whose bodies are both in the engine, if one of them is dynamic. A def depends on the
 * joint's angles and on the length of a step, so that its limits, motors and springs mean the same in every engine.
 */
export class EngineJoints implements Stateful {
  readonly state = {
    /** The joints whose defs go out of date, and those among them that do so as they turn. */
    aimed: new SlotSet(),
    turning: new SlotSet(),
    aims: new Float64Array(0),
    /** The length of the engine's substeps. */
    substep: 0,
  };
  /** A ball's motor is a second joint, as not every engine can drive one that has a cone. Those have the odd ids. */
  readonly objects = { bySlot: [] as (JointDef | undefined)[], motors: [] as (JointDef | undefined)[] };
  readonly #connection: EngineConnection;
  readonly #bodies: readonly (BodyDef | undefined)[];

  /** `bodies` holds, by slot, the bodies that the engine has. */
  constructor(connection: EngineConnection, bodies: readonly (BodyDef | undefined)[]) {
    this.#bodies = bodies;
    this.#connection = connection;
  }

  get #table(): JointTable {
    return this.#connection.driver.joints as JointTable;
  }

  sync(joint: JointRecord): void {
    const { bySlot } = this.objects;
    const before = bySlot[joint.slot];
    const def = this.#belongs(joint) ? this.#define(joint) : undefined;
    if (def && before && def.collideConnected === before.collideConnected && locksOf(def) === locksOf(before)) {
      this.#table.update(def);
    } else {
      this.remove(joint);
      if (def) this.#table.add(def);
    }
    putAt(bySlot, joint.slot, def);
    this.#syncMotor(joint, def);
  }

  #syncMotor(joint: JointRecord, ball: JointDef | undefined): void {
    const { motors } = this.objects;
    const before = motors[joint.slot];
    const def = ball?.type === 'ball' && joint.props.axes[1].motor ? this.#defineMotor(joint, ball) : undefined;
    if (!def && !before) return;
    if (def) this.#table[before ? 'update' : 'add'](def);
    else this.#table.remove(before as JointDef);
    putAt(motors, joint.slot, def);
  }

  #defineMotor(joint: JointRecord, { id, bodyA, bodyB, frameA }: JointDef): JointDef {
    const frameB = this.#toFrame(joint, joint.props.frameB);
    const drive = joint.props.axes[1];
    const motor = drive.motor as MotorDef;
    const stiffness = motor.stiffness * aimAtGoal(joint, frameB.rotation);
    const turn = this.#toAxis({ ...drive, motor: { ...motor, stiffness } }, 1, turnResponse(joint));
    const free = { ...drive, motor: null };
    const axes = [free, free, free, turn, turn, turn];
    return {
      type: 'sixDof',
      axes,
      goal: NO_ROTATION,
      id: id + 1,
      bodyA,
      bodyB,
      frameA,
      frameB,
      collideConnected: true,
    };
  }

  remove(joint: JointRecord): void {
    const { slot } = joint;
    const def = this.objects.bySlot[slot];
    if (!def) return;
    this.#syncMotor(joint, undefined);
    this.#table.remove(def);
    this.objects.bySlot[slot] = undefined;
    this.state.aimed.delete(slot);
  }

  /** Call before each solve. */
  aim(substep: number): void {
    const { joints, motion, state: scene } = this.#connection.model;
    const { aimed, turning, aims } = this.state;
    this.state.substep = substep;
    for (let i = 0; i < aimed.size; i++) {
      const joint = joints.at(aimed.slots[i]);
      const { slot, bodyA, bodyB } = joint;
      if (!motion.state.awake.has(bodyB.slot) && !(bodyA && motion.state.awake.has(bodyA.slot))) continue;
      let isStale = aims[slot * AIM_STRIDE + TUNING] !== this.#tuningOf(joint);
      if (turning.has(slot)) {
        const angles = anglesOf(joint);
        for (let index = 0; index < 3; index++) {
          scene.jointLeans[3 * slot + index] = (angles[index] - middleOf(angularAxis(joint, index))) / 2;
          const drift = Math.abs(angles[index] - aims[slot * AIM_STRIDE + index]);
          isStale ||= drift > (joint.type === 'sixDof' ? SIX_DOF_DRIFT : DRIFT);
        }
      }
      if (!isStale) continue;
      const def = this.#define(joint);
      this.objects.bySlot[slot] = def;
      this.#table.update(def);
      this.#syncMotor(joint, def);
    }
  }

  getReaction({ slot }: JointRecord, force: Vector, torque: Vector): void {
    const { unitsPerMeter, dimensions } = this.#connection.model;
    const def = this.objects.bySlot[slot];
    force.copy(ZERO);
    torque.copy(ZERO);
    if (def) this.#table.getReaction?.(def, force, torque);
    const motor = this.objects.motors[slot];
    if (motor) {
      this.#table.getReaction?.(motor, motorForce, motorTorque.copy(ZERO));
      torque.add(motorTorque);
    }
    // A solve that failed may leave its NaN behind.
    if (Number.isNaN(force.dot(torque))) torque.copy(force.copy(ZERO));
    force.scale(unitsPerMeter);
    torque.scale(square(unitsPerMeter));
    if (dimensions === 3) return;
    force.z = 0;
    torque.set(0, 0, torque.z);
  }

  #belongs({ type, bodyA, bodyB }: JointRecord): boolean {
    const bodies = this.#bodies;
    const a = bodyA && bodies[bodyA.slot];
    const b = bodies[bodyB.slot];
    if (type === 'target' || !b || (bodyA && !a)) return false;
    return a?.type === 'dynamic' || b.type === 'dynamic';
  }

  #define(joint: JointRecord): JointDef {
    const { type, slot, props } = joint;
    const { state } = this;
    const scale = this.#connection.metersPerUnit;
    const angles = anglesOf(joint);
    const axes = props.axes.map((axis, index) =>
      type === 'hinge' || type === 'ball' || index >= 3
        ? this.#toAxis(nearAngle(axis, angles[index % 3], index >= 3), 1, turnResponse(joint))
        : this.#toAxis(axis, scale, linearResponse(joint)),
    );
    const [axis] = axes;
    const frameB = this.#toFrame(joint, props.frameB);
    let kind: JointKind = { type: 'fixed' };
    if (type === 'hinge' || type === 'slider') kind = { type, axis };
    if (type === 'ball') kind = { type, swing: props.swing, twist: axis };
    if (type === 'distance') kind = { type, min: axis.min, max: axis.max };
    if (type === 'sixDof') kind = { type, axes, goal: rebase(axes, angles, frameB.rotation) };
    if (type === 'wheel') {
      const [, locked, , , , spin] = axes;
      // If what a 2D body cannot do were locked, rounding errors would brake the rest.
      const unused = joint.context.dimensions === 2 ? { ...spin, motor: null } : locked;
      kind = this.#connection.isPlanar
        ? { type, axis, motor: spin.motor }
        : { type: 'sixDof', axes: [unused, axis, locked, spin, unused, unused], goal: NO_ROTATION };
    }
    if (type === 'spring') {
      const damping = this.#toDamping(props, linearResponse(joint));
      kind = { type, restLength: props.length * scale, stiffness: props.stiffness, damping };
    }
    state.aims = withRoom(state.aims, (slot + 1) * AIM_STRIDE);
    state.aims.set(angles, slot * AIM_STRIDE);
    state.aims[slot * AIM_STRIDE + TUNING] = this.#tuningOf(joint);
    state.turning.toggle(slot, needsAngles(joint));
    state.aimed.toggle(slot, needsAngles(joint) || isSpring(joint));
    // Many times quicker than spreading `kind`.
    return Object.assign(kind, {
      id: 2 * slot,
      bodyA: joint.bodyA?.slot ?? WORLD,
      bodyB: joint.bodyB.slot,
      frameA: this.#toFrame(joint, props.frameA),
      frameB,
      collideConnected: props.collideConnected,
    });
  }

  /** A number that changes whenever the damping of the joint's springs must. */
  #tuningOf(joint: JointRecord): number {
    return isSpring(joint) ? this.state.substep * (1 + linearResponse(joint) + turnResponse(joint)) : 0;
  }

  #toDamping({ stiffness, damping }: { stiffness: number; damping: number }, response: number): number {
    const { substep } = this.state;
    return stableDamping(stiffness, damping, response, substep) - stiffness * substep;
  }

  /** `position` is the scale of what the axis measures. */
  #toAxis({ min, max, motor }: AxisDef, position: number, response: number): AxisDef {
    const scale = this.#connection.metersPerUnit;
    const effort = (scale * scale) / position;
    const gain = effort / position;
    return {
      min: min * position,
      max: max * position,
      motor: motor && {
        mode: motor.mode,
        target: motor.target * position,
        stiffness: motor.stiffness * gain,
        damping: this.#toDamping(motor, response) * gain,
        maxForce: motor.maxForce * effort,
      },
    };
  }

  #toFrame({ type }: JointRecord, gameFrame: Transform): Transform {
    const { model, isPlanar } = this.#connection;
    const frame = this.#connection.toMeters(gameFrame).clone();
    // A 2D hinge turns about Z, and a 3D engine's about its frame's X.
    if (type === 'hinge' && model.dimensions === 2 && !isPlanar) frame.rotation.setProduct(frame.rotation, X_TO_Z);
    // A 3D engine turns a body freely only about X.
    if (type === 'wheel' && !isPlanar) frame.rotation.setProduct(frame.rotation, CYCLE);
    return frame;
  }
}

function isSpring({ type, props }: JointRecord): boolean {
  return type === 'spring' || props.axes.some(isServo);
}

function turnResponse(joint: JointRecord): number {
  const { type, props, context } = joint;
  if (type === 'sixDof') return angularResponse(joint, onlyTurn(props.axes));
  if (type === 'ball') return props.axes[1].motor ? angularResponse(joint, -1) : 0;
  return type === 'hinge' ? angularResponse(joint, context.dimensions === 2 ? 2 : 0) : 0;
}

/** Engines set a joint up by which axes are locked, so locking or unlocking one needs a new joint. */
function locksOf(def: JointDef): string {
  const ranges =
    'axes' in def ? def.axes : 'axis' in def ? [def.axis] : 'twist' in def ? [def.twist] : 'min' in def ? [def] : [];
  return ranges.map(({ min, max }) => min === max).join();
}
