import { ASLEEP, Body, type BodyRecord, Scene, type Simulation } from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';
import { Chassis } from './chassis.js';
import { Driveline } from './driveline.js';
import { Foresight } from './foresight.js';
import { Ground, GroundFinder } from './ground.js';
import { type Layout, layoutOf } from './layout.js';
import type { Settings } from './read-desc.js';
import { COMPRESSION, FORCES, ROLL, SLIP, SPIN, STRETCH, STRIDE, type State } from './state.js';
import { Tyre } from './tyre.js';
import { WheelView } from './wheel.js';

const MOST_PASSES = 3;
/** Each solve starts from the last one's impulses, and stops at a pass that changes them by this share of the weight. */
const SETTLED = 0.005;
/** Tyres push this much of the way from the centre of mass down to the ground, so a vehicle leans but stays on its wheels. */
const ROLL_ARM = 0.35;
const PITCH_ARM = 0.6;
/** The friction of a collider that sets none. */
const USUAL_FRICTION = 0.5;
/** In m/s²: the most that a wheel accelerates what it stands on, so that it does not fire a pebble. */
const MOST_KICK = 400;
/** In m/s: slower than this, a wheel holds its place rather than its speed. */
const CREEP = 0.05;
/** In metres: a sleeping vehicle wakes if its ground moves this far. */
const SHIFT = 0.005;

/** In m/s: nothing this fast falls asleep. */
const BRISK = 1;

// One vehicle is solved at a time, and sharing these keeps them in the processor's cache.
const chassis = new Chassis();
const tyres: Tyre[] = [];
const force = new Vector();

/** A vehicle's wheels, and the forces that they give in each solve. */
export class RunningGear {
  readonly layout: Layout;
  readonly views: readonly WheelView[];
  readonly grounds: readonly Ground[];
  readonly #settings: Settings;
  readonly #state: State;
  readonly #simulation: Simulation;
  readonly #body: BodyRecord;
  readonly #finder: GroundFinder;
  readonly #driveline: Driveline;
  readonly #foresight: Foresight;

  constructor(settings: Settings, state: State) {
    const layout = layoutOf(settings);
    this.layout = layout;
    this.grounds = Ground.list(layout.mounts.length);
    this.views = layout.mounts.map(
      (_, index) => new WheelView(settings.chassis, layout, state, index, this.grounds[index]),
    );
    this.#settings = settings;
    this.#state = state;
    this.#simulation = Scene.simulationOf(settings.chassis.scene);
    this.#body = Body.recordOf(settings.chassis) as BodyRecord;
    this.#finder = GroundFinder.of(this.#simulation);
    this.#driveline = new Driveline(settings, layout, this.#body.context);
    const reach = Math.max(...layout.mounts.map(({ position, radius }) => position.length() + radius));
    this.#foresight = new Foresight(settings.gravity, reach);
    while (tyres.length < layout.mounts.length) tyres.push(new Tyre());
  }

  /** Call with 1 as it joins the scene, and -1 as it leaves. */
  count(change: 1 | -1): void {
    this.#finder.surroundings.vehicles += change;
  }

  /** Finds each wheel's ground again, as when a file is loaded. */
  refresh(): void {
    this.#cast(0, this.grounds.length);
  }

  solve(dt: number): void {
    const body = this.#body;
    const { props, context, slot } = body;
    if (props.type !== 'dynamic' || !props.enabled) return;
    if (context.motion.has(slot, ASLEEP) && !this.#isDisturbed()) return;
    const count = this.grounds.length;
    this.#driveline.dt = this.#foresight.dt = dt;
    this.#cast(0, count);
    chassis.loadMotion(body);
    this.#readControls();
    this.#foresee();
    for (let i = 0; i < count; i++) this.#place(i);
    this.#iterate();
    chassis.advance();
    this.#foresight.remember(this.#state.foresight, chassis);
    for (let i = 0; i < count; i++) this.#finish(i);
    this.#push();
  }

  /** Finds the ground of the wheels from `first` up to `end`. */
  #cast(first: number, end: number): void {
    const { layout } = this;
    const finder = this.#finder;
    const { caster } = finder;
    chassis.loadPose(this.#body, layout);
    chassis.bound(layout.middle, layout.halfSize, finder.bounds);
    caster.direction.copy(chassis.up).scale(-1);
    finder.gather(this.#body);
    for (let i = first; i < end; i++) {
      const tyre = tyres[i];
      const { top, reach, droop } = layout.mounts[i];
      chassis.toWorld(top, caster.start.position);
      caster.reach = reach;
      tyre.isGrounded = finder.cast(this.grounds[i], tyre.footing);
      tyre.compression = +tyre.isGrounded * (reach - caster.reach) - droop;
    }
  }

  /** Looks under one wheel in each step. */
  #isDisturbed(): boolean {
    const { state, unitsPerMeter } = this.#body.context;
    const index = state.stepCount % this.grounds.length;
    const tyre = tyres[index];
    this.#cast(index, index + 1);
    const shift = Math.abs(tyre.compression - this.#state.wheels[index * STRIDE + COMPRESSION]);
    return shift > SHIFT * unitsPerMeter || (tyre.isGrounded && !tyre.footing.velocity.isZero());
  }

  /** Also keeps the vehicle awake while it is driven or carried. */
  #readControls(): void {
    const body = this.#body;
    const state = this.#state;
    const driveline = this.#driveline;
    const { forward, linear } = chassis;
    let staysAwake = body.context.motion.has(body.slot, ASLEEP) || state.throttle !== 0;
    let grounded = 0;
    let groundSpeed = 0;
    for (let i = 0; i < this.grounds.length; i++) {
      if (!tyres[i].isGrounded) continue;
      const { x, y, z } = tyres[i].footing.velocity;
      groundSpeed += x * forward.x + y * forward.y + z * forward.z;
      grounded++;
      // A sleeper would stop weighing on it.
      staysAwake ||= x !== 0 || y !== 0 || z !== 0;
    }
    const speed = linear.x * forward.x + linear.y * forward.y + linear.z * forward.z;
    if (staysAwake && Math.abs(speed) < BRISK * body.context.unitsPerMeter) this.#simulation.sleep.wake(body);
    if (grounded > 0) state.groundSpeed = groundSpeed / grounded;
    driveline.speed = speed - state.groundSpeed;
    driveline.steer(state);
    driveline.readPedals(state);
  }

  #place(index: number): void {
    const tyre = tyres[index];
    const { dt } = this.#driveline;
    const { mounts } = this.layout;
    const mount = mounts[index];
    const { collider } = this.grounds[index];
    const { spring, along, aside, footing } = tyre;
    const { wheels } = this.#state;
    const at = index * STRIDE;
    tyre.dt = dt;
    if (!collider) {
      spring.impulse = along.impulse = aside.impulse = 0;
      return;
    }
    const other = mount.partner < 0 ? index : mount.partner;
    const stiffness = (this.#settings.antiRoll * (mount.stiffness + mounts[other].stiffness)) / 2;
    tyre.bar = +tyres[other].isGrounded * stiffness * (tyre.compression - tyres[other].compression);
    tyre.friction = mount.grip * Math.sqrt(collider.props.friction / USUAL_FRICTION);
    tyre.aim(chassis, mount, this.#state);
    // Every wheel may be on this one body, and its edge gives about four times as easily as its middle.
    const response = collider.body.props.type === 'dynamic' ? (4 * mounts.length) / collider.body.mass.mass : 0;
    spring.groundResponse = along.groundResponse = aside.groundResponse = response;
    spring.impulse = wheels[at + FORCES] * dt;
    along.impulse = wheels[at + FORCES + 1] * dt;
    aside.impulse = wheels[at + FORCES + 2] * dt;
    const { center } = chassis;
    const { point } = footing;
    const height = (center.x - point.x) * spring.x + (center.y - point.y) * spring.y + (center.z - point.z) * spring.z;
    along.height = (1 - PITCH_ARM) * height;
    aside.height = (1 - ROLL_ARM) * height;
    chassis.place(tyre.rows, footing);
    const sliding = aside.speed;
    const creep = CREEP * this.#body.context.unitsPerMeter;
    tyre.rolling = along.speed;
    tyre.slipAngle = Math.abs(sliding) / (Math.abs(tyre.rolling) + 10 * creep);
    // Forces that it cannot foresee, such as a load's weight on a slope, would otherwise make it creep.
    const isStill = Math.abs(tyre.rolling) + Math.abs(sliding) < creep && this.#state.throttle === 0;
    tyre.stretchAlong = isStill ? wheels[at + STRETCH] + tyre.rolling * dt : 0;
    tyre.stretchAside = isStill ? wheels[at + STRETCH + 1] + sliding * dt : 0;
  }

  /** Sets the chassis's free velocities, and the air's impulse. */
  #foresee(): void {
    const { freeLinear, inverseMass } = chassis;
    const { dt } = this.#driveline;
    const { context, props } = this.#body;
    this.#foresight.anticipate(this.#state.foresight, chassis);
    const { x, y, z } = freeLinear;
    const resistance = this.#settings.drag * Math.sqrt(x * x + y * y + z * z) * dt;
    const drag = -resistance / (1 + resistance * inverseMass);
    const fall = props.gravityScale * dt;
    const { gravity } = context.state;
    chassis.impulse.x = x * drag;
    chassis.impulse.y = y * drag;
    chassis.impulse.z = z * drag;
    freeLinear.x += gravity[0] * fall;
    freeLinear.y += gravity[1] * fall;
    freeLinear.z += gravity[2] * fall;
  }

  #iterate(): void {
    const { mounts } = this.layout;
    const driveline = this.#driveline;
    const slight = (SETTLED * this.#settings.gravity * driveline.dt) / chassis.inverseMass;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      chassis.stirred = 0;
      for (let i = 0; i < mounts.length; i++) if (tyres[i].isGrounded) tyres[i].solveSpring(chassis, mounts[i]);
      driveline.share(this.#state, tyres);
      for (let i = 0; i < mounts.length; i++) if (tyres[i].isGrounded) tyres[i].solveGrip(chassis, mounts[i]);
      if (chassis.stirred <= slight) break;
    }
  }

  /** Pushes a wheel's ground back, and keeps what the next solve needs. */
  #finish(index: number): void {
    const tyre = tyres[index];
    const { collider } = this.grounds[index];
    const { spring, along, aside, drive, rolling, slipAngle, dt } = tyre;
    const { wheels } = this.#state;
    const at = index * STRIDE;
    const rate = 1 / dt;
    if (collider?.body.props.type === 'dynamic') this.#pushBack(index, collider.body);
    wheels[at + COMPRESSION] = tyre.compression;
    wheels[at + FORCES] = spring.impulse * rate;
    wheels[at + FORCES + 1] = along.impulse * rate;
    wheels[at + FORCES + 2] = aside.impulse * rate;
    wheels[at + STRETCH] = collider && !tyre.spins ? tyre.stretchAlong : 0;
    wheels[at + STRETCH + 1] = collider && !tyre.skids ? tyre.stretchAside : 0;
    if (collider) {
      const { unitsPerMeter } = this.#body.context;
      // A wheel has no inertia of its own, so wheelspin is only for show: what the tyre could not take of the drive.
      const excess = tyre.spins && drive !== 0 ? Math.min(Math.max(1 - along.impulse / drive, 0), 1) : 0;
      const lengthwise = tyre.isLocked ? +tyre.spins : excess;
      const tread = rolling + Math.sign(drive) * excess * (Math.abs(rolling) + 5 * unitsPerMeter);
      wheels[at + SLIP] = Math.min(Math.sqrt(lengthwise * lengthwise + slipAngle * slipAngle), 1);
      wheels[at + SPIN] = tyre.isLocked ? 0 : tread / this.layout.mounts[index].radius;
    } else {
      wheels[at + SLIP] = 0;
    }
    const roll = wheels[at + ROLL] + wheels[at + SPIN] * dt;
    wheels[at + ROLL] = Math.abs(roll) < 2 * Math.PI ? roll : roll % (2 * Math.PI);
  }

  #push(): void {
    const { impulse, moment } = chassis;
    const rate = 1 / this.#driveline.dt;
    const depth = this.#body.context.dimensions === 3 ? rate : 0;
    impulse.x *= rate;
    impulse.y *= rate;
    impulse.z *= depth;
    moment.x *= depth;
    moment.y *= depth;
    moment.z *= rate;
    this.#simulation.bodyEdits.applyForce(this.#body, impulse, moment, false);
  }

  #pushBack(index: number, body: BodyRecord): void {
    const { spring, along, aside, footing, rolling, dt } = tyres[index];
    const { unitsPerMeter } = body.context;
    const x = spring.x * spring.impulse + along.x * along.impulse + aside.x * aside.impulse;
    const y = spring.y * spring.impulse + along.y * along.impulse + aside.y * aside.impulse;
    const z = spring.z * spring.impulse + along.z * along.impulse + aside.z * aside.impulse;
    const rate = -Math.min(1 / dt, (MOST_KICK * unitsPerMeter * body.mass.mass) / Math.sqrt(x * x + y * y + z * z));
    force.x = x * rate;
    force.y = y * rate;
    force.z = z * rate;
    const previous = this.#state.wheels[index * STRIDE + FORCES] * dt;
    const isChanging = Math.abs(spring.impulse - previous) > 0.01 * spring.impulse;
    body.handle.applyForce(force, footing.point, isChanging || Math.abs(rolling) > CREEP * unitsPerMeter);
  }
}
