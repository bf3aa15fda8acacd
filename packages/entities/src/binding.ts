import type { PhysicsBody } from '@anyphys/core';
import { isSamePose, Quaternion, Transform } from '@anyphys/core/math';
import type { Node } from './node.js';
import { removeTwist } from './rotations.js';
import { isNearPosition, isNearRotation } from './rounding.js';
import { Status } from './status.js';
import type { EntityBodyDesc } from './types.js';

export type Options = Pick<EntityBodyDesc, 'collisionWake' | 'collideOnAnchor' | 'predicted' | 'syncRotation'> & {
  proxy?: boolean;
};

/** How a kinematic body gets somewhere: at once, over the next solve, or over all the steps of the next update. */
export type Trip = 'jump' | 'step' | 'frame';

const pose = new Transform();
const tilt = new Quaternion();

/** Ties a body to an entity, and remembers enough to tell which of the two has moved. */
export class Binding<E> {
  node: Node<E>;
  readonly body: PhysicsBody;
  readonly isProxy: boolean;
  readonly predicted: boolean;
  readonly syncRotation: boolean;
  readonly status: Status;
  readonly #isFlat: boolean;
  /** The entity's world pose, and the body's, when the two last agreed. */
  readonly #entityWas = new Transform();
  readonly #bodyWas = new Transform();
  /** The carrying move that is under way, and the step count before which it cannot be over. */
  #trip: Trip | undefined;
  #tripEnds = 0;

  constructor(node: Node<E>, body: PhysicsBody, options: Options) {
    this.node = node;
    this.body = body;
    this.isProxy = options.proxy ?? false;
    this.predicted = options.predicted ?? true;
    this.syncRotation = options.syncRotation ?? true;
    this.status = new Status(body, options);
    this.#isFlat = body.scene.dimensions === 2;
    this.agree();
  }

  /** Whether it keeps its place in the world when physics moves an ancestor. Other bodies are carried along. */
  get isFree(): boolean {
    const { type, enabled } = this.body;
    return enabled && (type === 'dynamic' || (type === 'kinematic' && !this.predicted));
  }

  agree(): void {
    this.#entityWas.copy(this.node.world);
    this.#readBody(this.#bodyWas);
    this.#trip = undefined;
  }

  /** Makes the body count as moved, wherever it is. */
  doubt(): void {
    this.#bodyWas.position.x = Number.NaN;
    this.#entityWas.copy(this.node.world);
    this.#trip = undefined;
  }

  /** For when something else has taken over the body. */
  forgetTrip(): void {
    if (this.#trip !== undefined) this.doubt();
  }

  /** Leaves out moves that the entity asked for. `frameIsOver` says that the last step of an update has run. */
  bodyMoved(frameIsOver: boolean): boolean {
    if (this.#trip === undefined) return !isSamePose(this.#readBody(pose), this.#bodyWas);
    if (this.body.scene.stepCount < this.#tripEnds) return false;
    if (this.#isAtEntity(this.poseOfBody(pose))) this.agree();
    else if (this.#trip === 'step' || frameIsOver) this.doubt();
    else return false;
    return this.bodyMoved(frameIsOver);
  }

  /** Takes the body to its entity, if that has moved. Returns whether it had. */
  follow(trip: Trip): boolean {
    const moved = !this.#hasPositionOf(this.#entityWas);
    const turned = !this.#hasRotationOf(this.#entityWas);
    if (!moved && !turned) return false;
    const { body } = this;
    if (trip !== 'jump' && body.type === 'kinematic' && body.enabled) this.#lead(trip);
    else this.#jump(moved || this.#trip !== undefined, turned || this.#trip !== undefined);
    return true;
  }

  /** Puts the body at its entity, whichever of them moved. */
  snap(): void {
    this.#jump(true, true);
  }

  /** Ends a carrying move at once, for a body that can no longer make it. */
  cutTripShort(): void {
    if (this.#trip !== undefined && !(this.body.type === 'kinematic' && this.body.enabled)) this.snap();
  }

  /** The world pose that the body gives its entity. */
  poseOfBody(out: Transform): Transform {
    return this.complete(this.#readBody(out), this.node.world);
  }

  /** Adds to a body's pose what only its entity has: in 2D, a depth and a tilt. */
  complete(bodyPose: Transform, entity: Transform): Transform {
    if (!this.#isFlat) return bodyPose;
    bodyPose.position.z = entity.position.z;
    const isTilted = entity.rotation.x !== 0 || entity.rotation.y !== 0;
    if (isTilted) bodyPose.rotation.setProduct(bodyPose.rotation, removeTwist(tilt.copy(entity.rotation)));
    return bodyPose;
  }

  #lead(trip: Trip): void {
    const { body } = this;
    const { world } = this.node;
    if (this.#trip === undefined && this.#isAtEntity(this.poseOfBody(pose))) {
      this.agree();
      return;
    }
    body.moveTo(world.position, this.syncRotation ? world.rotation : undefined);
    this.#entityWas.copy(world);
    this.#trip = trip;
    this.#tripEnds = body.scene.stepCount + 1;
  }

  /** A body that is there already, as after a restore, is spared the teleport: that would wake it and spoil a replay. */
  #jump(move: boolean, turn: boolean): void {
    const { body } = this;
    const { position, rotation } = this.node.world;
    this.#trip = undefined;
    this.poseOfBody(pose);
    if (move) {
      if (!this.#hasPositionOf(pose)) body.setPosition(position);
      body.getPosition(this.#bodyWas.position);
      this.#entityWas.position.copy(position);
    }
    if (turn) {
      if (!this.#hasRotationOf(pose)) body.setRotation(rotation);
      body.getRotation(this.#bodyWas.rotation);
      this.#entityWas.rotation.copy(rotation);
    }
  }

  #isAtEntity(other: Transform): boolean {
    return this.#hasPositionOf(other) && this.#hasRotationOf(other);
  }

  #hasPositionOf({ position }: Transform): boolean {
    return isNearPosition(this.node.world.position, position, this.node.parentFrame.position);
  }

  #hasRotationOf({ rotation }: Transform): boolean {
    return !this.syncRotation || isNearRotation(this.node.world.rotation, rotation);
  }

  #readBody(out: Transform): Transform {
    this.body.getPosition(out.position);
    this.body.getRotation(out.rotation);
    return out;
  }
}
