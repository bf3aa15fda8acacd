import type { PhysicsBody } from '@anyphys/core';
import { isSamePose, Quaternion, Transform } from '@anyphys/core/math';
import { BodyFlags } from './flags.js';
import { removeTwist } from './rotations.js';
import { isNearPosition, isNearRotation } from './rounding.js';
import type { EntityBodyDesc } from './types.js';

export type Options = Pick<EntityBodyDesc, 'collisionWake' | 'collideOnAnchor' | 'predicted' | 'syncRotation'> & {
  proxy?: boolean;
};

/** How a kinematic body reaches a target: at once, over the next step, or over all the steps of the next update. */
export type MoveMode = 'teleport' | 'step' | 'frame';

const pose = new Transform();
const tilt = new Quaternion();

/** The world poses of an entity and of its parent. */
interface Placed {
  readonly world: Transform;
  readonly parentWorld: Transform;
}

/** Links a body to an entity's node, and remembers their last synced poses to tell which of the two has moved. */
export class Binding<N extends Placed> {
  node: N;
  readonly body: PhysicsBody;
  readonly isProxy: boolean;
  readonly predicted: boolean;
  readonly syncRotation: boolean;
  readonly flags: BodyFlags;
  readonly #is2d: boolean;
  /** The entity's world pose, and the body's, when the two were last synced. */
  readonly #syncedEntityPose = new Transform();
  readonly #syncedBodyPose = new Transform();
  /** The `moveTo` that is under way, and the earliest step count at which it can end. */
  #pendingMove: MoveMode | undefined;
  #moveEndsAt = 0;

  constructor(node: N, body: PhysicsBody, options: Options) {
    this.node = node;
    this.body = body;
    this.isProxy = options.proxy ?? false;
    this.predicted = options.predicted ?? true;
    this.syncRotation = options.syncRotation ?? true;
    this.flags = new BodyFlags(body, options);
    this.#is2d = body.scene.dimensions === 2;
    this.markSynced();
  }

  /** Whether it keeps its place in the world when physics moves an ancestor. Other bodies are carried along. */
  get isIndependent(): boolean {
    const { type, enabled } = this.body;
    return enabled && (type === 'dynamic' || (type === 'kinematic' && !this.predicted));
  }

  markSynced(): void {
    this.#syncedEntityPose.copy(this.node.world);
    this.#readBody(this.#syncedBodyPose);
    this.#pendingMove = undefined;
  }

  /** Makes the next sync treat the body as moved. */
  markDirty(): void {
    this.#syncedBodyPose.position.x = Number.NaN;
    this.#syncedEntityPose.copy(this.node.world);
    this.#pendingMove = undefined;
  }

  /** Forgets a pending `moveTo`, after a restore or a server's state has replaced it. */
  cancelMove(): void {
    if (this.#pendingMove !== undefined) this.markDirty();
  }

  /** Whether the body moved other than by following its entity. `frameIsOver`: an update's last step has run. */
  bodyMoved(frameIsOver: boolean): boolean {
    if (this.#pendingMove === undefined) return !isSamePose(this.#readBody(pose), this.#syncedBodyPose);
    if (this.body.scene.stepCount < this.#moveEndsAt) return false;
    if (this.#isAtEntity(this.poseOfBody(pose))) this.markSynced();
    else if (this.#pendingMove === 'step' || frameIsOver) this.markDirty();
    else return false;
    return this.bodyMoved(frameIsOver);
  }

  /** Takes the body to its entity, if that has moved. Returns whether it had. */
  follow(moveMode: MoveMode): boolean {
    const moved = !this.#hasPositionOf(this.#syncedEntityPose);
    const turned = !this.#hasRotationOf(this.#syncedEntityPose);
    if (!moved && !turned) return false;
    const { body } = this;
    if (moveMode !== 'teleport' && body.type === 'kinematic' && body.enabled) this.#moveKinematic(moveMode);
    else this.#teleport(moved || this.#pendingMove !== undefined, turned || this.#pendingMove !== undefined);
    return true;
  }

  /** Puts the body at its entity, whichever of them moved. */
  snap(): void {
    this.#teleport(true, true);
  }

  /** Ends a pending `moveTo` at once if the body was disabled or is no longer kinematic. */
  teleportIfNotKinematic(): void {
    if (this.#pendingMove !== undefined && !(this.body.type === 'kinematic' && this.body.enabled)) this.snap();
  }

  /** The world pose that the body gives its entity. */
  poseOfBody(out: Transform): Transform {
    return this.addDepthAndTilt(this.#readBody(out), this.node.world);
  }

  /** Adds to a body's pose what only its entity has: in 2D, a depth and a tilt. */
  addDepthAndTilt(bodyPose: Transform, entity: Transform): Transform {
    if (!this.#is2d) return bodyPose;
    bodyPose.position.z = entity.position.z;
    const isTilted = entity.rotation.x !== 0 || entity.rotation.y !== 0;
    if (isTilted) bodyPose.rotation.setProduct(bodyPose.rotation, removeTwist(tilt.copy(entity.rotation)));
    return bodyPose;
  }

  #moveKinematic(moveMode: MoveMode): void {
    const { body } = this;
    const { world } = this.node;
    if (this.#pendingMove === undefined && this.#isAtEntity(this.poseOfBody(pose))) {
      this.markSynced();
      return;
    }
    body.moveTo(world.position, this.syncRotation ? world.rotation : undefined);
    this.#syncedEntityPose.copy(world);
    this.#pendingMove = moveMode;
    this.#moveEndsAt = body.scene.stepCount + 1;
  }

  /** Skips a body that is already there, as after a restore: a teleport would wake it and change the replay. */
  #teleport(move: boolean, turn: boolean): void {
    const { body } = this;
    const { position, rotation } = this.node.world;
    this.#pendingMove = undefined;
    this.poseOfBody(pose);
    if (move) {
      if (!this.#hasPositionOf(pose)) body.setPosition(position);
      body.getPosition(this.#syncedBodyPose.position);
      this.#syncedEntityPose.position.copy(position);
    }
    if (turn) {
      if (!this.#hasRotationOf(pose)) body.setRotation(rotation);
      body.getRotation(this.#syncedBodyPose.rotation);
      this.#syncedEntityPose.rotation.copy(rotation);
    }
  }

  #isAtEntity(other: Transform): boolean {
    return this.#hasPositionOf(other) && this.#hasRotationOf(other);
  }

  #hasPositionOf({ position }: Transform): boolean {
    return isNearPosition(this.node.world.position, position, this.node.parentWorld.position);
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
