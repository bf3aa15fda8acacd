import { Bounds } from '../../base/math/bounds.js';
import { Quaternion } from '../../base/math/quaternion.js';
import { Transform } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import { insetsOf } from '../../collision/geometry/index.js';
import type { Model } from '../../model/model.js';
import * as store from '../../model/motion-store.js';
import { AFFECTS_PAIRS, POSE, TYPE } from '../../model/observers.js';
import { shouldContact } from '../../model/pair-rule.js';
import type { BodyRecord } from '../../model/records.js';
import { knownVelocityAt } from '../../model/spin.js';
import type { System } from '../../model/system.js';
import type { BroadPhase } from '../../services/broad-phase/broad-phase.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Kinematics } from '../kinematics/kinematics.js';
import type { Sleep } from '../sleep/sleep.js';
import { Crossing } from './crossing.js';
import type { Impacts } from './impact.js';

/** A copy, which V8 can fold into the loop as it cannot an import. */
const STRIDE = store.STRIDE;
/** A body's mark is a pose, then how far it may stray from that unchecked, then the radius that its turning counts for. */
const LEEWAY = 7;
const RADIUS = 8;
const MARK = 9;
/** In metres: the leeway of a kinematic surface, which has no thickness to go by. */
const SURFACE_LEEWAY = 0.01;
/** A body that still crosses something after this many corrections is wedged, and stops at its mark. */
const MAX_CORRECTIONS = 3;

const pose = new Transform();
const obstacleStart = new Transform();
const turn = new Quaternion();
const strayed = new Float64Array(1);
const offset = new Vector();
const bounds = new Bounds();

/**
 * Continuous collision against static and kinematic bodies, for every dynamic body.
 *
 * Each has a mark: the last pose that was checked. Once it strays a quarter of its thickness from there, whether in one
 * solve or many, the way is swept. A body that went that deep into something is put back at the surface with its
 * velocity, for the engine's next solve to handle. A kinematic body's mark is where the solve found it.
 */
export class ContinuousCollision implements System {
  readonly state = { marks: new Float64Array(0) };
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #broadPhase: BroadPhase;
  readonly #movers: SlotSet;
  readonly #sleep: Sleep;
  readonly #impacts: Impacts;
  readonly #crossing: Crossing;
  readonly #due = new SlotSet();

  constructor(
    model: Model,
    engine: CurrentEngine,
    broadPhase: BroadPhase,
    kinematics: Kinematics,
    sleep: Sleep,
    impacts: Impacts,
  ) {
    this.#model = model;
    this.#engine = engine;
    this.#broadPhase = broadPhase;
    this.#movers = kinematics.state.movers;
    this.#sleep = sleep;
    this.#impacts = impacts;
    this.#crossing = new Crossing(model, broadPhase.level, (body, out) => this.#getStart(body, out));
  }

  added({ slot, props }: BodyRecord): void {
    if (props.type === 'static') return;
    this.state.marks = withRoom(this.state.marks, (slot + 1) * MARK);
    this.#mark(slot);
    // Its first move is checked, and it is measured then.
    this.state.marks[slot * MARK + LEEWAY] = -1;
  }

  didChange(body: BodyRecord, change: number): void {
    // The way to where a system puts a dynamic body needs checking like any other.
    if (change & (AFFECTS_PAIRS | TYPE) && !(change === POSE && body.props.type === 'dynamic')) this.added(body);
  }

  beforeSolve(): void {
    const { slots, size } = this.#movers;
    for (let i = 0; i < size; i++) this.#mark(slots[i]);
  }

  afterSolve(dt: number): void {
    const { bodies, motion } = this.#model;
    const { level } = this.#broadPhase;
    level.movedAll(this.#movers);
    if (this.#engine.link.spec.sweeps) return;
    const due = this.#due;
    let lead = 0;
    due.clear();
    for (let i = 0; i < this.#movers.size; i++) lead = Math.max(lead, this.#gatherInWay(this.#movers.slots[i]));
    const { slots, size } = motion.state.awake;
    for (let i = 0; i < size; i++) if (this.#hasStrayed(slots[i])) due.add(slots[i]);
    // The order of waking affects the solver, so it must not depend on the shape of a tree.
    if (lead) due.sort();
    for (let i = 0; i < due.size; i++) {
      const slot = due.slots[i];
      this.#hasStrayed(slot);
      // Most are nowhere near the level.
      if (level.query(this.#broadPhase.around(slot, bounds).grow(strayed[0] + lead)) > 0) {
        const body = bodies.at(slot);
        for (let count = 0; count <= MAX_CORRECTIONS && this.#crossing.find(body, lead, count === 0); count++) {
          if (count < MAX_CORRECTIONS) this.#correct(body, dt);
          else this.#halt(body);
          this.#place(body);
        }
      }
      this.#mark(slot);
      this.#measure(slot);
    }
  }

  #mark(slot: number): void {
    const { values } = this.#model.motion.state;
    for (let k = 0; k < LEEWAY; k++) this.state.marks[slot * MARK + k] = values[slot * STRIDE + k];
  }

  #getStart({ slot, props }: BodyRecord, out: Transform): Transform {
    const isMarked = props.type === 'dynamic' || this.#movers.has(slot);
    return isMarked ? out.load(this.state.marks, slot * MARK) : this.#model.motion.getPose(slot, out);
  }

  #measure(slot: number): void {
    const { marks } = this.state;
    if (marks[slot * MARK + LEEWAY] >= 0) return;
    const { props, colliders } = this.#model.bodies.at(slot);
    let leeway = Infinity;
    let radius = 0;
    for (const collider of colliders) {
      if (!collider.isSolid()) continue;
      const { shape, pose: local } = collider.props;
      if (props.type === 'kinematic') radius = Math.max(radius, local.position.length() + shape.radius);
      if (shape.hollow) leeway = Math.min(leeway, SURFACE_LEEWAY * this.#model.unitsPerMeter);
      for (const { depth, center, span } of shape.hollow ? [] : insetsOf(shape)) {
        leeway = Math.min(leeway, depth);
        radius = Math.max(radius, local.toWorld(offset.copy(center)).length() + span);
      }
    }
    marks[slot * MARK + LEEWAY] = leeway;
    marks[slot * MARK + RADIUS] = radius;
  }

  /** Runs for every awake body in every solve. Leaves the distance in `strayed`, as a returned number would be boxed. */
  #hasStrayed(slot: number): boolean {
    const { values } = this.#model.motion.state;
    const { marks } = this.state;
    const at = slot * STRIDE;
    const mark = slot * MARK;
    const x = values[at] - marks[mark];
    const y = values[at + 1] - marks[mark + 1];
    const z = values[at + 2] - marks[mark + 2];
    strayed[0] = Math.sqrt(x * x + y * y + z * z);
    if (marks[mark + RADIUS] > 0) {
      let cosine = values[at + 3] * marks[mark + 3] + values[at + 4] * marks[mark + 4];
      cosine += values[at + 5] * marks[mark + 5] + values[at + 6] * marks[mark + 6];
      strayed[0] += 2 * marks[mark + RADIUS] * Math.sqrt(Math.abs(1 - cosine * cosine));
    }
    return strayed[0] > marks[mark + LEEWAY];
  }

  /** Notes the dynamic bodies, awake or not, that a fast kinematic one may have passed. Returns how far it went, or 0. */
  #gatherInWay(slot: number): number {
    const body = this.#model.bodies.at(slot);
    const { solids } = this.#broadPhase;
    this.#measure(slot);
    if (!this.#hasStrayed(slot)) return 0;
    for (const collider of body.colliders) {
      const count = solids.query(collider.worldBounds(bounds).grow(strayed[0]));
      for (let i = 0; i < count; i++) {
        const other = solids.found[i];
        if (other.body.props.type === 'dynamic' && shouldContact(this.#model, collider, other))
          this.#due.add(other.body.slot);
      }
    }
    return strayed[0];
  }

  /** Leaves the body's new pose in `pose`. */
  #correct(body: BodyRecord, dt: number): void {
    const { motion } = this.#model;
    const { obstacle, share, point, normal, rest, lift, wasTouching } = this.#crossing;
    const { slot } = obstacle.body;
    const obstacleSpeed = knownVelocityAt(obstacle.body, point, offset).dot(normal);
    this.#sleep.wake(body);
    pose.copy(this.#crossing.pose);
    // Waiting for the next solve will not do if the obstacle may have stopped by then, or if the body would lose
    // ground to those that it is jointed to.
    if (!(wasTouching || obstacleSpeed * dt > lift / 2 || body.joints.length > 0)) return;
    motion.advance(body.slot, pose);
    const { rotation } = this.#getStart(obstacle.body, obstacleStart);
    turn.setProduct(rotation.slerp(motion.getRotation(slot, turn), share), turn.invert());
    this.#impacts.resolve(this.#crossing, turn, obstacleSpeed);
    pose.position.add(rest).addScaled(normal, -rest.dot(normal));
  }

  /** Leaves its mark in `pose`. */
  #halt(body: BodyRecord): void {
    this.#getStart(body, pose);
    this.#model.motion.setVelocity(body.slot, ZERO, ZERO);
    this.#engine.link.pushVelocity(body);
  }

  #place(body: BodyRecord): void {
    const { motion, observers } = this.#model;
    motion.advance(body.slot, pose);
    this.#engine.link.setPose(body, pose);
    observers.didChange(body, POSE);
  }
}
