import { type Chassis, Row } from './chassis.js';
import { Footing } from './ground.js';
import type { Mount } from './layout.js';
import type { State } from './state.js';

/** The slip angle at which a tyre grips most. One that does not steer is stiffer, so a vehicle runs wide before it spins. */
export const PEAK_SLIP = 0.1;
const FIXED_PEAK_SLIP = 0.07;
/** By this slip angle the grip has fallen to `SLIDING` of its peak. */
const FULL_SLIP = 0.6;
const SLIDING = 0.85;
/** A wheel that does not steer keeps this much of its grip for holding its line, whatever the pedals ask. */
const KEPT_ASIDE = 0.95;
/** Over how many solves a wheel that is past its travel, as on a high kerb, lifts the chassis. */
const BUMP_STOP = 10;
/** Over how many solves a tread that holds still takes back its stretch. */
const RECOVERY = 4;

/**
 * One wheel's share of a solve. The spring and the slip curve are solved for the velocities at the solve's end, which
 * is stable at any stiffness and lets a tyre hold still.
 */
export class Tyre {
  readonly footing = new Footing();
  readonly spring = new Row();
  readonly along = new Row();
  readonly aside = new Row();
  readonly rows = [this.spring, this.along, this.aside];
  /** Where its tread is stretched to, along and aside, while it holds still. */
  stretchAlong = 0;
  stretchAside = 0;
  isGrounded = false;
  compression = 0;
  /** The anti-roll bar's force. */
  bar = 0;
  /** Its coefficient of friction on this ground. */
  friction = 0;
  /** The impulse that the engine gives, and the most that the brakes take. */
  drive = 0;
  brake = 0;
  isLocked = false;
  dt = 0;
  /** The speed at which it rolls, and its slip angle, as the solve begins. */
  rolling = 0;
  slipAngle = 0;
  /** Whether the last pass asked more of it than it had, along and aside. */
  spins = false;
  skids = false;

  /** Points the three rows. A steered wheel points along its own circle about the middle of the turn. */
  aim({ forward, right }: Chassis, mount: Mount, { curvature }: State): void {
    const { spring, along, aside } = this;
    const { x, y, z } = this.footing.normal;
    const turn = +mount.steers * curvature;
    const ahead = 1 - turn * mount.aside;
    const across = turn * mount.ahead;
    const headingX = forward.x * ahead + right.x * across;
    const headingY = forward.y * ahead + right.y * across;
    const headingZ = forward.z * ahead + right.z * across;
    const a = headingY * z - headingZ * y;
    const b = headingZ * x - headingX * z;
    const c = headingX * y - headingY * x;
    const scale = 1 / Math.max(Math.sqrt(a * a + b * b + c * c), 1e-30);
    spring.x = x;
    spring.y = y;
    spring.z = z;
    aside.x = a * scale;
    aside.y = b * scale;
    aside.z = c * scale;
    along.x = (y * c - z * b) * scale;
    along.y = (z * a - x * c) * scale;
    along.z = (x * b - y * a) * scale;
  }

  solveSpring(chassis: Chassis, { stiffness, damping, droop, travel }: Mount): void {
    const { spring, dt, compression } = this;
    spring.measure(chassis);
    const free = spring.speed - spring.response * spring.impulse;
    const force = stiffness * (compression + droop) + this.bar;
    const drag = (damping + stiffness * dt) * dt;
    const sprung = (force * dt - drag * free) / (1 + drag * spring.response);
    // The stop lets the wheel reach its travel and no further, and so takes a hard landing without a rebound.
    const room = (travel - compression) / ((compression < travel ? 1 : BUMP_STOP) * dt);
    const stopped = (-room - free) / spring.response;
    spring.wanted = Math.max(0, sprung, stopped);
    spring.apply(chassis);
  }

  solveGrip(chassis: Chassis, { steers }: Mount): void {
    const { along, aside, dt, drive, brake, isLocked } = this;
    const recovery = 1 / (RECOVERY * dt);
    const peak = steers ? PEAK_SLIP : FIXED_PEAK_SLIP;
    const past = isLocked ? 1 : Math.min(Math.max((this.slipAngle - peak) / (FULL_SLIP - peak), 0), 1);
    const most = this.friction * this.spring.impulse * (1 - (1 - SLIDING) * past);
    const give = isLocked || most === 0 ? 0 : (Math.abs(this.rolling) * peak) / most;
    along.measure(chassis);
    aside.measure(chassis);
    const hold = along.impulse - (along.speed + this.stretchAlong * recovery) / along.response;
    let x = isLocked ? hold : drive + Math.min(Math.max(hold - drive, -brake), brake);
    let y = (aside.impulse * aside.response - aside.speed - this.stretchAside * recovery) / (aside.response + give);
    if (isLocked) {
      // Both go by one response, so that it drags against the way that it slides.
      const response = Math.max(along.response, aside.response);
      x = along.impulse + ((x - along.impulse) * along.response) / response;
      y = aside.impulse + ((y - aside.impulse) * aside.response) / response;
    } else {
      this.skids = Math.abs(y) > most;
      y = Math.min(Math.max(y, -most), most);
      const kept = steers ? 0 : Math.min(Math.abs(y), KEPT_ASIDE * most);
      const room = Math.sqrt(most * most - kept * kept);
      this.spins = Math.abs(x) > room;
      x = Math.min(Math.max(x, -room), room);
    }
    // The friction circle.
    const total = Math.sqrt(x * x + y * y);
    const scale = total > most ? most / total : 1;
    if (isLocked) this.spins = this.skids = scale < 1;
    along.wanted = x * scale;
    aside.wanted = y * scale;
    along.apply(chassis);
    aside.apply(chassis);
  }
}
