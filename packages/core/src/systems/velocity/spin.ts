import { Quaternion } from '../../base/math/quaternion.js';
import { Vector } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import type { Model } from '../../model/model.js';
import type { BodyRecord, ColliderRecord, JointRecord } from '../../model/records.js';
import { solveLinear } from '../../model/spin.js';
import type { System } from '../../model/system.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import { TUMBLES } from '../../services/engine/link.js';
import type { Kinematics } from '../kinematics/kinematics.js';

/** In radians a solve. A joint loses hold of a body that turns further. */
const JOINTED_TURN = 2.1;
/** An engine is told only where a kinematic body goes, and sweeps follow the chord of its turn. */
const KINEMATIC_TURN = 0.7;
const MOST_SPLITS = 8;
/** Below this, a turn is as good as straight. */
const SMALL_TURN = 0.05;
/** In rad/s. */
const SLOWEST = 0.04;

/** For each tumbling body: its slot, its principal frame, its spin less the mean spin, and the energy between them. */
const STRIDE = 9;

const frame = new Quaternion();
const turned = new Quaternion();
const linear = new Vector();
const spin = new Vector();
const mean = new Vector();
const change = new Vector();
const momentum = new Vector();
const scratch = new Vector();
const lean = new Vector();
const inertia = new Vector();
/** Half the time of the solve, but for the curve of the turn. */
const step = { half: 0 };
/** Doubled. They are kept here, since a returned number would be boxed. */
const energy = { spin: 0, mean: 0 };

/**
 * Keeps the angular momentum of bodies that tumble, and shortens solves where spin is too fast for them.
 *
 * An engine turns a body at one steady spin for a whole solve. It is lent the mean spin, which leaves both momentum and
 * energy as they were (Simo and Wong's rule). Afterwards the body gets the spin that its momentum has in its new pose.
 */
export class Spin implements System {
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #kinematics: Kinematics;
  /** Both last for one solve. */
  #lent = new Float64Array(0);
  #end = 0;

  constructor(model: Model, engine: CurrentEngine, kinematics: Kinematics) {
    this.#model = model;
    this.#engine = engine;
    this.#kinematics = kinematics;
  }

  beginStep(dt: number): void {
    const { bodies, joints, motion, settings, dimensions } = this.#model;
    const { movers } = this.#kinematics.state;
    const { awake } = motion.state;
    const { wheelTurn = Infinity } = this.#engine.link.driver;
    const jointedTurn = dimensions === 3 ? JOINTED_TURN : Infinity;
    let excess = 0;
    for (let i = 0; i < movers.size; i++) {
      motion.getKnownVelocity(movers.slots[i], linear, spin);
      if (spin.isZero() || !bodies.at(movers.slots[i]).colliders.some(isSolid)) continue;
      excess = Math.max(excess, spin.length() / KINEMATIC_TURN);
    }
    for (let i = joints.state.slots.end ? awake.size : 0; i--; ) {
      const body = bodies.at(awake.slots[i]);
      if (body.joints.length === 0) continue;
      motion.getVelocity(body.slot, linear, spin);
      if (spin.length() * dt < Math.min(jointedTurn, wheelTurn) || isMounted(body)) continue;
      excess = Math.max(excess, spin.length() / Math.min(jointedTurn, body.joints.some(isAxle) ? wheelTurn : Infinity));
    }
    const splits = Math.min(Math.ceil((excess * dt) / settings.substeps), MOST_SPLITS);
    if (splits > this.#model.splits) this.#model.splits = splits;
  }

  beforeSolve(dt: number): void {
    const { bodies, motion, dimensions } = this.#model;
    const { link } = this.#engine;
    const { awake } = motion.state;
    const { lockedAxes } = link.state;
    this.#end = 0;
    for (let i = dimensions === 3 ? awake.size : 0; i--; ) {
      const slot = awake.slots[i];
      if (lockedAxes[slot] !== TUMBLES) continue;
      const body = bodies.at(slot);
      motion.getVelocity(slot, linear, spin);
      if (Math.sqrt(spin.x * spin.x + spin.y * spin.y + spin.z * spin.z) < SLOWEST || isMounted(body)) continue;
      mean.copy(spin.unrotate(principalFrame(body, frame)));
      // Newton's method. A slow spin needs one round.
      for (let round = 0; round < 6; round++) {
        const speed = Math.sqrt(mean.x * mean.x + mean.y * mean.y + mean.z * mean.z);
        const angle = speed * dt;
        if (angle > SMALL_TURN) turned.setAngle(link.driver.turnOf?.(angle) ?? angle);
        step.half = angle > SMALL_TURN ? turned.z / turned.w / speed : dt / 2;
        weigh(momentum.copy(mean));
        addHalfStep(weigh(change.copy(spin)).sub(momentum), scratch.copy(momentum).cross(mean));
        mean.add(solveLinear(respond, change));
        if (Math.sqrt(change.x * change.x + change.y * change.y + change.z * change.z) < 3e-3 * speed) break;
      }
      measureEnergies();
      const spare = energy.spin - energy.mean;
      // At a turn or so in each solve it may find no answer, and the spin then stays as it is.
      if (!(spare > -1e-3 * energy.spin)) {
        link.pushVelocity(body);
        continue;
      }
      const at = this.#end;
      const lent = withRoom(this.#lent, at + STRIDE);
      this.#lent = lent;
      this.#end += STRIDE;
      lent[at] = slot;
      frame.store(lent, at + 1);
      spin.sub(mean).store(lent, at + 5);
      lent[at + 8] = spare;
      link.driver.bodies.setVelocity(slot, linear.scale(link.metersPerUnit), mean.rotate(frame));
    }
  }

  afterSolve(): void {
    const { bodies, motion } = this.#model;
    const lent = this.#lent;
    for (let at = 0; at < this.#end; at += STRIDE) {
      const body = bodies.at(lent[at] | 0);
      motion.getVelocity(body.slot, linear, mean);
      if (mean.isZero()) continue;
      mean.unrotate(frame.load(lent, at + 1));
      principalFrame(body, turned);
      change.load(lent, at + 5);
      weigh(spin.copy(change).add(mean)).rotate(frame).unrotate(turned);
      // The least error in a turn would spin a rod wildly about its length, so that axis follows the rule alone.
      const thin = (inertia.x + inertia.y + inertia.z) / 12;
      spin.set(
        inertia.x < thin ? mean.x - change.x : spin.x / inertia.x,
        inertia.y < thin ? mean.y - change.y : spin.y / inertia.y,
        inertia.z < thin ? mean.z - change.z : spin.z / inertia.z,
      );
      // Joints and contacts bend the turn, and that must never add energy.
      measureEnergies();
      const share = Math.max(energy.mean + lent[at + 8], 0) / energy.spin;
      if (share < 1) spin.scale(Math.sqrt(share));
      if (!(share >= 0)) continue;
      // The engine need not hear of it, as it is lent another spin before it next solves.
      motion.setVelocity(body.slot, linear, spin.rotate(turned));
    }
  }
}

/** Whether its axis is held by a body that it cannot push. */
function isMounted({ joints }: BodyRecord): boolean {
  return joints.some(isMount);
}

function isMount({ type, bodyA, bodyB }: JointRecord): boolean {
  return (
    (type === 'hinge' || type === 'slider' || type === 'fixed') &&
    (bodyA?.props.type !== 'dynamic' || bodyB.props.type !== 'dynamic')
  );
}

function isSolid(collider: ColliderRecord): boolean {
  return collider.isSolid();
}

function isAxle({ type, props: { axes } }: JointRecord): boolean {
  return (type === 'hinge' || axes.length === 6) && axes.some(({ max }) => max === Infinity);
}

/** Also loads `inertia`. */
function principalFrame({ context, slot, mass }: BodyRecord, out: Quaternion): Quaternion {
  inertia.copy(mass.inertia);
  return out.setProduct(context.motion.getRotation(slot, out), mass.axes);
}

/** Turns a spin into momentum, in place. */
function weigh(vector: Vector): Vector {
  vector.x *= inertia.x;
  vector.y *= inertia.y;
  vector.z *= inertia.z;
  return vector;
}

function measureEnergies(): void {
  const { x, y, z } = inertia;
  energy.spin = spin.x * x * spin.x + spin.y * y * spin.y + spin.z * z * spin.z;
  energy.mean = mean.x * x * mean.x + mean.y * y * mean.y + mean.z * z * mean.z;
}

/** How the momentum before the solve changes with the mean spin. */
function respond(vector: Vector): void {
  scratch.copy(vector).cross(momentum);
  scratch.sub(lean.copy(weigh(vector)).cross(mean));
  addHalfStep(vector, scratch);
}

function addHalfStep(vector: Vector, rate: Vector): void {
  vector.x += rate.x * step.half;
  vector.y += rate.y * step.half;
  vector.z += rate.z * step.half;
}
