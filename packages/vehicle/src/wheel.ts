import type { PhysicsBody, Pose, SceneQueryHit } from '@anyphys/core';
import { checkObject, giveRotation, giveVector } from '@anyphys/core/internal';
import { atan2, Quaternion, Transform, Vector } from '@anyphys/core/math';
import type { Ground } from './ground.js';
import type { Layout, Mount } from './layout.js';
import { COMPRESSION, FORCES, ROLL, SLIP, STRIDE, type State } from './state.js';
import type { Wheel } from './types.js';

const pose = new Transform();
const turn = new Quaternion();
const scratch = new Vector();

/** What a game reads of a wheel. */
export class WheelView implements Wheel {
  readonly radius: number;
  readonly #ground: Ground;
  readonly #chassis: PhysicsBody;
  readonly #layout: Layout;
  readonly #mount: Mount;
  readonly #state: State;
  readonly #at: number;

  constructor(chassis: PhysicsBody, layout: Layout, state: State, index: number, ground: Ground) {
    this.#ground = ground;
    this.#chassis = chassis;
    this.#layout = layout;
    this.#mount = layout.mounts[index];
    this.#state = state;
    this.#at = index * STRIDE;
    this.radius = this.#mount.radius;
  }

  get ground(): SceneQueryHit | null {
    return this.#ground.describe();
  }

  get slip(): number {
    return this.#state.wheels[this.#at + SLIP];
  }

  get load(): number {
    return this.#state.wheels[this.#at + FORCES];
  }

  get compression(): number {
    return this.#state.wheels[this.#at + COMPRESSION];
  }

  getPose(out = {} as Pose): Pose {
    const { up, right } = this.#layout;
    const { position, steers, ahead, aside } = this.#mount;
    const { curvature, wheels } = this.#state;
    const steer = steers ? atan2(curvature * ahead, 1 - curvature * aside) : 0;
    this.#chassis.getRenderPosition(pose.position);
    this.#chassis.getRenderRotation(pose.rotation);
    pose.toWorld(scratch.copy(position).addScaled(up, this.compression));
    checkObject(out, 'out').position = giveVector(scratch, 3, out.position);
    pose.rotation.setProduct(pose.rotation, turn.setTurn(scratch.copy(up).scale(-steer)));
    pose.rotation.setProduct(pose.rotation, turn.setTurn(scratch.copy(right).scale(-wheels[this.#at + ROLL])));
    out.rotation = giveRotation(pose.rotation, out.rotation);
    return out;
  }
}
