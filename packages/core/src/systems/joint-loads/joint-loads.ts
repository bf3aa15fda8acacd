import { Vector, ZERO } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Model } from '../../model/model.js';
import { byAge } from '../../model/record-table.js';
import type { JointRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Dispatcher } from '../../services/events/dispatcher.js';
import type { Forces } from '../forces/forces.js';
import { targetPull } from './target-pull.js';

const force = new Vector();
const torque = new Vector();

/** The joint work that the core does around each solve: pulling on target joints, and breaking what is overloaded. */
export class JointLoads implements System {
  readonly state = {
    targets: new SlotSet(),
    breakable: new SlotSet(),
    /** The last force of each target joint, three numbers a slot. */
    pulls: new Float64Array(0),
  };
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #events: Dispatcher;
  readonly #forces: Forces;
  readonly #breakJoint: (joint: JointRecord) => void;
  readonly #broken: JointRecord[] = [];

  constructor(
    model: Model,
    engine: CurrentEngine,
    events: Dispatcher,
    forces: Forces,
    breakJoint: (joint: JointRecord) => void,
  ) {
    this.#model = model;
    this.#engine = engine;
    this.#events = events;
    this.#forces = forces;
    this.#breakJoint = breakJoint;
  }

  jointAdded({ type, slot, props }: JointRecord): void {
    const { state } = this;
    if (Math.min(props.breakForce, props.breakTorque) < Infinity) state.breakable.add(slot);
    if (type !== 'target') return;
    state.targets.add(slot);
    state.pulls = withRoom(state.pulls, (slot + 1) * 3);
    ZERO.store(state.pulls, slot * 3);
  }

  jointRemoved({ slot }: JointRecord): void {
    this.state.targets.delete(slot);
    this.state.breakable.delete(slot);
  }

  getReaction(joint: JointRecord, outForce: Vector, outTorque: Vector): void {
    this.#engine.link.joints.getReaction(joint, outForce, outTorque);
    if (joint.type === 'target') outForce.load(this.state.pulls, joint.slot * 3);
  }

  beforeSolve(dt: number): void {
    const { joints, motion } = this.#model;
    const { targets, pulls } = this.state;
    for (let i = 0; i < targets.size; i++) {
      const joint = joints.at(targets.slots[i]);
      if (!motion.state.awake.has(joint.bodyB.slot) || joint.bodyA?.props.enabled === false) continue;
      targetPull(joint, dt, force, torque);
      force.store(pulls, joint.slot * 3);
      this.#forces.add(joint.bodyB, force, torque);
    }
  }

  afterSolve(): void {
    const { joints, motion } = this.#model;
    const { breakable } = this.state;
    const first = this.#broken.length;
    for (let i = 0; i < breakable.size; i++) {
      const joint = joints.at(breakable.slots[i]);
      const { bodyA, bodyB, props } = joint;
      if (!motion.isActive(bodyB.slot) && !(bodyA && motion.isActive(bodyA.slot))) continue;
      this.getReaction(joint, force, torque);
      if (force.length() > props.breakForce || torque.length() > props.breakTorque) this.#broken.push(joint);
    }
    for (let i = first; i < this.#broken.length; i++) this.#breakJoint(this.#broken[i]);
  }

  deliver(): void {
    if (this.#broken.length === 0) return;
    for (const joint of this.#broken.splice(0).sort(byAge)) this.#events.emit('jointBreak', joint.handle);
  }
}
