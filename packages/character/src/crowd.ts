import {
  type BodyRecord,
  CONTACT_REPORTING,
  type ColliderRecord,
  POSE,
  type Simulation,
  type System,
} from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';
import { Forecast } from './bodies/forecast.js';
import { pushBodies } from './bodies/pushes.js';
import { Reports } from './bodies/reports.js';
import { Rest } from './bodies/rest.js';
import { MUCH_HEAVIER, Rider } from './bodies/rider.js';
import { Weight } from './bodies/weight.js';
import { Caster } from './geometry/caster.js';
import type { Touch } from './model/hit.js';
import { Roster } from './model/roster.js';
import { difference } from './model/vectors.js';
import { DEFAULT_MASS, type Walker } from './model/walker.js';
import { Brakes } from './motion/brakes.js';
import { Gait } from './motion/gait.js';
import { Planner } from './motion/planner.js';
import { Slider } from './motion/slider.js';

const crowds = new WeakMap<Simulation, Crowd>();
const pose = new Transform();
const here = new Transform();
const shift = new Vector();

/**
 * The system that runs a scene's characters.
 *
 * A character's own motion is planned when the game calls `move`, or else as the step begins. By then every `moveTo` is
 * known, so platforms and pushers are added, and the body is led to the result. After the solve it makes up for
 * whatever its platform did that could not be foreseen.
 */
export class Crowd implements System {
  readonly simulation: Simulation;
  readonly roster = new Roster();
  readonly caster: Caster;
  readonly slider: Slider;
  readonly planner: Planner;
  readonly #forecast: Forecast;
  readonly #rider: Rider;
  readonly #weight: Weight;
  readonly #reports: Reports;
  readonly #brakes: Brakes;
  readonly #rest: Rest;
  readonly state: Rest['state'];

  static of(simulation: Simulation): Crowd {
    return crowds.get(simulation) ?? new Crowd(simulation);
  }

  private constructor(simulation: Simulation) {
    const { roster } = this;
    const caster = new Caster(simulation, roster);
    const slider = new Slider(caster);
    const gait = new Gait(caster, slider);
    const forecast = new Forecast(simulation, roster);
    this.simulation = simulation;
    this.caster = caster;
    this.slider = slider;
    this.planner = new Planner(simulation, roster, caster, slider, gait, forecast);
    this.#forecast = forecast;
    this.#rider = new Rider(simulation, roster, caster, slider, gait, forecast);
    this.#weight = new Weight(simulation, roster);
    this.#reports = new Reports(simulation, roster, caster, forecast);
    this.#brakes = new Brakes(roster, forecast);
    this.#rest = new Rest(simulation, roster, this.planner, forecast);
    this.state = this.#rest.state;
    roster.dt = simulation.model.settings.timestep;
    roster.stride = 0;
    crowds.set(simulation, this);
    simulation.addSystems({ characters: this });
    simulation.events.listenToScene('acquisition', (dt: number) => {
      roster.dt = dt;
    });
    simulation.model.contactFilters.push((a, b) => !this.#passes(a, b) && !this.#passes(b, a));
    simulation.model.asksAbout = ({ body }) => (roster.of(body)?.ridden ?? roster.of(body)?.chaser) !== undefined;
  }

  /** Plans a move, and returns where it is expected to end. */
  move(walker: Walker, displacement: Vector, dropsThrough: boolean): Vector {
    const { stage, solvesLeft } = this.simulation.model;
    this.planner.move(walker, displacement, dropsThrough, false);
    this.#forecast.reach = this.caster.surroundings.isLively ? 0 : -1;
    const target = this.#rider.run(walker, false);
    // From a listener between two solves, it is too late to wait for the step to begin.
    if (stage === 'solve' || solvesLeft > 0) this.#leadTo(walker, target);
    return target;
  }

  /** Makes a move at once, with the rest of the scene standing still. */
  moveNow(walker: Walker, displacement: Vector, dropsThrough: boolean): Vector {
    this.planner.move(walker, displacement, dropsThrough, true);
    this.#measureTouches(walker);
    walker.isPlanned = false;
    walker.isHasty = true;
    this.teleport(walker, walker.end);
    return walker.end;
  }

  teleport(walker: Walker, position: Vector): void {
    const { model, bodyEdits } = this.simulation;
    walker.place.copy(position);
    walker.hasMoved = true;
    if (model.motion.getPose(walker.body.slot, pose).position.equals(position)) return;
    pose.position.copy(position);
    bodyEdits.teleport(walker.body, pose, 'position');
  }

  added(body: BodyRecord): void {
    this.#rest.disturb(body);
  }

  didChange(body: BodyRecord, change: number): void {
    if (change !== CONTACT_REPORTING) this.#rest.disturb(body);
  }

  beginStep(dt: number): void {
    const { all } = this.roster;
    if (all.length === 0 || this.simulation.model.inert) return;
    this.roster.dt = dt;
    this.#forecast.isFinal = true;
    this.#findReach();
    for (let i = 0; i < all.length; i++) if (all[i].isActive) this.#plan(all[i]);
    for (let i = 0; i < all.length; i++) if (all[i].isActive && !all[i].isResting) this.#lead(all[i]);
    for (let i = 0; i < all.length; i++) all[i].isPlanned = false;
    this.roster.stride = 0;
    this.#forecast.isFinal = this.state.hasLevelChanged = false;
  }

  afterSolve(): void {
    const { model, contacts } = this.simulation;
    const { all } = this.roster;
    if (model.solvesLeft > 0) return;
    for (let i = 0; i < all.length; i++) if (all[i].isActive && !all[i].isResting) this.#settle(all[i]);
    for (let i = 0; i < all.length; i++) {
      if (contacts.state.on && all[i].isActive) this.#reports.send(all[i]);
      if (!all[i].isResting) remember(all[i]);
    }
    this.roster.dt = model.settings.timestep;
  }

  /** How far any body that can push a character may go in this step. */
  #findReach(): void {
    const { model, kinematics } = this.simulation;
    const { all } = this.roster;
    const forecast = this.#forecast;
    const { movers } = kinematics.state;
    const { awake } = model.motion.state;
    let lightest = Infinity;
    for (let i = 0; i < all.length; i++)
      if (all[i].pushable) lightest = Math.min(lightest, all[i].mass || DEFAULT_MASS);
    forecast.reach = -1;
    for (let i = 0; i < movers.size; i++) {
      const body = model.bodies.at(movers.slots[i]);
      if (!this.roster.of(body)) forecast.allowFor(body);
    }
    for (let i = 0; i < awake.size && lightest < Infinity; i++) {
      const body = model.bodies.at(awake.slots[i]);
      if (body.joints.length > 0 || body.mass.mass > MUCH_HEAVIER * lightest) forecast.allowFor(body);
    }
  }

  #plan(walker: Walker): void {
    const { model, kinematics } = this.simulation;
    const { slot } = walker.body;
    const { position } = model.motion.getPose(slot, here);
    walker.figure.refresh(walker.collider, walker.localUp);
    walker.touches.prune();
    // A teleport takes back the move before it.
    walker.isPlanned &&= position.equals(walker.origin);
    walker.isResting = this.#rest.canSkip(walker, position) && !kinematics.state.movers.has(slot);
    if (walker.isPlanned || walker.isResting || this.#isLedByGame(walker)) return;
    if (walker.walks && !walker.isHasty) this.planner.walk(walker);
    else this.#stand(walker);
  }

  /** As in a cutscene. A `moveTo` that only turns it, but for rounding, does not count. */
  #isLedByGame({ body: { slot }, walks, figure }: Walker): boolean {
    const { model, kinematics } = this.simulation;
    if (!kinematics.followsTarget(slot)) return !walks && kinematics.state.movers.has(slot);
    const { x, y, z } = difference(
      kinematics.getTarget(slot, pose).position,
      model.motion.getPose(slot, here).position,
      shift,
    );
    return Math.abs(x) + Math.abs(y) + Math.abs(z) > figure.skin / 10;
  }

  /** A move that was made at once still pushes, in the step after it. */
  #stand(walker: Walker): void {
    if (walker.isHasty) pushBodies(this.simulation, this.roster, walker);
    this.planner.stand(walker);
  }

  #lead(walker: Walker): void {
    walker.isLed = walker.isPlanned;
    if (!walker.isPlanned) {
      walker.platform = undefined;
      walker.stillSteps = 0;
      this.#weight.beforeStep(walker, undefined);
      this.#letPass(walker, undefined, undefined);
      return;
    }
    const rider = this.#rider;
    this.caster.begin(walker);
    const target = rider.run(walker, true);
    this.#measureTouches(walker);
    pushBodies(this.simulation, this.roster, walker);
    this.#weight.beforeStep(walker, walker.isGrounded ? groundOf(walker) : undefined);
    this.#brakes.apply(walker);
    this.#rest.count(walker, target);
    const ground = walker.isGrounded && !rider.isHeldBack ? groundOf(walker)?.collider?.body : undefined;
    this.#letPass(walker, ground?.props.type === 'dynamic' ? ground : undefined, rider.chaser);
    this.#leadTo(walker, target);
  }

  #leadTo(walker: Walker, target: Vector): void {
    const { model, kinematics } = this.simulation;
    const { body, figure } = walker;
    const limit = model.reach * model.unitsPerMeter;
    if (target.x * target.x + target.y * target.y + target.z * target.z > limit * limit) return;
    // Leaving a deep overlap at speed would kick whatever is near.
    const { x, y, z } = difference(walker.start, walker.origin, shift);
    if (x * x + y * y + z * z > figure.radius * figure.radius) this.teleport(walker, walker.start);
    kinematics.getTarget(body.slot, pose).position.copy(target);
    kinematics.moveTo(body, pose);
    walker.place.copy(target);
    walker.hasMoved = true;
  }

  /** Gives each touch the speed at which the two were closing. */
  #measureTouches(walker: Walker): void {
    const { touches, intent, carry, wasOnGround } = walker;
    const { dt } = this.roster;
    for (let i = 0; i < touches.count; i++) {
      const touch = touches.items[i];
      if (!touch.collider || touch.speed > 0 || (touch.isGround && wasOnGround)) continue;
      const { body } = touch.collider;
      const other = this.roster.of(body);
      if (other?.isPlanned) shift.copy(other.intent).scale(dt).add(other.carry);
      else this.#forecast.motionOf(body, touch.point, shift);
      if (wasOnGround) shift.sub(carry);
      const { x, y, z } = touch.normal;
      const closing = (shift.x / dt - intent.x) * x + (shift.y / dt - intent.y) * y + (shift.z / dt - intent.z) * z;
      touch.speed = Math.max(0, closing);
    }
  }

  /** An engine takes a kinematic body for immovable, so it must not see the character meet what moves it. */
  #letPass(walker: Walker, ridden: BodyRecord | undefined, chaser: BodyRecord | undefined): void {
    const { parts } = this.simulation.engine.link;
    const { collider } = walker;
    // The engine may be out of date by itself, as after a scene file is loaded.
    const asks = parts.objects.linked[collider.slot]?.filter.ask === true;
    const isNew = ridden !== walker.ridden || chaser !== walker.chaser;
    const isStale = ridden || chaser ? isNew || !asks : asks && !collider.props.oneWay;
    walker.ridden = ridden;
    walker.chaser = chaser;
    if (isStale) parts.refilter(collider);
  }

  #passes(own: ColliderRecord, { body }: ColliderRecord): boolean {
    const walker = this.roster.of(own.body);
    return walker?.ridden === body || walker?.chaser === body;
  }

  #settle(walker: Walker): void {
    const { model, engine } = this.simulation;
    const { body } = walker;
    if (!walker.isLed) return;
    this.#weight.afterStep(walker);
    if (!this.#rider.correct(walker, model.motion.getPose(body.slot, here).position)) return;
    walker.place.copy(here.position);
    model.motion.advance(body.slot, here);
    engine.link.setPose(body, here);
    model.observers.didChange(body, POSE);
  }
}

function groundOf({ touches }: Walker): Touch | undefined {
  for (let i = touches.count; i--; ) if (touches.items[i].isGround) return touches.items[i];
  return undefined;
}

/** Ends a walker's step. */
function remember(walker: Walker): void {
  const { touches, pressed } = walker;
  if (!walker.hasNewTouches) touches.count = 0;
  walker.pressedCount = touches.count;
  for (let i = 0; i < touches.count; i++) {
    pressed[i].copy(touches.items[i].normal);
    touches.items[i].impulse = 0;
  }
  walker.hasNewTouches = walker.isHasty = false;
}
