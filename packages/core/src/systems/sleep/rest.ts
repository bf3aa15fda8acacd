import { Bounds } from '../../base/math/bounds.js';
import { Vector } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import type { SlotSet } from '../../base/state/slot-set.js';
import type { Model } from '../../model/model.js';
import { ASLEEP, PREVIOUS, STRIDE } from '../../model/motion-store.js';
import { PRESENCE, SLEEP } from '../../model/observers.js';
import { shouldContact } from '../../model/pair-rule.js';
import type { BodyRecord } from '../../model/records.js';
import { hasFeature } from '../../model/support.js';
import type { System } from '../../model/system.js';
import type { ColliderIndex } from '../../services/broad-phase/collider-index.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Groups } from '../../services/groups/groups.js';
import type { Member } from '../../services/groups/member.js';

// These are in metres and seconds. A turn counts as the way that it moves the body's edge.
/** The turning of a smaller body shows too, unless it is lost in a heap. */
const LEAST_RADIUS = 0.25;
/** A body is at rest once it has been this slow for this long. */
const STILL_SPEED = 5e-4;
const STILL_TIME = 0.49;
/** So is one that trembles, once it has stayed this near one pose for this long. */
const TREMBLE = 0.004;
const TREMBLE_TIME = 1.99;
/** Solvers never quite still bodies that weigh on each other, so those have more room. */
const PILED_TREMBLE = 0.02;
/** A body that covers its room more times a second than this is spinning or bouncing in time with the surveys. */
const TREMBLE_RATE = 10;
/** One that has gained speed for this long on end is starting to roll or topple. */
const GAINING_TIME = 1.4;
/** A motor that is set slower than this, as a clock's is, could be taken for one that has stalled. */
const CREEPING_MOTOR = 0.02;
/** A piled body lingers once it has stayed this near one pose for this long. */
const LINGER = 0.15;
const LINGER_TIME = 1.4;
/** Nothing in an engine resists rocking, so a group that rocks while all of it lingers keeps this share of its speed. */
const ROCK_DAMPING = 0.25;
/** What lingers on regardless is being shaken by the solver. It gets up to this many times the effort, and the room. */
const MAX_SHAKING = 3;
/** Any more in one step are taken together. */
const MAX_EDITS = 64;

// A mark is a pose, the time when the body had it, and how far from it the body was last seen.
const SINCE = 7;
const AWAY = 8;
// Offsets in a body's numbers, which start with its mark for trembling.
const LINGER_MARK = 9;
const STILL_SINCE = 18;
const GAINING_SINCE = 19;
const SPEED = 20;
/** How many times it was seen heading back to that mark. */
const RETURNS = 21;
const SIZE = 22;

const bounds = new Bounds();
const edit = new Bounds();
const linear = new Vector();
const angular = new Vector();

/**
 * Decides what sleeps. Engines go by speed, with thresholds of their own, and so freeze a slow swing as it turns back
 * yet never rest a heap that trembles. This keeps awake what is not at rest, and puts to sleep each group that all is.
 */
export class Rest implements System {
  readonly state = {
    time: 0,
    stepLength: 0,
    values: new Float64Array(0),
    /** The two corners of the bounds of each collider that was changed since the last solve. */
    edits: new Float64Array(6 * MAX_EDITS),
    editCount: 0,
  };
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #groups: Groups;
  readonly #level: ColliderIndex;
  /** The kinematic bodies that are moving. */
  readonly #movers: SlotSet;

  constructor(model: Model, engine: CurrentEngine, groups: Groups, level: ColliderIndex, movers: SlotSet) {
    this.#level = level;
    this.#movers = movers;
    this.#model = model;
    this.#engine = engine;
    this.#groups = groups;
  }

  /** Starts the body's wait again. */
  added({ slot, props }: BodyRecord): void {
    if (props.type !== 'dynamic') return;
    const at = slot * SIZE;
    const values = withRoom(this.state.values, at + SIZE);
    values[at] = values[at + LINGER_MARK] = values[at + STILL_SINCE] = values[at + SPEED] = Infinity;
    this.state.values = values;
  }

  didChange(body: BodyRecord, change: number): void {
    if (change & (SLEEP | PRESENCE)) this.added(body);
  }

  beginStep(dt: number): void {
    this.state.time += dt;
    this.state.stepLength = dt;
  }

  /** A body that has just lost its support still looks at rest, so none that is near may sleep before the next solve. */
  noteEdit(around: Bounds): void {
    const { state } = this;
    bounds.copy(around);
    if (state.editCount === MAX_EDITS) bounds.merge(this.#editAt(--state.editCount));
    bounds.min.store(state.edits, 6 * state.editCount);
    bounds.max.store(state.edits, 6 * state.editCount++ + 3);
  }

  afterSolve(): void {
    this.state.editCount = 0;
  }

  /** Call after a survey. */
  settle(): void {
    const model = this.#model;
    const { motion } = model;
    const { link } = this.#engine;
    const { members } = this.#groups;
    if (!hasFeature(model.backend, 'sleeping')) return;
    for (let i = 0; i < members.length; i++) {
      const { body, root } = members[i];
      if (motion.has(body.slot, ASLEEP)) continue;
      if (!body.props.canSleep) root.isMoving = root.isFree = true;
      else {
        const isAtRest = this.#isAtRest(members[i]) && !this.#isWhirring(body) && !this.#isNearEdit(members[i]);
        if (isAtRest && !this.#mayBeCarried(members[i])) continue;
        root.isMoving = true;
        if (!isAtRest || this.state.values[body.slot * SIZE + SPEED] > STILL_SPEED) link.setAwake(body, true);
      }
    }
    for (let i = 0; i < members.length; i++) {
      const { body, root } = members[i];
      const { slot } = body;
      if (motion.has(slot, ASLEEP)) continue;
      if (!root.isMoving) {
        model.setAsleep(slot, true);
        link.setAwake(body, false);
      } else if (root.isRocking && !root.isFree && !root.isAnchored) {
        motion.getVelocity(slot, linear, angular);
        motion.setVelocity(slot, linear.scale(ROCK_DAMPING), angular.scale(ROCK_DAMPING));
        link.pushVelocity(body);
      }
    }
  }

  #editAt(index: number): Bounds {
    edit.min.load(this.state.edits, 6 * index);
    edit.max.load(this.state.edits, 6 * index + 3);
    return edit;
  }

  #isNearEdit({ reach }: Member): boolean {
    for (let index = this.state.editCount; index--; ) if (this.#editAt(index).overlaps(reach)) return true;
    return false;
  }

  /** A whole turn in each step leaves a body looking still. */
  #isWhirring({ slot }: BodyRecord): boolean {
    this.#model.motion.getVelocity(slot, linear, angular);
    return angular.length() * this.state.stepLength > Math.PI;
  }

  /** A platform may move too slowly for the rule to notice. Only the engine knows whether a still body touches it. */
  #mayBeCarried({ body, reach }: Member): boolean {
    const movers = this.#movers;
    if (movers.size === 0) return false;
    for (const { bodyA, bodyB } of body.joints)
      if (movers.has(bodyB.slot) || (bodyA && movers.has(bodyA.slot))) return true;
    for (let k = this.#level.query(reach); k--; ) {
      const collider = this.#level.found[k];
      if (!movers.has(collider.body.slot)) continue;
      for (const own of body.colliders) if (shouldContact(this.#model, own, collider)) return true;
    }
    return false;
  }

  #isAtRest({ body, root, height }: Member): boolean {
    const { time, stepLength, values } = this.state;
    const { motion, unitsPerMeter } = this.#model;
    const { slot, colliders, joints, props } = body;
    const poses = motion.state.values;
    const pose = slot * STRIDE;
    const at = slot * SIZE;
    let isPiled = root.size > 1 && props.gravityScale !== 0 && !this.#model.getGravity(linear).isZero();
    let isDriven = false;
    for (let i = 0; i < joints.length; i++) {
      if (joints[i].type === 'spring' || joints[i].type === 'distance') isPiled = false;
      const { axes } = joints[i].props;
      for (let k = 0; k < axes.length; k++) {
        const { motor } = axes[k];
        if (!motor?.maxForce || (motor.mode === 'velocity' && !motor.target)) continue;
        isDriven ||= motor.mode === 'velocity' && Math.abs(motor.target) < CREEPING_MOTOR;
        isPiled = false;
      }
    }
    const radius = Math.max(
      isPiled ? 0 : LEAST_RADIUS * unitsPerMeter,
      height / 2,
      colliders[0]?.props.shape.radius ?? 0,
    );
    const speed = distance(poses, pose, poses, pose + PREVIOUS, radius) / stepLength / unitsPerMeter;
    values[at + STILL_SINCE] = speed < STILL_SPEED ? Math.min(values[at + STILL_SINCE], time) : Infinity;
    if (!(speed > values[at + SPEED])) values[at + GAINING_SINCE] = time;
    values[at + SPEED] = speed;

    const wasAway = values[at + LINGER_MARK + AWAY];
    const lingered = this.#stay(pose, at + LINGER_MARK, radius, isPiled ? LINGER : 0);
    if (lingered < LINGER_TIME) {
      values[at + RETURNS] = 0;
      root.isFree = true;
    } else if (values[at + LINGER_MARK + AWAY] < wasAway && speed > PILED_TREMBLE / 4) {
      values[at + RETURNS]++;
      root.isRocking = true;
    }
    const room = isPiled ? PILED_TREMBLE * Math.min(1 + values[at + RETURNS] / 3, MAX_SHAKING) : TREMBLE;
    const isTrembling = this.#stay(pose, at, radius, room) > TREMBLE_TIME && speed < room * TREMBLE_RATE;
    const isGaining = time - values[at + GAINING_SINCE] > GAINING_TIME;
    if (time - values[at + STILL_SINCE] > STILL_TIME || (isTrembling && !isGaining)) return !isDriven;
    root.effort = Math.max(root.effort, Math.min(lingered - 0.5, MAX_SHAKING));
    return false;
  }

  /** For how long the body has been within `limit` of the mark at `at`. If it is not now, the mark moves to it. */
  #stay(pose: number, at: number, radius: number, limit: number): number {
    const { time, values } = this.state;
    const poses = this.#model.motion.state.values;
    values[at + AWAY] = distance(poses, pose, values, at, radius);
    if (!(values[at + AWAY] < limit * this.#model.unitsPerMeter)) {
      for (let k = 0; k < SINCE; k++) values[at + k] = poses[pose + k];
      values[at + SINCE] = time;
    }
    return time - values[at + SINCE];
  }
}

/** About how far apart two poses place the edge of a body of this radius. */
function distance(a: Float64Array, i: number, b: Float64Array, j: number, radius: number): number {
  let shift = 0;
  let cosine = 0;
  for (let k = 0; k < 3; k++) shift += (a[i + k] - b[j + k]) * (a[i + k] - b[j + k]);
  for (let k = 3; k < 7; k++) cosine += a[i + k] * b[j + k];
  return Math.sqrt(shift + 4 * radius * radius * Math.abs(1 - cosine * cosine));
}
