import type { RotationLike, Vec3, Vec3Like } from '../base/math/types.js';
import type { PhysicsBody } from '../bodies/types.js';
import type { PhysicsCollider } from '../colliders/types.js';
import type { PlacedShape, Separation } from '../collision/geometry/public.js';
import type { PhysicsShape } from '../collision/shapes/types.js';
import type { LayerSet } from '../layers/types.js';

export interface QueryFilter {
  /** Finds only colliders on one of these layers. Default all. */
  layers?: LayerSet;
  exclude?: PhysicsBody | readonly PhysicsBody[];
  /** Finds sensors as well as solids. Default false. */
  sensors?: boolean;
  /** Return false to pass over a collider. It may change the scene, and make queries of its own. */
  predicate?: (collider: PhysicsCollider) => boolean;
}

export interface RayCastInfo extends QueryFilter {
  origin: Vec3Like;
  /** Of any length but 0. */
  direction: Vec3Like;
  /** In game units. Default Infinity. */
  maxDistance?: number;
  /** Passes over colliders that it starts inside, which are otherwise hit at distance 0. */
  ignoreInitialOverlap?: boolean;
}

export interface ShapeCastInfo extends RayCastInfo {
  shape: PhysicsShape;
  rotation?: RotationLike;
}

export interface OverlapInfo extends QueryFilter, PlacedShape {}

export interface SceneQueryHit {
  body: PhysicsBody;
  collider: PhysicsCollider;
  /** On the collider, in world space. */
  point: Vec3;
  /** Unit length, out of the collider. */
  normal: Vec3;
  /** How far the ray or shape travelled. */
  distance: number;
  startedInside: boolean;
  /** For a sweep that started inside: the distance along `normal` that frees it. Otherwise 0. */
  depth: number;
}

/** Queries see the scene as it is now, with no step needed. Overlaps are listed oldest collider first. */
export interface SceneQueries {
  /** The nearest hit. Pass an earlier hit as `out` to reuse it. */
  castRay(info: RayCastInfo, out?: SceneQueryHit): SceneQueryHit | null;
  /** The first hit on each collider, from near to far. */
  castRayAll(info: RayCastInfo): SceneQueryHit[];
  /** Whether the ray hits anything, which is quicker to learn than what it hits first. */
  castRayAny(info: RayCastInfo): boolean;
  /** Many rays at once, each an origin and a direction: six numbers. Writes each distance, or Infinity for a miss. */
  castRays(rays: Float32Array, distances: Float32Array, info?: QueryFilter & { maxDistance?: number }): void;
  /** Moves a solid shape along a line, without turning, and gives the first thing it meets. */
  castShape(info: ShapeCastInfo, out?: SceneQueryHit): SceneQueryHit | null;
  castShapeAll(info: ShapeCastInfo): SceneQueryHit[];
  overlapShape(info: OverlapInfo): PhysicsCollider[];
  overlapPoint(point: Vec3Like, filter?: QueryFilter): PhysicsCollider[];
  /** Compares the box with each collider's `getAabb()`. */
  overlapAabb(aabb: { min: Vec3Like; max: Vec3Like }, filter?: QueryFilter): PhysicsCollider[];
  /** The gap or overlap between two bodies, ignoring sensors. Null if one has no solid collider. */
  nearest(a: PhysicsBody, b: PhysicsBody): Separation | null;
  /** The nearest point of the body's solids, which is `point` itself when inside. Null if it has none. */
  closestPoint(body: PhysicsBody, point: Vec3Like): Vec3 | null;
}
