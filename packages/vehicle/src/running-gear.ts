import type { PhysicsBody } from '@anyphys/core';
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

const PASSES = 3;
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

// One vehicle is solved at a time.
const chassis = new Chassis();
const forward = new Vector();
const up = new Vector();
const right = new Vector();
const point = new Vector();
const force = new Vector();

/** A vehicle's wheels, and the forces that they give in each solve. */
export class RunningGear {
  readonly layout: Layout;
  readonly views: readonly WheelView[];
  readonly #settings: Settings;
  readonly #state: State;
  readonly #body: PhysicsBody;
  readonly #tyres: readonly Tyre[];
  readonly #grounds: readonly Ground[];
  /** Where each wheel's ray starts. */
  readonly #tops: readonly Vector[];
  readonly #finder: GroundFinder;
  readonly #driveline: Driveline;
  readonly #foresight: Foresight;

  constructor(settings: Settings, state: State) {
    const layout = layoutOf(settings);
    this.layout = layout;
    this.#grounds = layout.mounts.map(() => new Ground());
    this.views = layout.mounts.map(
      (_, index) => new WheelView(settings.chassis, layout, state, index, this.#grounds[index]),
    );
    this.#settings = settings;
    this.#state = state;
    this.#body = settings.chassis;
    this.#tyres = layout.mounts.map((mount) => new Tyre(mount));
    this.#tops = layout.mounts.map(() => new Vector());
    this.#finder = new GroundFinder(settings.chassis);
    this.#driveline = new Driveline(settings, layout);
    const reach = Math.max(...layout.mounts.map(({ position, radius }) => position.length() + radius));
    this.#foresight = new Foresight(settings.gravity, reach);
  }

  /** Finds each wheel's ground again, as after a restore. */
  refresh(): void {
    this.#face();
    this.#cast(0, this.#tyres.length);
  }

  solve(dt: number): void {
    const body = this.#body;
    const state = this.#state;
    const tyres = this.#tyres;
    const driveline = this.#driveline;
    if (body.type !== 'dynamic' || !body.enabled || (body.sleeping && !this.#isDisturbed())) return;
    let staysAwake = body.sleeping || state.throttle !== 0;
    let grounded = 0;
    let groundSpeed = 0;
    this.#face();
    chassis.loadMotion(body);
    this.#cast(0, tyres.length);
    for (let i = 0; i < tyres.length; i++) {
      const { collider, velocity } = this.#grounds[i];
      if (!collider) continue;
      groundSpeed += velocity.dot(forward);
      grounded++;
      // A sleeper would stop weighing on it.
      staysAwake ||= !velocity.isZero();
    }
    if (staysAwake) body.wake();
    if (grounded > 0) state.groundSpeed = groundSpeed / grounded;
    driveline.dt = dt;
    driveline.speed = chassis.linear.dot(forward) - state.groundSpeed;
    driveline.steer(state);
    driveline.readPedals(state);
    for (let i = 0; i < tyres.length; i++) this.#place(i);

    this.#foresight.dt = dt;
    this.#foresight.anticipate(state.foresight, chassis);
    const air = this.#settings.drag * chassis.linear.length() * dt;
    chassis.impulse.addScaled(chassis.linear, -air / (1 + air * chassis.inverseMass));
    chassis.linear.addScaled(chassis.impulse, chassis.inverseMass);
    chassis.linear.addScaled(body.scene.getGravity(force), body.gravityScale * dt);
    for (let i = 0; i < tyres.length; i++) if (tyres[i].isGrounded) tyres[i].startFromLast(chassis);
    for (let pass = 0; pass < PASSES && grounded > 0; pass++) {
      for (let i = 0; i < tyres.length; i++) if (tyres[i].isGrounded) tyres[i].solveSpring(chassis);
      driveline.share(state, tyres);
      for (let i = 0; i < tyres.length; i++) if (tyres[i].isGrounded) tyres[i].solveGrip(chassis);
    }
    this.#foresight.remember(state.foresight, chassis);
    for (let i = 0; i < tyres.length; i++) this.#finish(i);
    body.applyForce(chassis.impulse.scale(1 / dt), undefined, false);
    body.applyTorque(chassis.moment.scale(1 / dt), false);
  }

  #face(): void {
    const { layout } = this;
    const { rotation } = chassis.loadPose(this.#body);
    forward.copy(layout.forward).rotate(rotation);
    up.copy(layout.up).rotate(rotation);
    right.copy(forward).cross(up);
  }

  /** Finds the ground of the wheels from `first` up to `end`. */
  #cast(first: number, end: number): void {
    const finder = this.#finder;
    const { bounds, direction } = finder;
    direction.copy(up).scale(-1);
    bounds.clear();
    for (let i = first; i < end; i++) {
      const { position, radius, travel, droop } = this.#tyres[i].mount;
      const top = chassis.pose.toWorld(this.#tops[i].copy(position)).addScaled(up, travel);
      bounds.include(top).include(point.copy(top).addScaled(direction, travel + droop + radius));
    }
    finder.gather();
    for (let i = first; i < end; i++) {
      const tyre = this.#tyres[i];
      const ground = this.#grounds[i];
      const { radius, travel, droop } = tyre.mount;
      finder.origin.copy(this.#tops[i]);
      finder.reach = travel + droop + radius;
      finder.cast(ground);
      tyre.isGrounded = ground.collider !== undefined;
      tyre.compression = tyre.isGrounded ? travel + radius - ground.hit.distance : -droop;
    }
  }

  /** Looks under one wheel in each step. */
  #isDisturbed(): boolean {
    const { scene } = this.#body;
    const index = scene.stepCount % this.#tyres.length;
    const tyre = this.#tyres[index];
    this.#face();
    this.#cast(index, index + 1);
    const shift = Math.abs(tyre.compression - this.#state.wheels[index * STRIDE + COMPRESSION]);
    return shift > SHIFT * scene.unitsPerMeter || (tyre.isGrounded && !this.#grounds[index].velocity.isZero());
  }

  #place(index: number): void {
    const tyre = this.#tyres[index];
    const { dt } = this.#driveline;
    const { collider, hit, velocity } = this.#grounds[index];
    const { spring, along, aside, mount } = tyre;
    const { curvature, wheels } = this.#state;
    const at = index * STRIDE;
    tyre.dt = dt;
    spring.impulse = along.impulse = aside.impulse = 0;
    if (!collider) return;
    const partner = mount.partner < 0 ? tyre : this.#tyres[mount.partner];
    const stiffness = (this.#settings.antiRoll * (mount.stiffness + partner.mount.stiffness)) / 2;
    tyre.bar = partner.isGrounded ? stiffness * (tyre.compression - partner.compression) : 0;
    tyre.friction = mount.grip * Math.sqrt(collider.props.friction / USUAL_FRICTION);
    // Each steered wheel points along its own circle about the middle of the turn.
    along.direction.copy(forward);
    if (mount.steers) along.direction.scale(1 - curvature * mount.aside).addScaled(right, curvature * mount.ahead);
    spring.direction.copy(hit.normal);
    aside.direction.copy(along.direction).cross(hit.normal).normalize();
    along.direction.copy(hit.normal).cross(aside.direction);
    // Every wheel may be on this one body, and its edge gives about four times as easily as its middle.
    const response = collider.body.props.type === 'dynamic' ? (4 * this.#tyres.length) / collider.body.mass.mass : 0;
    spring.groundResponse = along.groundResponse = aside.groundResponse = response;
    spring.previous = wheels[at + FORCES] * dt;
    along.previous = wheels[at + FORCES + 1] * dt;
    aside.previous = wheels[at + FORCES + 2] * dt;
    const height = force.copy(chassis.center).sub(hit.point).dot(hit.normal);
    spring.place(chassis, point.copy(hit.point), velocity);
    along.place(chassis, point.addScaled(hit.normal, (1 - PITCH_ARM) * height), velocity);
    aside.place(chassis, point.addScaled(hit.normal, (PITCH_ARM - ROLL_ARM) * height), velocity);
    along.measure(chassis);
    aside.measure(chassis);
    const sliding = aside.speed + response * aside.previous;
    const creep = CREEP * this.#body.scene.unitsPerMeter;
    tyre.rolling = along.speed + response * along.previous;
    tyre.slipAngle = Math.abs(sliding) / (Math.abs(tyre.rolling) + 10 * creep);
    // Forces that it cannot foresee, such as a load's weight on a slope, would otherwise make it creep.
    const isStill = Math.abs(tyre.rolling) + Math.abs(sliding) < creep && this.#state.throttle === 0;
    tyre.stretch.x = isStill ? wheels[at + STRETCH] + tyre.rolling * dt : 0;
    tyre.stretch.y = isStill ? wheels[at + STRETCH + 1] + sliding * dt : 0;
  }

  /** Adds a wheel's impulses to the chassis's, pushes its ground back, and keeps what the next solve needs. */
  #finish(index: number): void {
    const tyre = this.#tyres[index];
    const { collider, hit } = this.#grounds[index];
    const { spring, along, aside, stretch, mount, dt } = tyre;
    const { wheels } = this.#state;
    const at = index * STRIDE;
    wheels[at + COMPRESSION] = tyre.compression;
    wheels[at + FORCES] = spring.impulse / dt;
    wheels[at + FORCES + 1] = along.impulse / dt;
    wheels[at + FORCES + 2] = aside.impulse / dt;
    wheels[at + STRETCH] = collider && !tyre.spins ? stretch.x : 0;
    wheels[at + STRETCH + 1] = collider && !tyre.skids ? stretch.y : 0;
    wheels[at + SLIP] = 0;
    if (collider) {
      const { unitsPerMeter } = this.#body.scene;
      // A wheel has no inertia of its own, so wheelspin is only for show: what the tyre could not take of the drive.
      const excess =
        tyre.spins && tyre.drive !== 0 ? Math.min(Math.max(1 - along.impulse / (tyre.drive * dt), 0), 1) : 0;
      const lengthwise = tyre.isLocked ? +tyre.spins : excess;
      const tread = tyre.rolling + Math.sign(tyre.drive) * excess * (Math.abs(tyre.rolling) + 5 * unitsPerMeter);
      wheels[at + SLIP] = Math.min(Math.sqrt(lengthwise * lengthwise + tyre.slipAngle * tyre.slipAngle), 1);
      wheels[at + SPIN] = tyre.isLocked ? 0 : tread / mount.radius;
      spring.addTo(chassis);
      along.addTo(chassis);
      aside.addTo(chassis);
      if (collider.body.props.type === 'dynamic') this.#pushBack(tyre, collider.body.handle, hit.point);
    }
    wheels[at + ROLL] = (wheels[at + ROLL] + wheels[at + SPIN] * dt) % (2 * Math.PI);
  }

  #pushBack({ spring, along, aside, rolling, dt }: Tyre, body: PhysicsBody, point: Vector): void {
    const { unitsPerMeter } = body.scene;
    force.copy(spring.direction).scale(-spring.impulse);
    force.addScaled(along.direction, -along.impulse).addScaled(aside.direction, -aside.impulse);
    force.scale(Math.min(1 / dt, (MOST_KICK * unitsPerMeter * body.mass) / force.length()));
    const isChanging = Math.abs(spring.impulse - spring.previous) > 0.01 * spring.impulse;
    body.applyForce(force, point, isChanging || Math.abs(rolling) > CREEP * unitsPerMeter);
  }
}
