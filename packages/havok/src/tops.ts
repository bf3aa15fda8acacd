import { JointCounts, type JointDef, Quaternion, type StateRegistry, Vector, withRoom } from '@anyphys/core/driver';
import { type Actors, readVelocity } from './actors.js';
import type { Instance } from './instance.js';
import { MOTION_ANGULAR } from './layout.js';
import type { World } from './world.js';

/** In radians a substep. A slower body's error is too small to see. */
const FAST = 0.03;
const TOO_FAST = 0.2;

const rotation = new Quaternion();
const before = new Vector();
const change = new Vector();
const velocity = new Float64Array(6);

/**
 * A ball joint pushes a body as it will be turned at the end of each substep. On a top, the torque then leads by that
 * turn, and topples it. This turns back what a step did to the spin of a fast body on a ball joint.
 */
export class Tops {
  readonly #instance: Instance;
  readonly #world: World;
  readonly #actors: Actors;
  readonly #state = { joints: new JointCounts(), count: 0 };
  /** During a step: the id and the spin of each such body. */
  #noted = new Float64Array(0);
  #end = 0;

  constructor(state: StateRegistry, instance: Instance, world: World, actors: Actors) {
    state.register(this.#state);
    this.#instance = instance;
    this.#world = world;
    this.#actors = actors;
  }

  count(joint: JointDef, change: 1 | -1): void {
    if (joint.type !== 'ball') return;
    this.#state.joints.add(joint, change);
    this.#state.count += change;
  }

  /** Whether some such body turns too far in a substep for the correction to hold. */
  isTooFast(substep: number): boolean {
    this.beforeStep((substep * FAST) / TOO_FAST);
    return this.#end > 0;
  }

  beforeStep(substep: number): void {
    const { joints, count } = this.#state;
    const { owners, defs, fastestSpin } = this.#actors.state;
    this.#end = 0;
    if (count === 0 || fastestSpin * substep < FAST) return;
    for (let i = this.#world.activeCount; i--; ) {
      const body = owners[this.#world.activeAt(i)];
      if (!joints.has(body) || defs[body].type !== 'dynamic') continue;
      if (this.#spinOf(this.#motionOf(body), before).length() * substep < FAST) continue;
      this.#noted = withRoom(this.#noted, this.#end + 4);
      this.#noted[this.#end] = body;
      before.store(this.#noted, this.#end + 1);
      this.#end += 4;
    }
  }

  afterStep(substep: number): void {
    const { f32 } = this.#instance;
    for (let at = 0; at < this.#end; at += 4) {
      const motion = this.#motionOf(this.#noted[at]);
      rotation.setTurn(change.copy(before.load(this.#noted, at + 1)).scale(substep));
      this.#spinOf(motion, change).sub(before).rotate(rotation).add(before);
      change.unrotate(rotation.load(f32, motion)).store(f32, motion + MOTION_ANGULAR / 4);
    }
  }

  #spinOf(motion: number, out: Vector): Vector {
    readVelocity(this.#instance.f32, motion, velocity, 0);
    return out.load(velocity, 3);
  }

  /** In words. */
  #motionOf(body: number): number {
    return this.#world.motionOf(this.#actors.recordOf(body)) >> 2;
  }
}
