import {
  type BodyRecord,
  Bounds,
  type ColliderRecord,
  knownVelocityAt,
  type Simulation,
  shouldCollide,
} from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';
import type { Caster } from '../geometry/caster.js';
import { sortByAge } from '../geometry/surroundings.js';
import { Hit } from '../model/hit.js';
import type { Roster } from '../model/roster.js';
import { agree, difference, flatten, project, unit } from '../model/vectors.js';
import { DEFAULT_MASS, type Walker } from '../model/walker.js';
import type { Gait } from '../motion/gait.js';
import type { Slider } from '../motion/slider.js';
import type { Forecast } from './forecast.js';
import { Heft } from './heft.js';
import { Response } from './mass.js';

/** A dynamic body pushes a character if it has more than this many times its mass. */
export const MUCH_HEAVIER = 2;
/** A push that the floor or a wall turns aside by more than this cosine does not send the character along it. */
const LEAST_COSINE = 0.45;
/** How often one body may push in a step. */
const MAX_PUSHES = 2;

const base = new Vector();
const from = new Vector();
const shift = new Vector();
const relative = new Vector();
const reached = new Vector();
const push = new Vector();
const leg = new Vector();
const wanted = new Vector();
const impulse = new Vector();
const torque = new Vector();
const region = new Bounds();
const bounds = new Bounds();

/**
 * Adds what other bodies do to a planned move: its platform carries it, and what moves into it pushes it. Each pusher
 * is met in that body's own frame, where it stands still, so nothing is too fast or too thin to push.
 */
export class Rider {
  /** Where the character ends the step. */
  readonly target = new Vector();
  /** Whether something held it back from its platform. */
  isHeldBack = false;
  /** The heavy body that it has got out of the way of. */
  chaser: BodyRecord | undefined;
  readonly #simulation: Simulation;
  readonly #roster: Roster;
  readonly #caster: Caster;
  readonly #slider: Slider;
  readonly #gait: Gait;
  readonly #forecast: Forecast;
  readonly #heft: Heft;
  readonly #response = new Response();
  readonly #hit = new Hit();
  readonly #near: ColliderRecord[] = [];
  #pusher: BodyRecord | undefined;
  /** The first of its colliders that is near. */
  #nearest!: ColliderRecord;
  /** Whether the step is about to be solved, so that what follows from a push may be done. */
  #isFinal = false;

  readonly #skipsOthers = (body: BodyRecord): boolean => body !== this.#pusher;

  /** What moves along with its platform is not in its way. */
  readonly #skipsFellows = (body: BodyRecord): boolean => {
    const { platform, foot, carry } = this.#caster.walker;
    if (body === platform || body.props.type === 'static') return body === platform;
    if (this.#forecast.isMover(body) || this.#roster.of(body)?.platform === platform) return true;
    const { x, y, z } = this.#forecast.motionOf(body, foot, shift);
    return 2 * (x * carry.x + y * carry.y + z * carry.z) > carry.x * carry.x + carry.y * carry.y + carry.z * carry.z;
  };

  /** A push drives it through whatever can be pushed on in turn. */
  readonly #skipsLoose = (body: BodyRecord): boolean => {
    const { walker } = this.#caster;
    if (body.props.type === 'static' || body === walker.platform) return body === this.#pusher;
    if (body.props.type === 'dynamic') return body === this.#pusher || body.mass.mass <= MUCH_HEAVIER * walker.mass;
    return this.#forecast.isMover(body) || this.#roster.of(body)?.canYield === true;
  };

  constructor(simulation: Simulation, roster: Roster, caster: Caster, slider: Slider, gait: Gait, forecast: Forecast) {
    this.#simulation = simulation;
    this.#roster = roster;
    this.#caster = caster;
    this.#slider = slider;
    this.#gait = gait;
    this.#forecast = forecast;
    this.#heft = new Heft(simulation);
  }

  /** The caster must be on this walker. It looks for pushers within the forecast's reach. */
  run(walker: Walker, isFinal: boolean): Vector {
    this.#isFinal = isFinal;
    this.chaser = undefined;
    walker.touches.count = walker.ownTouches;
    base.copy(walker.end);
    this.#readCarry(walker);
    this.#carry(walker);
    if (this.isHeldBack && walker.platform && this.#forecast.isMover(walker.platform))
      this.#yieldTo(walker, walker.platform);
    if (this.#forecast.reach >= 0 || (walker.isAloft && walker.lastGround)) this.#meetPushers(walker);
    this.#caster.skip = undefined;
    return this.target;
  }

  /** After the solve: moves `position` by however much its platform strayed from the forecast. False if it did not. */
  correct(walker: Walker, position: Vector): boolean {
    const { platform, figure } = walker;
    if (!platform || platform.disposed || platform.props.type === 'static' || walker.isLeaving) return false;
    this.#forecast.pastMotionOf(platform, walker.foot, push).sub(walker.lift);
    const { x, y, z } = this.#forecast.isTumbling(walker, platform) ? project(push, figure.up) : push;
    if (Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e-4 * figure.skin) return false;
    this.#caster.begin(walker);
    this.#pusher = platform;
    this.#caster.skip = this.#skipsLoose;
    this.#slider.slide(position, push);
    return true;
  }

  #readCarry(walker: Walker): void {
    const { platform, carry, lift, belt, figure } = walker;
    const { dt } = this.#roster;
    if (!platform || platform.disposed) {
      carry.set(0, 0, 0);
      return;
    }
    this.#forecast.liftOf(walker, platform, walker.foot, lift);
    carry.x = lift.x + belt.x * dt;
    carry.y = lift.y + belt.y * dt;
    carry.z = lift.z + belt.z * dt;
    if (walker.isLeaving && !agree(carry, figure.up)) flatten(carry, figure.up);
  }

  /** Sets `target` from `base`. Vertical and horizontal go separately, or a sloping roof would push it into its platform. */
  #carry(walker: Walker): void {
    const { target } = this;
    const { carry, lift, figure } = walker;
    const slider = this.#slider;
    target.copy(base);
    this.isHeldBack = false;
    if (carry.isZero()) return;
    if (!walker.belt.isZero()) this.#convey(walker);
    wanted.copy(lift);
    if (walker.isLeaving && !agree(lift, figure.up)) flatten(wanted, figure.up);
    this.#caster.skip = this.#skipsFellows;
    slider.slide(target, project(leg.copy(wanted), figure.up));
    this.isHeldBack = slider.wasBlocked;
    slider.walk(target, flatten(leg.copy(wanted), figure.up), figure.up);
    this.isHeldBack ||= slider.wasBlocked;
  }

  /** A conveyor takes it across the platform, whose own walls and slopes it therefore meets. */
  #convey(walker: Walker): void {
    const { up } = walker.figure;
    const footing = this.#slider.footing;
    this.#caster.skip = undefined;
    flatten(difference(walker.carry, walker.lift, wanted), up);
    const ground = walker.isGrounded && footing.findAt(this.target) ? footing : undefined;
    if (ground) this.#gait.go(this.target, wanted, ground);
    else this.#slider.walk(this.target, wanted, up);
  }

  #meetPushers(walker: Walker): void {
    const near = this.#near;
    const count = this.#findPushers(walker);
    for (let i = 0; i < count; i++) {
      const { body } = near[i];
      let isFirst = true;
      for (let k = 0; k < i; k++) isFirst &&= near[k].body !== body;
      if (!isFirst) continue;
      this.#nearest = near[i];
      if (body.props.type === 'kinematic' || (body === walker.lastGround && walker.isAloft))
        this.#yieldTo(walker, body);
      else if (this.#isFinal && walker.pushable) this.#takeBlow(walker, body);
    }
  }

  /** Lists the colliders of moving bodies that may reach it, and returns how many. */
  #findPushers(walker: Walker): number {
    const { solids } = this.#simulation.broadPhase;
    const { awake } = this.#simulation.model.motion.state;
    const { figure, collider: own, platform } = walker;
    const { min, max } = region.copy(figure.bounds);
    const { start } = walker;
    const { target } = this;
    const room = Math.max(0, this.#forecast.reach) + 2 * figure.skin;
    min.x += Math.min(start.x, target.x) - room;
    min.y += Math.min(start.y, target.y) - room;
    min.z += Math.min(start.z, target.z) - room;
    max.x += Math.max(start.x, target.x) + room;
    max.y += Math.max(start.y, target.y) + room;
    max.z += Math.max(start.z, target.z) + room;
    let count = 0;
    for (let k = own.isSolid() ? solids.query(region) : 0; k--; ) {
      const other = solids.found[k];
      const { body } = other;
      if (body === platform || !(awake.has(body.slot) || body === walker.lastGround || this.#forecast.isMover(body)))
        continue;
      if (shouldCollide(own, other) && other.worldBounds(bounds).overlaps(region)) this.#near[count++] = other;
    }
    sortByAge(this.#near, count);
    return count;
  }

  /** Sets `from` and `relative` to its path as a body sees it. On the ground, its own motion has met that body already. */
  #viewFrom(walker: Walker, body: BodyRecord, withOwnMotion: boolean): void {
    this.#pusher = body;
    this.#caster.skip = this.#skipsOthers;
    from.copy(withOwnMotion ? walker.start : walker.end);
    if (body === walker.platform) shift.copy(walker.lift);
    else this.#forecast.approachOf(this.#nearest, walker, this.target, shift);
    difference(this.target, from, relative).sub(shift);
  }

  /** Gives way to a body that nothing can stop. */
  #yieldTo(walker: Walker, body: BodyRecord): void {
    const slider = this.#slider;
    const { skin } = walker.figure;
    for (let count = 0; count < MAX_PUSHES; count++) {
      const isAloft = walker.isAloft && count === 0;
      this.#viewFrom(walker, body, walker.isAloft);
      reached.copy(from);
      slider.records = true;
      const landing = isAloft ? this.#gait.go(reached, relative, undefined) : slider.slide(reached, relative);
      slider.records = false;
      if (landing && this.#isFinal) this.#land(walker);
      const { x, y, z } = difference(reached, from, push).sub(relative);
      const length = Math.sqrt(x * x + y * y + z * z);
      if (length < 1e-4 * skin) return;
      if (this.#isFinal) walker.pushRank = 1;
      if (body === walker.platform || (count > 0 && length > skin)) {
        walker.isSqueezed ||= this.#isFinal && length > skin / 2;
        return;
      }
      if (this.#shove(walker)) return;
    }
  }

  #land(walker: Walker): void {
    walker.isGrounded = true;
    walker.isInFlight = walker.isDropping = false;
  }

  /** Moves it by `push`, or along whatever is in the way until it has gone as far. Returns whether nothing was. */
  #shove(walker: Walker): boolean {
    const slider = this.#slider;
    this.#caster.skip = this.#skipsLoose;
    from.copy(base);
    slider.records = true;
    slider.slide(base, push);
    const isFree = !slider.wasBlocked;
    if (!isFree && this.#findWayRound()) slider.slide(base, leg);
    slider.records = false;
    this.#carry(walker);
    return isFree;
  }

  /** Sets `leg` to how much further along its way it must go to make up the push. */
  #findWayRound(): boolean {
    const { x, y, z } = difference(base, from, leg);
    const made = x * push.x + y * push.y + z * push.z;
    const squared = push.x * push.x + push.y * push.y + push.z * push.z;
    if (!(made > LEAST_COSINE * Math.sqrt(squared * (x * x + y * y + z * z)))) return false;
    const more = Math.min(squared / made, 1 / (LEAST_COSINE * LEAST_COSINE)) - 1;
    leg.x *= more;
    leg.y *= more;
    leg.z *= more;
    return true;
  }

  /** If a much heavier body is about to run into it, the two share their momentum, and it keeps ahead of that body. */
  #takeBlow(walker: Walker, body: BodyRecord): void {
    const caster = this.#caster;
    const hit = this.#hit;
    const { up } = walker.figure;
    this.#viewFrom(walker, body, false);
    if (relative.isZero() || !caster.cast(from, relative, hit) || !agree(shift, hit.normal)) return;
    const way = push.copy(hit.normal);
    const isLevel = walker.isGrounded && !caster.isWalkable(way);
    if (isLevel && unit(flatten(way, up)).dot(hit.normal) < LEAST_COSINE) return;
    if (this.#heft.measure(body, way).mass <= MUCH_HEAVIER * (walker.mass || DEFAULT_MASS)) return;
    caster.centerPoint(hit, false);
    const gap = -hit.fraction * relative.dot(hit.normal);
    this.#collide(walker, body, way);
    walker.pushRank = 1;
    const coming = knownVelocityAt(body, hit.point, shift).dot(hit.normal) * this.#roster.dt;
    const depth = coming - gap - difference(this.target, walker.end, leg).dot(hit.normal);
    push.scale(Math.max(0, depth) / push.dot(hit.normal));
    const goal = this.target.dot(hit.normal) + depth;
    this.#shove(walker);
    // A body that only creeps does not cross the skin within a step, so the engine need not be told.
    const { skin } = walker.figure;
    if (coming > skin / 2 && this.target.dot(hit.normal) > goal - skin / 10) this.chaser = body;
  }

  /** An inelastic collision along `way`. */
  #collide(walker: Walker, body: BodyRecord, way: Vector): void {
    const { touches, figure, skid, velocity } = walker;
    const { dt } = this.#roster;
    const hit = this.#hit;
    const theirs = knownVelocityAt(body, hit.point, shift).dot(hit.normal) / way.dot(hit.normal);
    const own = Math.max(difference(this.target, walker.origin, leg).dot(way), walker.carry.dot(way)) / dt;
    const heft = this.#heft;
    const { lever } = this.#response.measure(body, hit.point, way);
    const { mass } = heft.count > 1 ? heft : this.#response;
    const gain = (Math.max(0, theirs - own) * mass) / (mass + walker.mass);
    this.#slider.records = true;
    this.#slider.record(hit, false);
    this.#slider.records = false;
    for (let i = 0; i < touches.count; i++) {
      const touch = touches.items[i];
      if (touch.collider !== hit.collider) continue;
      touch.speed = Math.max(touch.speed, theirs - walker.intent.dot(way));
      touch.impulse = gain * walker.mass;
    }
    impulse.copy(way).scale(-gain * walker.mass);
    if (heft.count > 1) heft.accelerate(impulse.scale(1 / mass));
    else this.#simulation.velocities.applyImpulse(body, impulse, torque.copy(lever).scale(-gain * walker.mass));
    skid.add(flatten(leg.copy(way).scale(gain), figure.up));
    if (walker.isInFlight) velocity.add(project(leg.copy(way).scale(gain), figure.up));
  }
}
