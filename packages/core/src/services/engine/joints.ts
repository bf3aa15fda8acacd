import { Quaternion } from '../../base/math/quaternion.js';
import type { Transform } from '../../base/math/transform.js';
import { type Vector, ZERO } from '../../base/math/vector.js';
import type { Stateful } from '../../base/state/state-registry.js';
import { type AxisDef, type BodyDef, type JointDef, type JointKind, WORLD } from '../../collision/driver/defs.js';
import type { JointTable } from '../../collision/driver/driver.js';
import type { JointRecord } from '../../model/records.js';
import type { EngineConnection } from './connection.js';

const X_TO_Z = new Quaternion().setXAxis({ x: 0, y: 0, z: 1 });

/** Gives the engine each joint whose bodies are both in the engine, if one of them is dynamic. */
export class EngineJoints implements Stateful {
  readonly objects = { bySlot: [] as (JointDef | undefined)[] };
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
    while (bySlot.length < joint.slot) bySlot.push(undefined);
    bySlot[joint.slot] = def;
  }

  remove({ slot }: JointRecord): void {
    const def = this.objects.bySlot[slot];
    if (!def) return;
    this.#table.remove(def);
    this.objects.bySlot[slot] = undefined;
  }

  getReaction({ slot }: JointRecord, force: Vector, torque: Vector): void {
    const { unitsPerMeter, dimensions } = this.#connection.model;
    const def = this.objects.bySlot[slot];
    force.copy(ZERO);
    torque.copy(ZERO);
    if (def) this.#table.getReaction?.(def, force, torque);
    force.scale(unitsPerMeter);
    torque.scale(unitsPerMeter ** 2);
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
    const { props } = joint;
    return {
      ...this.#kindOf(joint),
      id: joint.slot,
      bodyA: joint.bodyA?.slot ?? WORLD,
      bodyB: joint.bodyB.slot,
      frameA: this.#toFrame(joint, props.frameA),
      frameB: this.#toFrame(joint, props.frameB),
      collideConnected: props.collideConnected,
    };
  }

  #kindOf({ type, props }: JointRecord): JointKind {
    const scale = this.#connection.metersPerUnit;
    const isAngular = (index: number) => type === 'hinge' || type === 'ball' || index >= 3;
    const axes = props.axes.map((axis, index) => toMetricAxis(axis, scale, isAngular(index)));
    const [axis] = axes;
    if (type === 'hinge' || type === 'slider') return { type, axis };
    if (type === 'ball') return { type, swing: props.swing, twist: axis };
    if (type === 'distance') return { type, min: axis.min, max: axis.max };
    if (type === 'sixDof') return { type, axes };
    const { length, stiffness, damping } = props;
    return type === 'spring' ? { type, restLength: length * scale, stiffness, damping } : { type: 'fixed' };
  }

  #toFrame({ type }: JointRecord, gameFrame: Transform): Transform {
    const { model, isPlanar } = this.#connection;
    const frame = this.#connection.toMeters(gameFrame).clone();
    // A 2D hinge turns about Z, and a 3D engine's about its frame's X.
    if (type === 'hinge' && model.dimensions === 2 && !isPlanar) frame.rotation.setProduct(frame.rotation, X_TO_Z);
    return frame;
  }
}

function toMetricAxis({ min, max, motor }: AxisDef, scale: number, isAngular: boolean): AxisDef {
  const position = isAngular ? 1 : scale;
  const effort = isAngular ? scale * scale : scale;
  const gain = effort / position;
  return {
    min: min * position,
    max: max * position,
    motor: motor && {
      mode: motor.mode,
      target: motor.target * position,
      stiffness: motor.stiffness * gain,
      damping: motor.damping * gain,
      maxForce: motor.maxForce * effort,
    },
  };
}

/** Engines set a joint up by which axes are locked, so locking or unlocking one needs a new joint. */
function locksOf(def: JointDef): string {
  const ranges =
    'axes' in def ? def.axes : 'axis' in def ? [def.axis] : 'twist' in def ? [def.twist] : 'min' in def ? [def] : [];
  return ranges.map(({ min, max }) => min === max).join();
}
