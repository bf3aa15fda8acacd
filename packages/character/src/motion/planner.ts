import type { BodyRecord, Simulation } from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';
import type { Forecast } from '../bodies/forecast.js';
import type { Caster } from '../geometry/caster.js';
import type { Roster } from '../model/roster.js';
import { difference, flatten } from '../model/vectors.js';
import type { Walker } from '../model/walker.js';
import { Escape } from './escape.js';
import { CONTACT_GAP, Footing } from './footing.js';
import { type Gait, isUpward } from './gait.js';
import type { Slider } from './slider.js';

/** In m/s: a dynamic body that drops from under it faster than this leaves it in the air. */
const DROP_SPEED = 2;

const pose = new Transform();
const frame = new Transform();
const desired = new Vector();
const drift = new Vector();
const foot = new Vector();
const belt = new Vector();

/** Works out a character's own motion for a step, against the poses that the other bodies have now. */
export class Planner {
  /** Where the last call of `findGround` looked. */
  readonly ground: Footing;
  readonly #simulation: Simulation;
  readonly #roster: Roster;
  readonly #caster: Caster;
  readonly #slider: Slider;
  readonly #gait: Gait;
  readonly #forecast: Forecast;
  readonly #escape: Escape;
  /** Downwards, for the walker in hand. */
  #gravity = 0.5;
  readonly #skipsMovers = (body: BodyRecord): boolean =>
    body.props.type !== 'static' && (this.#forecast.isMover(body) || body === this.#caster.walker.lastGround);

  constructor(simulation: Simulation, roster: Roster, caster: Caster, slider: Slider, gait: Gait, forecast: Forecast) {
    this.#simulation = simulation;
    this.#roster = roster;
    this.#caster = caster;
    this.#slider = slider;
    this.#gait = gait;
    this.#forecast = forecast;
    this.#escape = new Escape(caster, slider, roster);
    this.ground = new Footing(caster);
  }

  /** By a displacement that the game gives. With `isFrozen`, no time passes for the other bodies. */
  move(walker: Walker, displacement: Vector, dropsThrough: boolean, isFrozen: boolean): void {
    walker.isInFlight = false;
    walker.jumpSpeed = 0;
    walker.isDropping ||= dropsThrough;
    walker.touches.count = 0;
    desired.copy(displacement);
    if (!isFrozen) this.#addSkid(walker);
    const ground = this.#start(walker, dropsThrough);
    // Should `walk` take over, it goes on from the speed of the ground.
    if (ground) this.#readGroundVelocity(ground, walker.velocity);
    else if (!walker.isDropping) walker.velocity.set(0, 0, 0);
    this.#go(walker, ground, isFrozen);
  }

  /** For a step in which the game did not move it. */
  stand(walker: Walker): void {
    if (!walker.hasNewTouches) walker.touches.count = 0;
    desired.set(0, 0, 0);
    this.#addSkid(walker);
    this.#go(walker, this.#start(walker, false), false);
  }

  /** By its pace, its own speed and gravity. */
  walk(walker: Walker): void {
    const { velocity, figure } = walker;
    if (!walker.hasNewTouches) walker.touches.count = 0;
    this.#readGravity(walker);
    if (this.#gravity === 0) {
      this.#float(walker);
      return;
    }
    this.#aim(walker, walker.isInFlight);
    let ground = this.#start(walker, false);
    if (ground && (this.#gravity < 0 || this.#isLeftBehind(walker, ground))) ground = undefined;
    if (ground) velocity.copy(drift);
    if (walker.jumpSpeed > 0) {
      velocity.addScaled(figure.up, walker.jumpSpeed);
      walker.jumpSpeed = 0;
      ground = undefined;
    }
    this.#aim(walker, !ground);
    this.#go(walker, ground, false);
    walker.isInFlight = !walker.isGrounded;
    this.#fall(walker);
  }

  /** Whether it stands on something now, which `ground` then describes. */
  isOnGround(walker: Walker): boolean {
    const caster = this.#caster;
    const position = this.#simulation.model.motion.getPose(walker.body.slot, pose).position;
    const isPlanned = walker.isPlanned && position.equals(walker.origin);
    if (walker.jumpSpeed > 0) return false;
    caster.begin(walker);
    if (isPlanned) position.copy(walker.end);
    return this.#findGround(walker, position, !isPlanned && wasPlaced(walker, position));
  }

  /** A launch that does not lift it off the ground sends it skidding along that. */
  skidIfLevel(walker: Walker): void {
    if (!this.isOnGround(walker)) return;
    flatten(walker.skid.copy(walker.velocity).sub(this.#readGroundVelocity(this.ground, drift)), walker.figure.up);
    walker.velocity.copy(drift);
  }

  isWeightless(walker: Walker): boolean {
    this.#readGravity(walker);
    return this.#gravity === 0;
  }

  isPulledDown(walker: Walker): boolean {
    this.#readGravity(walker);
    return this.#gravity > 0;
  }

  #readGravity(walker: Walker): void {
    const { up } = walker.figure.refresh(walker.collider, walker.localUp);
    const { x, y, z } = this.#simulation.model.getGravity(drift);
    this.#gravity = -(x * up.x + y * up.y + z * up.z) * walker.body.props.gravityScale;
  }

  /** Sets `desired`. Half a step's gain of speed makes the path the exact parabola. */
  #aim(walker: Walker, isInAir: boolean): void {
    const { up } = walker.figure;
    const { dt } = this.#roster;
    const fall = (this.#gravity * dt) / 2;
    flatten(desired.copy(walker.pace), up);
    if (isInAir) desired.add(walker.velocity);
    desired.x = (desired.x - up.x * fall) * dt;
    desired.y = (desired.y - up.y * fall) * dt;
    desired.z = (desired.z - up.z * fall) * dt;
    this.#addSkid(walker);
  }

  #addSkid({ skid }: Walker): void {
    const { dt } = this.#roster;
    desired.x += skid.x * dt;
    desired.y += skid.y * dt;
    desired.z += skid.z * dt;
  }

  /** With no gravity there is no ground, as in a game seen from above: it only slides. */
  #float(walker: Walker): void {
    const { dt } = this.#roster;
    desired.x = walker.pace.x * dt;
    desired.y = walker.pace.y * dt;
    desired.z = walker.pace.z * dt;
    this.#addSkid(walker);
    walker.velocity.set(0, 0, 0);
    walker.jumpSpeed = 0;
    walker.isInFlight = walker.isGrounded = walker.isAloft = walker.isLeaving = false;
    walker.platform = undefined;
    this.#start(walker, false);
    this.#slider.records = true;
    this.#slider.slide(walker.end, desired);
    this.#finish(walker, false);
  }

  #fall(walker: Walker): void {
    const { velocity, figure } = walker;
    const { backend, unitsPerMeter } = this.#simulation.model;
    const { up } = figure;
    const speed = -(velocity.x * up.x + velocity.y * up.y + velocity.z * up.z);
    const fastest = 0.9 * backend.capabilities.maxLinearSpeed * unitsPerMeter;
    const gain = walker.isInFlight && Math.abs(speed) < fastest ? this.#gravity * this.#roster.dt : 0;
    velocity.x -= up.x * gain;
    velocity.y -= up.y * gain;
    velocity.z -= up.z * gain;
  }

  #readOrigin({ body, origin }: Walker): Vector {
    return origin.copy(this.#simulation.model.motion.getPose(body.slot, pose).position);
  }

  /** Leaves any overlap, and returns the ground that it then stands on. */
  #start(walker: Walker, dropsThrough: boolean): Footing | undefined {
    const caster = this.#caster;
    const origin = this.#readOrigin(walker);
    const isPlaced = wasPlaced(walker, origin);
    walker.isPlanned = false;
    caster.begin(walker);
    caster.ledges.dropsAll = dropsThrough;
    caster.prepare(origin, desired);
    if (walker.isDropping && !dropsThrough) {
      caster.measureAround(origin);
      walker.isDropping = caster.ledges.dropsNear = caster.ledges.areAtFeet(caster.figure);
    }
    this.#slider.records = false;
    walker.isSqueezed = this.#escape.run(walker.start.copy(origin), isPlaced);
    walker.pushRank = this.#escape.pushRank;
    walker.end.copy(walker.start);
    return this.#findGround(walker, walker.start, isPlaced) ? this.ground : undefined;
  }

  #findGround(walker: Walker, position: Vector, isPlaced: boolean): boolean {
    const { ground } = this;
    const { skin, up } = walker.figure;
    ground.reach = skin * (CONTACT_GAP + (walker.isGrounded || isPlaced ? 1 : 0));
    if (!ground.find(position)) return false;
    if (!walker.isInFlight) return true;
    const { x, y, z } = difference(walker.velocity, this.#readGroundVelocity(ground, drift), foot);
    return x * up.x + y * up.y + z * up.z < skin / 100;
  }

  /** Leaves the ground's velocity in `drift`. */
  #isLeftBehind(walker: Walker, ground: Footing): boolean {
    const { up } = walker.figure;
    const { x, y, z } = difference(walker.velocity, this.#readGroundVelocity(ground, drift), foot);
    const { body } = ground.support.collider;
    if (body.props.type !== 'dynamic' || body !== walker.bearer) return false;
    return x * up.x + y * up.y + z * up.z > DROP_SPEED * body.context.unitsPerMeter;
  }

  /** Also leaves the point that the ground carries in `foot`, and a conveyor's velocity in `belt`. */
  #readGroundVelocity({ hit, support }: Footing, out: Vector): Vector {
    const { convex, skin } = this.#caster.figure;
    const { collider } = support;
    const { dt } = this.#roster;
    // For a capsule that is the centre of its lower cap, which keeps its distance from a platform that tilts.
    const height = convex.margin + skin;
    foot.x = hit.point.x + hit.normal.x * height;
    foot.y = hit.point.y + hit.normal.y * height;
    foot.z = hit.point.z + hit.normal.z * height;
    belt.copy(collider.props.surfaceVelocity);
    if (!belt.isZero()) flatten(belt.rotate(collider.worldPose(frame).rotation), support.slope);
    this.#forecast.liftOf(this.#caster.walker, collider.body, foot, out);
    out.x = out.x / dt + belt.x;
    out.y = out.y / dt + belt.y;
    out.z = out.z / dt + belt.z;
    return out;
  }

  #go(walker: Walker, ground: Footing | undefined, isFrozen: boolean): void {
    const caster = this.#caster;
    walker.isAloft = !ground && !isFrozen;
    walker.isLeaving = isUpward(desired, walker.figure.up);
    if (ground) this.#board(walker, ground);
    else walker.platform = undefined;
    caster.skip = walker.isAloft ? this.#skipsMovers : undefined;
    this.#slider.records = true;
    const landing = this.#gait.go(walker.end, desired, ground);
    caster.skip = undefined;
    walker.isGrounded = landing !== undefined;
    if (landing) {
      walker.isDropping = false;
      // What it has just landed on is met in that body's frame no longer.
      if (landing.support.collider.body.props.type !== 'static') walker.isAloft = false;
      this.#board(walker, landing);
    }
    this.#finish(walker, ground !== undefined);
  }

  #board(walker: Walker, ground: Footing): void {
    const { body } = ground.support.collider;
    this.#readGroundVelocity(ground, drift);
    walker.platform = body;
    walker.lastGround = body.props.type === 'dynamic' ? body : undefined;
    walker.foot.copy(foot);
    walker.belt.copy(belt);
  }

  #finish(walker: Walker, wasOnGround: boolean): void {
    const { touches, intent, origin, end, figure } = walker;
    const { dt } = this.#roster;
    this.#slider.records = false;
    intent.x = desired.x / dt;
    intent.y = desired.y / dt;
    intent.z = desired.z / dt;
    // Rounding must not keep a character that stands still on the move.
    const { x, y, z } = difference(end, origin, drift);
    if (Math.abs(x) + Math.abs(y) + Math.abs(z) < figure.skin * 1e-6) end.copy(origin);
    walker.wasOnGround = wasOnGround;
    if (this.#caster.surroundings.isLively) walker.stillSteps = -1;
    walker.ownTouches = touches.count;
    walker.isPlanned = walker.hasNewTouches = true;
    this.#roster.allowFor(walker);
  }
}

function wasPlaced({ hasMoved, place }: Walker, position: Vector): boolean {
  return !hasMoved || !position.equals(place);
}
