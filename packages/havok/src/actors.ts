import type { Pose } from '@anyphys/core';
import { type BodyDef, readPose, type StateRegistry, type StepOutput, withRoom } from '@anyphys/core/driver';
import { trimBacklog } from './backlog.js';
import type { Instance, Pointer } from './instance.js';
import * as at from './layout.js';
import type { World } from './world.js';

const MOTION_TYPES = { static: 1, kinematic: 2, dynamic: 4 };
export const NOBODY = -1;
/** In m/s. A body has had a blow if it ends a step this far from its mean speed in it. Free fall gives 0.06. */
const BLOW = 0.2;
const FAST = 1;
/** A factor of four, as a difference between two of Havok's 16-bit floats. */
const HEAVY = 256;

// Copies in words, which V8 can fold into the loop. It would fetch and check an import at each use.
const BODY_WORDS = at.BODY_SIZE / 4;
const POSITION = at.BODY_POSITION / 4;
const MOTION = at.BODY_MOTION / 4;
const INERTIA_ROTATION = at.BODY_INERTIA_ROTATION / 4;
const MOTION_WORDS = at.MOTION_SIZE / 4;
const LINEAR = at.MOTION_LINEAR / 4;
const ANGULAR = at.MOTION_ANGULAR / 4;
const MEAN = at.MOTION_MEAN / 4;
const INVERSE_MASS = at.MOTION_INVERSE_MASS / 2;
const CENTER_Z = at.MOTION_CENTER / 4 + 4;
const INDEX_MASK = at.INDEX_MASK;

/** Havok's bodies. Each of the core's has one, and a static one has another for each further part. */
export class Actors {
  readonly state = {
    /** By the core's id. */
    defs: [] as BodyDef[],
    pointers: [] as Pointer[],
    /** By Havok's index: the core's id. */
    owners: new Int32Array(0),
    /** In rad/s: at least that of any body. */
    fastestSpin: 0,
    /** Whether the last step's blows sped up a light body while a heavy one was fast, or slowed a heavy one. */
    struck: false,
    stopped: false,
  };
  readonly #instance: Instance;
  readonly #world: World;
  readonly #is2d: boolean;

  constructor(state: StateRegistry, instance: Instance, world: World, is2d: boolean) {
    state.register(this.state);
    this.#instance = instance;
    this.#world = world;
    this.#is2d = is2d;
  }

  idOf(body: number): bigint {
    return BigInt(this.state.pointers[body]);
  }

  recordOf(body: number): Pointer {
    return this.#world.recordAt(this.#world.indexOf(this.state.pointers[body]));
  }

  isAwake(body: number): boolean {
    return (this.#instance.word(this.recordOf(body) + at.BODY_FLAGS) & at.IS_ACTIVE) !== 0;
  }

  /** It is not in the world until `insert`. */
  create(type: BodyDef['type'], pose: Readonly<Pose>): Pointer {
    const instance = this.#instance;
    const { hk } = instance;
    const actor = instance.created(hk.HP_Body_Create(instance.result));
    hk.HP_Body_SetMotionType(BigInt(actor), MOTION_TYPES[type]);
    hk.HP_Body_SetQTransform(BigInt(actor), instance.pose(pose));
    return actor;
  }

  insert(actor: Pointer, owner: number, awake: boolean): void {
    const { state } = this;
    this.#instance.hk.HP_World_AddBody(this.#world.id, BigInt(actor), Number(!awake));
    const index = this.#world.indexOf(actor);
    state.owners = withRoom(state.owners, index + 1);
    state.owners[index] = owner;
  }

  destroy(actor: Pointer): void {
    const { hk } = this.#instance;
    const id = BigInt(actor);
    hk.HP_World_RemoveBody(this.#world.id, id);
    hk.HP_Body_Release(id);
    for (const list of at.BACKLOGS) trimBacklog(this.#instance, this.#world.address + list, this.state.owners.length);
  }

  getPose(body: number, out: Pose): void {
    const instance = this.#instance;
    instance.hk.HP_Body_GetQTransform(this.idOf(body), instance.result);
    readPose(instance.f32, instance.result >> 2, (instance.result >> 2) + 3, out);
  }

  /** The hot loop of every frame. */
  readAwake(output: StepOutput): void {
    const { u16, u32, f32 } = this.#instance;
    const { owners } = this.state;
    const { ids, poses, velocities } = output;
    const world = this.#world.address;
    const bodies = u32[(world + at.BODIES) >> 2] >> 2;
    const motions = u32[(world + at.MOTIONS) >> 2] >> 2;
    const list = u32[(world + at.ACTIVE_BODIES) >> 2] >> 2;
    const count = u32[(world + at.ACTIVE_COUNT) >> 2];
    const is2d = this.#is2d;
    let spin = 0;
    // As inverse masses: the heaviest body that is fast or was slowed, and the lightest that was sped up or is awake.
    let heaviest = 0xffff;
    let stopped = 0xffff;
    let struck = 0;
    let lightest = 0;
    for (let i = 0; i < count; i++) {
      const index = u32[list + 4 * i] & INDEX_MASK;
      const body = bodies + index * BODY_WORDS;
      const motion = motions + u32[body + MOTION] * MOTION_WORDS;
      // Havok cannot lock a translation, so what rounding adds along Z is taken away before it can grow.
      if (is2d) u32[motion + CENTER_Z] = u32[motion + CENTER_Z + 1] = u32[motion + LINEAR + 2] = 0;
      const x = f32[motion];
      const y = f32[motion + 1];
      const z = f32[motion + 2];
      const w = f32[motion + 3];
      const px = f32[body + INERTIA_ROTATION];
      const py = f32[body + INERTIA_ROTATION + 1];
      const pz = f32[body + INERTIA_ROTATION + 2];
      const pw = f32[body + INERTIA_ROTATION + 3];
      const to = 7 * i;
      ids[i] = owners[index];
      poses[to] = f32[body + POSITION];
      poses[to + 1] = f32[body + POSITION + 1];
      poses[to + 2] = f32[body + POSITION + 2];
      poses[to + 3] = x * pw - w * px - y * pz + z * py;
      poses[to + 4] = y * pw - w * py - z * px + x * pz;
      poses[to + 5] = z * pw - w * pz - x * py + y * px;
      poses[to + 6] = w * pw + x * px + y * py + z * pz;
      const ax = f32[motion + ANGULAR];
      const ay = f32[motion + ANGULAR + 1];
      const az = f32[motion + ANGULAR + 2];
      if (ax * ax + ay * ay + az * az > spin) spin = ax * ax + ay * ay + az * az;
      const inverseMass = u16[2 * motion + INVERSE_MASS];
      const mean = lengthAt(f32, motion + MEAN);
      const gain = lengthAt(f32, motion + LINEAR) - mean;
      if (mean > FAST && inverseMass > 0 && inverseMass < heaviest) heaviest = inverseMass;
      if (gain > BLOW && inverseMass > struck) struck = inverseMass;
      if (gain < -BLOW && inverseMass > 0 && inverseMass < stopped) stopped = inverseMass;
      if (inverseMass > lightest) lightest = inverseMass;
      if (velocities) readVelocity(f32, motion, velocities, 6 * i);
    }
    output.count = count;
    this.state.struck = heaviest + HEAVY <= struck;
    this.state.stopped = stopped + HEAVY <= lightest;
    this.state.fastestSpin = Math.sqrt(spin);
  }
}

function lengthAt(f32: Float32Array, i: number): number {
  return Math.sqrt(f32[i] * f32[i] + f32[i + 1] * f32[i + 1] + f32[i + 2] * f32[i + 2]);
}

/** Writes six numbers. `motion` is in words. */
export function readVelocity(f32: Float32Array, motion: number, out: Float64Array, to: number): void {
  const x = f32[motion];
  const y = f32[motion + 1];
  const z = f32[motion + 2];
  const w = f32[motion + 3];
  const ax = f32[motion + ANGULAR];
  const ay = f32[motion + ANGULAR + 1];
  const az = f32[motion + ANGULAR + 2];
  const tx = 2 * (y * az - z * ay);
  const ty = 2 * (z * ax - x * az);
  const tz = 2 * (x * ay - y * ax);
  out[to] = f32[motion + LINEAR];
  out[to + 1] = f32[motion + LINEAR + 1];
  out[to + 2] = f32[motion + LINEAR + 2];
  out[to + 3] = ax + w * tx + y * tz - z * ty;
  out[to + 4] = ay + w * ty + z * tx - x * tz;
  out[to + 5] = az + w * tz + x * ty - y * tx;
}
