import type { Aabb, Pose, PoseLike, RotationLike, Vec3, Vec3Like } from '../base/math/types.js';
import type { PhysicsBody } from '../bodies/types.js';
import type { PhysicsShape } from '../collision/shapes/types.js';
import type { FilterDesc } from '../layers/types.js';
import type { UserDataOf } from '../user-data.js';

export interface MaterialDesc {
  /** 0 or more. Default 0.5. */
  friction?: number;
  /** Bounciness, from 0 to 1. Default 0. */
  restitution?: number;
  /** In kg/m³, or kg/m² in 2D, whatever the scene's units. Default 1. */
  density?: number;
}

export interface ColliderDesc extends MaterialDesc, FilterDesc {
  shape: PhysicsShape;
  /** From the body's origin. */
  offset?: Vec3Like;
  rotation?: RotationLike;
  /** A sensor reports what overlaps it, blocks nothing and weighs nothing. */
  sensor?: boolean;
  /** Blocks only bodies that come from the side this points to, in the collider's frame. `[0, 1]` is a ledge. */
  oneWay?: Vec3Like;
  name?: string;
  userData?: UserDataOf<'collider'>;
}

/** A shape on a body. Once disposed, only `body`, `name`, `userData` and `disposed` can be read. */
export interface PhysicsCollider {
  readonly body: PhysicsBody;
  readonly shape: PhysicsShape;
  readonly name: string | undefined;
  readonly disposed: boolean;
  /** The unit direction of a one-way collider's solid side, in its own frame. */
  readonly oneWay: Vec3 | undefined;
  userData: UserDataOf<'collider'>;
  friction: number;
  restitution: number;
  density: number;
  sensor: boolean;
  /** The layers are unsigned 32-bit masks. */
  getFilter(): { layer: number; collidesWith: number; group: number };
  /** A field that is left out keeps its value. */
  setFilter(filter: FilterDesc): void;
  setShape(shape: PhysicsShape): void;
  getLocalPose(): Pose;
  /** A field that is left out keeps its value. */
  setLocalPose(pose: PoseLike): void;
  /** Tight, in world space. */
  getAabb(): Aabb;
  dispose(): void;
}
