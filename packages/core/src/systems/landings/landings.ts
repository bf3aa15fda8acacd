import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import { CastHit, castRay } from '../../collision/geometry/index.js';
import type { Model } from '../../model/model.js';
import { POSE } from '../../model/observers.js';
import { shouldCollide } from '../../model/pair-rule.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { BroadPhase } from '../../services/broad-phase/broad-phase.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Groups } from '../../services/groups/groups.js';

/** A body is tall from this height over width. */
const TALL = 1.9;
/** In m/s and rad/s: less is none. */
const SLIGHT = 0.02;
/** The share of a landing's speed that is remembered after each solve, while the engine pushes the body back out. */
const FADE = 0.85;
/** The cosine of the most that a flat face may be tilted. */
const LEVEL = 0.9999;

const down = new Vector();
const up = new Vector();
const linear = new Vector();
const angular = new Vector();
const sole = new Vector();
const origin = new Vector();
const pose = new Transform();
const placed = new Transform();
const bounds = new Bounds();
const hit = new CastHit();

/**
 * Keeps a tall body upright as it lands flat. Solvers stop it one corner at a time, and the spin that they leave can
 * topple it however many iterations they get. By symmetry there should be none, so it is taken away.
 */
export class Landings implements System {
  /** By slot, the speed at which each tall body is falling or has just landed. It is 0 unless it goes straight down. */
  readonly state = { tall: new SlotSet(), speeds: new Float64Array(0) };
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #broadPhase: BroadPhase;

  constructor(model: Model, engine: CurrentEngine, broadPhase: BroadPhase) {
    this.#model = model;
    this.#engine = engine;
    this.#broadPhase = broadPhase;
  }

  /** Call after a survey. */
  watch({ members }: Groups): void {
    const { state } = this;
    state.tall.clear();
    for (let i = 0; i < members.length; i++) {
      const { body, height, width } = members[i];
      if (height <= TALL * width || body.joints.length > 0) continue;
      state.tall.add(body.slot);
      state.speeds = withRoom(state.speeds, body.slot + 1);
    }
  }

  beforeSolve(): void {
    const { motion, unitsPerMeter } = this.#model;
    const { tall, speeds } = this.state;
    for (let i = 0; i < tall.size; i++) {
      const slot = tall.slots[i];
      const fall = this.#splitVelocity(slot);
      const isStraight = linear.length() < SLIGHT * unitsPerMeter && angular.length() < SLIGHT;
      speeds[slot] = isStraight && motion.state.awake.has(slot) ? Math.max(fall, speeds[slot] * FADE) : 0;
    }
  }

  afterSolve(): void {
    const { bodies, motion, unitsPerMeter } = this.#model;
    const { link } = this.#engine;
    const { tall, speeds } = this.state;
    for (let i = 0; i < tall.size; i++) {
      const slot = tall.slots[i];
      if (speeds[slot] < 10 * SLIGHT * unitsPerMeter || !motion.state.awake.has(slot)) continue;
      const fall = this.#splitVelocity(slot);
      // More speed to the side than a landing leaves is from a blow.
      if (angular.length() < SLIGHT / 10 || linear.length() > speeds[slot] / 2) continue;
      const body = bodies.at(slot);
      const drop = motion.getPose(slot, pose).position.dot(down);
      const { position } = motion.getLastPose(slot, pose);
      position.addScaled(down, drop - position.dot(down));
      if (!this.#standsFlat(body)) continue;
      motion.advance(slot, pose);
      motion.setVelocity(slot, linear.copy(down).scale(fall), ZERO);
      link.setPose(body, pose);
      link.pushVelocity(body);
      this.#broadPhase.didChange(body, POSE, body.colliders);
    }
  }

  /** Returns the speed along gravity, and leaves the rest in `linear` and `angular`. */
  #splitVelocity(slot: number): number {
    this.#model.motion.getVelocity(slot, linear, angular);
    const fall = linear.dot(this.#model.getGravity(down).normalize());
    linear.addScaled(down, -fall);
    return fall;
  }

  /** Whether, at `pose`, the body is level right under its centre of mass, and has something level there to stand on. */
  #standsFlat(body: BodyRecord): boolean {
    const { solids } = this.#broadPhase;
    const center = pose.toWorld(origin.copy(body.mass.center));
    up.copy(down).scale(-1);
    for (const foot of body.colliders) {
      const { shape, pose: offset } = foot.props;
      const reach = 2 * shape.radius + offset.position.length();
      sole.copy(center).addScaled(down, reach);
      if (!foot.isSolid() || !meetsLevel(foot, placed.copy(pose).append(offset), sole, up, reach)) continue;
      const depth = reach - hit.distance + 0.05 * this.#model.unitsPerMeter;
      for (let k = solids.query(bounds.clear().include(center).include(sole)); k--; ) {
        const ground = solids.found[k];
        if (shouldCollide(foot, ground) && meetsLevel(ground, ground.worldPose(placed), center, down, depth))
          return true;
      }
    }
    return false;
  }
}

function meetsLevel({ props }: ColliderRecord, at: Transform, from: Vector, along: Vector, reach: number): boolean {
  return castRay(props.shape, at, from, along, reach, hit) && -hit.normal.dot(along) > LEVEL;
}
