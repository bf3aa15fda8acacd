import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { SlotSet } from '../../base/state/slot-set.js';
import { restitutionOf } from '../../model/materials.js';
import { proximityOf } from '../../model/measure.js';
import type { Model } from '../../model/model.js';
import { LINEAR, STRIDE } from '../../model/motion-store.js';
import { POSE, SHAPE } from '../../model/observers.js';
import { shouldContact } from '../../model/pair-rule.js';
import { byAge } from '../../model/record-table.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import { divideByInertia } from '../../model/spin.js';
import type { System } from '../../model/system.js';
import type { BroadPhase } from '../../services/broad-phase/broad-phase.js';
import type { CurrentEngine } from '../../services/engine/current-engine.js';
import type { Velocities } from '../velocity/velocities.js';
import { type ImpactSearch, SLACK } from './impact-search.js';
import type { Mover } from './mover.js';

/** In m/s: the slowest bounce. */
const SLOWEST = 0.002;
/** The cosine between two normals of one flat surface. */
const FLAT = 0.999;
/** Among more colliders than this, itself included, a body's impacts with dynamic ones are left to the engine. */
const CROWD = 3;

const bounds = new Bounds();
const pose = new Transform();
const gravity = new Vector();
const linear = new Vector();
const angular = new Vector();

/**
 * Gives every engine one rule for bouncing. It sets the engine's threshold from gravity, and then corrects the speed at
 * which a solve left a body parting from what it struck.
 *
 * An engine bounces a body from wherever the step happens to find it, above the surface or inside it, which gains or
 * loses height. So where the blow goes through the centre of mass, as for any ball, the speed comes from its energy.
 */
export class Bounces implements System {
  readonly isCache = true;
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #broadPhase: BroadPhase;
  readonly #velocities: Velocities;
  readonly #search: ImpactSearch;
  /** The slots of the colliders that have a restitution. With none, this system does nothing. */
  readonly #bouncy = new SlotSet();
  /** The slowest approach that the engine bounces in this solve. */
  #engineThreshold = 0;
  /** The fastest approach that an engine may stop short of the surface, with no bounce. */
  #stoppable = 0;
  /** In solves: a falling body's velocity is that of the middle of the engine's last substep. */
  #lag = 0;

  constructor(
    model: Model,
    engine: CurrentEngine,
    broadPhase: BroadPhase,
    velocities: Velocities,
    search: ImpactSearch,
  ) {
    this.#model = model;
    this.#engine = engine;
    this.#broadPhase = broadPhase;
    this.#velocities = velocities;
    this.#search = search;
  }

  added(body: BodyRecord): void {
    this.didChange(body, SHAPE, body.colliders);
  }

  didChange(_body: BodyRecord, _change: number, colliders: readonly ColliderRecord[]): void {
    for (const { slot, props, disposed } of colliders) this.#bouncy.toggle(slot, !disposed && props.restitution > 0);
  }

  beforeSolve(dt: number): void {
    if (this.#bouncy.size === 0) return;
    const { bodies, motion, settings, unitsPerMeter } = this.#model;
    const { slots, size } = motion.state.awake;
    const { driver } = this.#engine.link;
    let scale = 0;
    for (let i = 0; i < size; i++) scale = Math.max(scale, Math.abs(bodies.at(slots[i]).props.gravityScale));
    // With less, the speed that one solve's gravity gives a body at rest would make it hop.
    const least = 2 * scale * this.#model.getGravity(gravity).length() * dt;
    const threshold = Math.max(least, settings.restitutionThreshold ?? 0, SLOWEST * unitsPerMeter);
    driver.setBounceThreshold?.(threshold / unitsPerMeter);
    this.#engineThreshold = driver.setBounceThreshold ? threshold : 0;
    this.#lag = 0.5 / (driver.mostSubsteps?.() ?? 1);
    this.#search.record(dt);
  }

  afterSolve(dt: number): void {
    if (this.#bouncy.size === 0) return;
    const { bodies, motion, unitsPerMeter, settings } = this.#model;
    const { restitutionThreshold = this.#engineThreshold } = settings;
    const search = this.#search;
    const { slots, size } = motion.state.stepped;
    search.readback.readVelocities();
    const engineAgrees = restitutionThreshold === this.#engineThreshold;
    this.#stoppable = this.#engineThreshold + (SLACK * unitsPerMeter) / dt;
    for (let i = 0; i < size; i++) {
      const body = bodies.at(slots[i]);
      if (body.props.type !== 'dynamic') continue;
      const gain = this.#model
        .getGravity(gravity)
        .scale(body.props.gravityScale * dt)
        .length();
      const least = Math.max(Math.min(gain, settings.restitutionThreshold ?? gain) / 2, SLOWEST * unitsPerMeter);
      const jolt = Math.max(search.joltOf(body), this.#brokenFall(body.slot, gain, dt));
      if (jolt < least / 2) continue;
      const at = body.slot * STRIDE + LINEAR;
      const speed = linear.load(motion.state.values, at).length();
      // Of two dynamic bodies that bounce, one was moving.
      const wasMoving = search.wereAwake.has(body.slot) && linear.load(search.before, at).length() > 1.5 * least;
      const index = this.#broadPhase[wasMoving || !engineAgrees ? 'solids' : 'level'];
      for (const collider of body.colliders) {
        const count = index.query(collider.worldBounds(bounds).grow(SLACK * unitsPerMeter + 2 * (jolt + speed) * dt));
        // The result must not depend on the shape of a tree.
        const near = index.found.slice(0, count).sort(byAge);
        for (const other of near) {
          if (engineAgrees && near.length > CROWD && other.body.props.type === 'dynamic') continue;
          const restitution = restitutionOf(collider, other);
          if (restitution === 0 || !shouldContact(this.#model, collider, other)) continue;
          search.load(collider, other);
          if (search.find(least, jolt)) this.#correct(restitution, gain, dt);
        }
      }
    }
  }

  /** The speed of a fall that the solve cut short, however little it took, or 0. */
  #brokenFall(slot: number, gain: number, dt: number): number {
    const { before, wereAwake } = this.#search;
    const { values } = this.#model.motion.state;
    if (!wereAwake.has(slot)) return 0;
    const at = slot * STRIDE;
    const speed = linear.load(before, at + LINEAR).dot(gravity) / gain;
    const gained = linear.load(values, at + LINEAR).dot(gravity) / gain - speed;
    const fallen = linear.load(values, at).sub(angular.load(before, at)).dot(gravity) / gain;
    return speed > gain && (gained < 0.98 * gain || fallen < (speed + (0.48 + this.#lag) * gain) * dt) ? speed : 0;
  }

  /** Corrects the impact that the search holds. `gravity` holds what a solve adds to A's velocity, of length `gain`. */
  #correct(restitution: number, gain: number, dt: number): void {
    const { motion, observers, settings, unitsPerMeter } = this.#model;
    const { a, b, normal, approachSpeed, speedLeft, gapLeft, closed } = this.#search;
    const { body } = a.collider;
    const straight = inverseMass(a, false) + inverseMass(b, false);
    const turning = inverseMass(a, true) + inverseMass(b, true);
    // A far heavier body at rest, such as a table, is as good as the ground.
    const isFixed =
      b.collider.body.props.type !== 'dynamic' ||
      (inverseMass(b, false) < straight / 20 && Math.abs(b.linear.dot(normal)) < gain / 2);
    const pull = isFixed ? gravity.dot(normal) : 0;
    const arrival = approachSpeed + pull;
    const margin = 2 * gain + (a.radius > 0 ? 0.2 : 0.05) * approachSpeed;
    let parting = restitution * approachSpeed;
    // Any other outcome is the work of a third body, and only the engine knows how the blows add up.
    const bounced = speedLeft < -parting / 2 && Math.abs(speedLeft + parting) < margin;
    const stopped =
      approachSpeed < this.#stoppable &&
      speedLeft > -parting &&
      speedLeft < (gapLeft < (SLACK / 10) * unitsPerMeter ? arrival - 0.02 * approachSpeed : 0.1 * approachSpeed);
    const falling = pull > gain / 10 && Math.abs(speedLeft - arrival) < 0.1 * approachSpeed + pull;
    const nearest = isFixed && turning < 0.01 * straight ? proximityOf(a.collider, b.collider) : undefined;
    const isFlat = !!nearest && nearest.normal.dot(normal) > FLAT;
    const gap = isFlat ? nearest.distance : 0;
    let height = 0;
    if (arrival < (settings.restitutionThreshold ?? gain + Math.abs(pull))) {
      if (!bounced) return;
      parting = 0;
    } else if (isFlat && (bounced || stopped || falling)) {
      const lag = pull * this.#lag;
      const rebounds = bounced || stopped;
      const slope = (2 * pull) / dt;
      // Twice its energy for each kilogram, at the surface.
      let energy = Math.max(0, (approachSpeed + lag) * (approachSpeed + lag) + slope * (gap + closed));
      if (rebounds) energy *= restitution * restitution;
      height = rebounds ? Math.min(Math.max(gap, 0), slope > 0 ? energy / slope : Infinity) : gap;
      parting = (rebounds ? 1 : -1) * Math.sqrt(Math.max(0, energy - slope * height)) + lag;
    } else if (bounced || !stopped) {
      return;
    }
    if (height !== gap) {
      motion.getPose(body.slot, pose).position.addScaled(normal, gap - height);
      motion.advance(body.slot, pose);
      this.#engine.link.setPose(body, pose);
      observers.didChange(body, POSE);
    }
    const impulse = (parting + speedLeft) / (straight + (isFlat ? 0 : turning));
    for (let sign = -1; sign < 2; sign += 2) {
      const { collider, lever } = sign < 0 ? a : b;
      linear.copy(normal).scale(sign * impulse);
      this.#velocities.applyImpulse(collider.body, linear, lever.scale(isFlat ? 0 : sign * impulse));
    }
  }
}

/** The speed that a unit impulse along the normal gives the point, by moving the body or by turning it. */
function inverseMass({ collider: { body }, lever }: Mover, byTurning: boolean): number {
  if (body.props.type !== 'dynamic') return 0;
  return byTurning ? divideByInertia(body, angular.copy(lever)).dot(lever) : 1 / body.mass.mass;
}
