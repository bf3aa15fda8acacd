import { cos, sin } from '@anyphys/core/math';
import type { Layout } from './layout.js';
import type { Settings } from './read-desc.js';
import type { State } from './state.js';
import { PEAK_SLIP, type Tyre } from './tyre.js';

/** In m/s. Below the first, an idle vehicle holds still and the throttle changes gear. */
const WALKING = 0.5;
const TOP_REVERSE = 12;
/** Of the load on a wheel that rolls freely. */
const ROLLING_RESISTANCE = 0.015;
/** Seconds for the steering to go from the middle to as far as it may. */
const STEER_TIME = 0.2;

/** Turns the controls into steering, and into each wheel's drive and brake. */
export class Driveline {
  /** These two are set before each solve. */
  speed = 0;
  dt = 0;
  readonly #settings: Settings;
  readonly #layout: Layout;
  readonly #units: { readonly unitsPerMeter: number };
  readonly #tightest: number;
  #push = 0;
  #brake = 0;

  constructor(settings: Settings, layout: Layout, units: { readonly unitsPerMeter: number }) {
    const { maxSteer, chassis } = settings;
    const steers = layout.wheelbase > 0 && chassis.scene.dimensions === 3;
    this.#settings = settings;
    this.#layout = layout;
    this.#units = units;
    this.#tightest = steers ? sin(maxSteer) / cos(maxSteer) / layout.wheelbase : 0;
  }

  /** At speed, full lock is only a little more than the tyres can use, so that a key or a stick is usable there too. */
  steer(state: State): void {
    const { wheelbase, grip } = this.#layout;
    const usable = (grip * this.#settings.gravity) / (this.speed * this.speed) + PEAK_SLIP / 4 / wheelbase;
    const most = Math.min(usable || 0, this.#tightest);
    const wanted = Math.min(Math.max(state.steer * this.#tightest, -most), most);
    const change = (Math.max(most, Math.abs(state.curvature)) * this.dt) / STEER_TIME;
    state.curvature += Math.min(Math.max(wanted - state.curvature, -change), change);
  }

  readPedals(state: State): void {
    const { power, maxForce } = this.#settings;
    const { unitsPerMeter } = this.#units;
    const { speed } = this;
    const isSlow = Math.abs(speed) < WALKING * unitsPerMeter;
    const isAgainst = !isSlow && state.throttle * speed < 0;
    const throttle = isAgainst ? 0 : state.throttle * (1 - state.brake);
    const reverse = throttle < 0 ? Math.min(Math.max(TOP_REVERSE + speed / unitsPerMeter, 0), 1) : 1;
    this.#brake = Math.max(state.brake, isAgainst ? Math.abs(state.throttle) : +(isSlow && state.throttle === 0));
    this.#push = throttle * reverse * Math.min(maxForce, power / (Math.abs(speed) + 1e-9));
  }

  /** Shares the forces by the wheels' loads, as brakes that do not lock and a limited differential would. */
  share(state: State, tyres: readonly Tyre[]): void {
    const { mounts } = this.#layout;
    let total = 1e-30;
    let driven = 1e-30;
    for (let i = 0; i < mounts.length; i++) {
      total += tyres[i].spring.impulse;
      if (mounts[i].driven) driven += tyres[i].spring.impulse;
    }
    const push = (this.#push * this.dt) / driven;
    const hold = (this.#settings.brakeForce * this.dt) / total;
    for (let i = 0; i < mounts.length; i++) {
      const tyre = tyres[i];
      const load = tyre.spring.impulse;
      const handbrake = +!mounts[i].steers * state.handbrake;
      tyre.isLocked = handbrake > 0.5;
      tyre.drive = +(mounts[i].driven && !tyre.isLocked) * push * load;
      tyre.brake = (Math.max(this.#brake, handbrake) * hold + ROLLING_RESISTANCE) * load;
    }
  }
}
