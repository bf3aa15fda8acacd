import type { DriverSettings, EffortLevers, JointDef, StateRegistry } from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import type { Instance } from './instance.js';
import * as at from './layout.js';
import type { World } from './world.js';

/** Havok's own. */
const SUBSTEPS = 4;
const STIFFNESS = 0.6;
/**
 * At that stiffness, a stack that a heavy load has pressed together springs back and throws it off. So for some seconds
 * after a landing the solver is softer, and makes more passes. For longer, columns would sway and welds sag.
 */
const LANDING = { seconds: 0.25, stiffness: 0.1, passes: 4 };
/** In seconds. Havok checks for sleep in every fourth step, and five checks must outlast the core's quarter second. */
const SLEEP_CHECK_INTERVAL = 4 / 60;

/**
 * Steps the world. Havok divides a step into substeps, and goes over every contact and joint once or more in each. Both
 * counts are the whole scene's.
 *
 * Effort goes into passes, since more substeps make contacts so stiff that a heavy load bounces. A chain of rods is the
 * other way round: it gains energy with passes.
 */
export class Solver implements EffortLevers {
  /** In the present step: the length of a substep as the core was told it, and as it is, and the passes in each. */
  nominal = 0;
  substep = 0;
  passes = 1;
  readonly #instance: Instance;
  readonly #world: World;
  readonly #settings: DriverSettings;
  #isStarting = false;
  readonly #state = {
    effort: 1,
    /** The most that any distance joint needs, and the same so far in a survey. */
    rods: 1,
    surveyed: 1,
    /** What the engine was last told. */
    dt: 0,
    substeps: 0,
    wait: 0,
    /** The seconds that are left of a landing. */
    soft: 0,
  };

  constructor(state: StateRegistry, instance: Instance, world: World, settings: DriverSettings) {
    state.register(this.#state);
    this.#instance = instance;
    this.#world = world;
    this.#settings = settings;
    // Havok's step starts by looking through all bodies, asleep or not, for targets that the driver never sets.
    instance.hook(instance.entryOf(world.address, at.LIST_BODIES), 2, false, (list) => (out, self) => {
      list(out, self);
      if (this.#isStarting) instance.u32[(out + at.LIST_NEXT) >> 2] = instance.word(out + at.LIST_END);
      this.#isStarting = false;
    })(true);
  }

  get substeps(): number {
    return (this.#settings.positionIterations ?? SUBSTEPS) * this.#state.rods;
  }

  setJoint({ type }: JointDef, effort: number): void {
    if (type === 'distance') this.#state.surveyed = Math.max(this.#state.surveyed, effort);
  }

  setScene(effort: number): void {
    const state = this.#state;
    state.effort = effort;
    state.rods = state.surveyed;
    state.surveyed = 1;
  }

  /** For a step of length `whole` that is taken in `pieces`, with `finer` times the usual substeps in all. */
  prepare(whole: number, pieces: number, finer: number, leastPasses: number, blows: Actors['state']): void {
    const state = this.#state;
    const instance = this.#instance;
    const { address, id } = this.#world;
    const dt = whole / pieces;
    const substeps = Math.ceil((this.substeps * finer) / pieces);
    const forEffort = Math.floor((2 * state.effort - 1) / state.rods);
    // A heavy body that is stopped may have met only the floor, unless some body is known to bear a load.
    state.soft = blows.struck || (blows.stopped && state.effort > 1) ? LANDING.seconds : state.soft - whole;
    const isSoft = state.soft > 0;
    this.nominal = whole / this.substeps;
    this.substep = dt / substeps;
    this.passes = this.#settings.velocityIterations ?? Math.max(forEffort, leastPasses, isSoft ? LANDING.passes : 1);
    const planner = instance.word(address + at.STEP_PLANNER);
    instance.u32[(address + at.PASSES) >> 2] = this.passes;
    instance.f32[(planner + at.STIFFNESS) >> 2] = isSoft ? LANDING.stiffness : STIFFNESS;
    if (dt === state.dt && substeps === state.substeps) return;
    state.dt = dt;
    state.substeps = substeps;
    // Havok would trade substeps for a step's length, so it is told that each has the ideal one.
    const counts = (planner + at.SUBSTEPS) >> 2;
    instance.u32.fill(substeps, counts, counts + 3);
    instance.hk.HP_World_SetIdealStepTime(id, dt);
  }

  /** Takes one piece. Havok would start by waking the bodies of each changed joint, which is for the core to decide. */
  step(): void {
    const instance = this.#instance;
    const { address, id } = this.#world;
    const { dt } = this.#state;
    if (4.1 * dt < SLEEP_CHECK_INTERVAL) this.#paceSleep(dt);
    const method = (instance.word(address) >> 2) + at.SET_ACTIVATION;
    const entry = instance.u32[method];
    instance.u32[method] = instance.entryOf(address, at.SET_PRIORITY);
    this.#isStarting = true;
    instance.hk.HP_World_Step(id, dt);
    instance.u32[method] = entry;
  }

  /** Between two checks for sleep, holds each body's count of steps just short of the next. */
  #paceSleep(dt: number): void {
    const state = this.#state;
    state.wait += dt;
    if (state.wait >= SLEEP_CHECK_INTERVAL) {
      state.wait = 0;
      return;
    }
    const instance = this.#instance;
    const world = this.#world;
    const { u8 } = instance;
    const records = instance.word(instance.word(world.address + at.SLEEP_MANAGER) + at.SLEEP_RECORDS);
    for (let i = world.activeCount; i--; ) {
      const motion = instance.word(world.recordAt(world.activeAt(i)) + at.BODY_MOTION);
      const clock = records + motion * at.SLEEP_RECORD_SIZE + at.SLEEP_CLOCK;
      if ((u8[clock] & 3) === 3) u8[clock]--;
    }
  }
}
