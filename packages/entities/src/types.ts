import type { AngularLike, BodyDesc, BodyEvents, Pose, PoseLike, Vec3, Vec3Like } from '@anyphys/core';

/**
 * How to reach a host's transforms: a scene graph's nodes, or an ECS's ids. Poses are relative to the parent, in game
 * units. The objects passed in are reused, so copy from them. These methods must not call `EntityPhysics`.
 */
export interface TransformAccess<E> {
  /** Null for a root. */
  parentOf(entity: E): E | null;
  /** `out` starts as the origin, unrotated, so a host fills only what it has. */
  readLocal(entity: E, out: Pose): void;
  /** Takes a simulated pose. The host may round it. */
  writeLocal(entity: E, pose: Readonly<Pose>): void;
  /** `out` starts as 1, 1, 1. A scale moves the entity's children, and resizes no collider. */
  readScale?(entity: E, out: Vec3): void;
  /**
   * `out` starts as 0, 0, 0. Before it is scaled, a child at x, y, z is moved to x + out.x * y + out.y * z,
   * y + out.z * z, z. Like a scale, a shear changes no collider.
   */
  readShear?(entity: E, out: Vec3): void;
  /** The interpolated local pose, for drawing only. */
  writeRender?(entity: E, pose: Readonly<Pose>): void;
  /** From now on, draw the entity at its local pose. Left out: `writeRender` is given that pose instead. */
  clearRender?(entity: E): void;
  /** Entities moved, scaled or reparented since the last call. Left out: poses are compared each step. */
  takeDirty?(): Iterable<E>;
}

/** A body whose pose comes from its entity. */
export interface EntityBodyDesc extends Omit<BodyDesc, 'position' | 'rotation'> {
  /** Stops colliding while asleep with no joints, and collides again when woken. Default false. */
  collisionWake?: boolean;
  /** Collides only while anchored (true), or only while loose (false). Left out: both. */
  collideOnAnchor?: boolean;
  /** False: a client does not simulate it, and it follows `applyState`. Default true. */
  predicted?: boolean;
  /** False leaves the entity's rotation alone, for a spinning sprite on an upright box. Default true. */
  syncRotation?: boolean;
}

/** A body's state in world space. A field that is left out keeps its value. */
export interface EntityState extends PoseLike {
  /** In game units per second. */
  linearVelocity?: Vec3Like;
  /** In rad/s. */
  angularVelocity?: AngularLike;
}

/** `other` is undefined for `sleep` and `wake`, and for a body that belongs to no entity. */
export type EntityListener<E, K extends keyof BodyEvents> = (event: BodyEvents[K], other: E | undefined) => void;
