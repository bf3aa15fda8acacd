import {
  type AddOnInstance,
  defineAddOn,
  type Motor,
  type PhysicsBody,
  PhysicsError,
  type PhysicsJoint,
  type PhysicsScene,
  type Pose,
} from '@anyphys/core';
import {
  checkFraction,
  checkKeys,
  checkPositive,
  expected,
  invalid,
  POSE_KEYS,
  readPose,
  within,
} from '@anyphys/core/internal';
import { atan2, Quaternion, type Transform, Vector } from '@anyphys/core/math';
import { buildRig, type Rig } from './build.js';
import { type Settling, settle } from './settle.js';
import type { Ragdoll, RagdollDesc, RagdollPose } from './types.js';

/** In rad/s at full strength: the natural frequency of each joint, and of the pull that holds a bone in its place. */
const MUSCLE_RATE = 40;
const PIN_RATE = 20;
/** In m/s² at full strength: the most that the pull adds to bearing the weight. */
const MOST_PULL = 150;

const turn = new Quaternion();
const frame = new Quaternion();
const pull = new Vector();
const target = new Vector();
const scratch = new Vector();

class Figure implements Ragdoll, AddOnInstance {
  readonly name: string | undefined;
  readonly bodies: readonly PhysicsBody[];
  readonly joints: readonly PhysicsJoint[];
  /** `pin` is the strength that holds the bones' centres at `targets`. `last` has those of the step before. */
  readonly state: Settling & { pin: number; targets: Float64Array; last: Float64Array };
  readonly #scene: PhysicsScene;
  readonly #rig: Rig;
  readonly #names: ReadonlySet<string>;

  constructor(scene: PhysicsScene, rig: Rig) {
    const { name, bodies, joints, links } = rig;
    const isWhole = links.length === bodies.length && joints.length === bodies.length - 1;
    if (!isWhole || links.some(({ parent }, i) => !(parent < i))) invalid('links', 'do not match the bodies');
    this.name = name;
    this.bodies = bodies;
    this.joints = joints;
    this.state = {
      isLimp: true,
      calmFor: 0,
      stayedFor: 0,
      marks: new Float64Array(3 * links.length),
      pin: 0,
      targets: new Float64Array(3 * links.length),
      last: new Float64Array(3 * links.length),
    };
    this.#scene = scene;
    this.#rig = rig;
    this.#names = new Set(bodies.map((body) => body.name as string));
  }

  get disposed(): boolean {
    return this.bodies.some((body) => body.disposed) || this.joints.some((joint) => joint.disposed);
  }

  getBody(name: string): PhysicsBody {
    return this.bodies.find((body) => body.name === name) ?? expected('name', "a bone's name", name);
  }

  getPose(): Record<string, Pose> {
    this.#checkLive();
    const poseOf = (body: PhysicsBody) => ({ position: body.getPosition(), rotation: body.getRotation() });
    return Object.fromEntries(this.bodies.map((body) => [body.name, poseOf(body)]));
  }

  setPose(pose: RagdollPose, earlier?: RagdollPose, seconds?: number): void {
    const poses = this.#solve(pose, 'pose');
    const before = earlier === undefined ? poses : this.#solve(earlier, 'earlier');
    const rate = earlier === undefined ? 0 : 1 / checkPositive(seconds, 'seconds');
    for (const [i, body] of this.bodies.entries()) {
      const { center } = this.#rig.links[i];
      const { position, rotation } = poses[i];
      body.setPosition(position);
      body.setRotation(rotation);
      poses[i].toWorld(target.copy(center)).sub(before[i].toWorld(scratch.copy(center)));
      body.setLinearVelocity(target.scale(rate));
      turn.setProduct(rotation, turn.copy(before[i].rotation).invert());
      body.setAngularVelocity(turn.turn(scratch).scale(rate));
    }
  }

  follow(pose: RagdollPose, strength: number): void {
    const poses = this.#solve(pose, 'pose');
    checkFraction(strength, 'strength');
    const { state, bodies } = this;
    const pin = pose[bodies[0].name as string]?.position === undefined ? 0 : strength;
    let hasChanged = pin !== state.pin;
    for (let i = 0; i < bodies.length; i++) {
      if (i > 0) this.joints[i - 1].setMotor(strength > 0 ? this.#motorOf(i, poses, strength) : null);
      if (pin === 0) continue;
      poses[i].toWorld(target.copy(this.#rig.links[i].center));
      hasChanged ||= !target.equals(scratch.load(state.targets, 3 * i));
      target.store(state.targets, 3 * i);
    }
    if (state.pin === 0) state.last.set(state.targets);
    state.pin = pin;
    state.isLimp = strength === 0;
    if (hasChanged) for (const body of bodies) body.wake();
  }

  dispose(): void {
    for (const body of this.bodies) body.dispose();
  }

  /** A file may have been edited. */
  afterRestore(): void {
    const { pin, targets, last, marks } = this.state;
    const fits = (list: Float64Array) => list instanceof Float64Array && list.length === 3 * this.bodies.length;
    if (!(pin >= 0 && pin <= 1 && [targets, last, marks].every(fits))) invalid('state', 'does not match the bodies');
  }

  beforeStep(dt: number): void {
    if (this.state.pin > 0) this.#hold(dt);
  }

  afterStep(dt: number): void {
    settle(this.#scene, this.#rig, this.state, dt);
  }

  #hold(dt: number): void {
    const { pin, targets, last } = this.state;
    const rate = pin * PIN_RATE;
    const most = pin * MOST_PULL * this.#scene.unitsPerMeter;
    for (let i = 0; i < this.bodies.length; i++) {
      const body = this.bodies[i];
      if (body.sleeping || body.type !== 'dynamic') continue;
      // A critically damped spring, taken implicitly so that it is stable at any step.
      const drag = 2 * rate + rate * rate * dt;
      pull.load(last, 3 * i).sub(body.localToWorld(this.#rig.links[i].center, scratch));
      target.load(targets, 3 * i).sub(scratch.load(last, 3 * i));
      target.scale(1 / dt).sub(body.getLinearVelocity(scratch));
      pull.scale(rate * rate).addScaled(target, drag);
      pull.scale(1 / (1 + drag * dt));
      pull.scale(Math.min(most / pull.length(), 1));
      pull.addScaled(this.#scene.getGravity(scratch), -Math.min(4 * pin, 1) * body.gravityScale);
      body.applyForce(pull.scale(body.mass), undefined, false);
    }
    last.set(targets);
  }

  #motorOf(index: number, poses: readonly Transform[], strength: number): Motor {
    const { parent, axis, moment } = this.#rig.links[index];
    const rate = strength * MUSCLE_RATE;
    const stiffness = moment * rate * rate;
    const damping = moment * rate;
    turn.copy(poses[parent].rotation).invert().setProduct(turn, poses[index].rotation);
    if (this.joints[index - 1].type === 'hinge') {
      const position = 2 * atan2(scratch.copy(turn).dot(axis) * (turn.w < 0 ? -1 : 1), Math.abs(turn.w));
      return { position, stiffness, damping };
    }
    turn.setProduct(turn, frame.setXAxis(axis));
    return { rotation: turn.setProduct(frame.invert(), turn), stiffness, damping };
  }

  /** Where each bone's body is in a pose. */
  #solve(pose: RagdollPose, field: string): Transform[] {
    this.#checkLive();
    checkKeys(pose, field, this.#names);
    const poses: Transform[] = [];
    for (const [i, { parent, offset }] of this.#rig.links.entries()) {
      const name = this.bodies[i].name as string;
      const at = `${field}.${name}`;
      const { position, rotation } = Object.hasOwn(pose, name)
        ? checkKeys(pose[name], at, POSE_KEYS)
        : ({} as Partial<Pose>);
      const own = within(at, () => readPose(position, rotation, 'position', this.#scene.dimensions)).clone();
      if (parent >= 0) poses[parent].toWorld(own.position.copy(offset));
      else if (position === undefined) this.bodies[i].getPosition(own.position);
      if (parent >= 0 && rotation === undefined) own.rotation.copy(poses[parent].rotation);
      poses.push(own);
    }
    return poses;
  }

  #checkLive(): void {
    if (this.disposed) throw new PhysicsError('disposed', 'ragdoll was disposed: check its disposed property first');
  }
}

const ragdolls = defineAddOn({ type: 'anyphys/ragdoll', create: (scene, rig: Rig) => new Figure(scene, rig) });

/** Makes a limp ragdoll, with a body for each bone and a joint to its parent. */
export function createRagdoll(scene: PhysicsScene, desc: RagdollDesc): Ragdoll {
  if (typeof scene?.createBody !== 'function') expected('scene', 'a physics scene', scene);
  return ragdolls.attach(scene, buildRig(scene, desc));
}

/** A scene's ragdolls, oldest first. Use it to find them after loading a file. */
export function listRagdolls(scene: PhysicsScene): Ragdoll[] {
  return ragdolls.list(scene);
}
