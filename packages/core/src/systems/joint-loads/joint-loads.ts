import { Vector, ZERO } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Model } from '../../model/model.js';
import { TELEPORT } from '../../model/observers.js';
import { byAge } from '../../model/record-table.js';
import type { BodyRecord, JointRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Dispatcher } from '../../services/events/dispatcher.js';
import type { Forces } from '../forces/forces.js';
import { sidePull, swayRate } from './side-pull.js';
import { targetPull } from './target-pull.js';

/** In radians a solve. At 2 a sway is unstable. */
const MOST_SWAY = 1.5;
const MOST_SPLITS = 6;
/** Below this share of that, the sway is measured only once in so many steps. */
const CALM = 0.8;
const CALM_STEPS = 4;

const force = new Vector();
const torque = new Vector();

/** The joint work that the core does around each solve: aiming joints, pulling on targets and breaking overloads. */
export class JointLoads implements System {
  readonly state = {
    targets: new SlotSet(),
    breakable: new SlotSet(),
    /** The distance joints and springs. */
    lines: new SlotSet(),
    /** The fastest sway among them when last measured, as a share of the most. */
    sway: 0,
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
    if (type === 'distance' || type === 'spring') state.lines.add(slot);
    const scene = this.#model.state;
    scene.jointLeans = withRoom(scene.jointLeans, (slot + 1) * 3);
    ZERO.store(scene.jointLeans, slot * 3);
    if (type !== 'target') return;
    state.targets.add(slot);
    state.pulls = withRoom(state.pulls, (slot + 1) * 3);
    ZERO.store(state.pulls, slot * 3);
  }

  jointRemoved({ slot }: JointRecord): void {
    this.state.targets.delete(slot);
    this.state.breakable.delete(slot);
    this.state.lines.delete(slot);
  }

  /** A joint that is put near a limit still belongs to the one that it was pressing on. */
  didChange({ joints }: BodyRecord, change: number): void {
    if (!(change & TELEPORT)) return;
    const { jointLeans } = this.#model.state;
    for (const { slot } of joints) {
      for (let at = slot * 3; at < slot * 3 + 3; at++) jointLeans[at] = 0.05 * Math.sign(jointLeans[at]);
    }
  }

  getReaction(joint: JointRecord, outForce: Vector, outTorque: Vector): void {
    this.#engine.link.joints.getReaction(joint, outForce, outTorque);
    if (joint.type === 'target') outForce.load(this.state.pulls, joint.slot * 3);
  }

  /** A short link under a heavy pull swings from side to side faster than a solve can follow, and then gains energy. */
  beginStep(dt: number): void {
    const model = this.#model;
    const { state } = this;
    const { lines } = state;
    if (state.sway < CALM && model.state.stepCount % CALM_STEPS > 0) return;
    let rate = 0;
    for (let i = this.#engine.link.driver.joints?.getReaction ? lines.size : 0; i--; ) {
      const joint = model.joints.at(lines.slots[i]);
      if (!isActive(joint)) continue;
      this.getReaction(joint, force, torque);
      rate = Math.max(rate, swayRate(joint, force));
    }
    state.sway = (rate * dt) / model.settings.substeps / MOST_SWAY;
    if (state.sway > model.splits) model.splits = Math.max(model.splits, Math.min(Math.ceil(state.sway), MOST_SPLITS));
  }

  beforeSolve(dt: number): void {
    const { joints, motion } = this.#model;
    const { targets, lines, pulls } = this.state;
    if (joints.state.slots.end === 0) return;
    const { link } = this.#engine;
    const substep = dt / (link.driver.mostSubsteps?.() ?? Infinity);
    const lead = substep && (dt - substep) / 2;
    link.joints.aim(substep);
    for (let i = link.driver.joints?.holdsLines ? lines.size : 0; i--; ) {
      const joint = joints.at(lines.slots[i]);
      if (!isActive(joint)) continue;
      this.getReaction(joint, force, torque);
      sidePull(joint, force, dt, lead, this.#forces);
    }
    for (let i = 0; i < targets.size; i++) {
      const joint = joints.at(targets.slots[i]);
      if (!motion.state.awake.has(joint.bodyB.slot) || joint.bodyA?.props.enabled === false) continue;
      targetPull(joint, dt, lead, force, torque);
      force.store(pulls, joint.slot * 3);
      this.#forces.add(joint.bodyB, force, torque);
    }
  }

  afterSolve(): void {
    const { joints } = this.#model;
    const { breakable } = this.state;
    const first = this.#broken.length;
    for (let i = 0; i < breakable.size; i++) {
      const joint = joints.at(breakable.slots[i]);
      const { props } = joint;
      if (!isActive(joint)) continue;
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

function isActive({ context: { motion }, bodyA, bodyB }: JointRecord): boolean {
  return motion.isActive(bodyB.slot) || (!!bodyA && motion.isActive(bodyA.slot));
}
