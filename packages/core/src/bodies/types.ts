import type { Aabb, AngularLike, PoseLike, Quat, RotationLike, Vec3, Vec3Like, VecOut } from '../base/math/types.js';
import type { ColliderDesc, MaterialDesc, PhysicsCollider } from '../colliders/types.js';
import type { PhysicsShape } from '../collision/shapes/types.js';
import type { BodyEvents, ContactEvent, Unsubscribe } from '../events/types.js';
import type { FilterDesc } from '../layers/types.js';
import type { PhysicsScene } from '../scene/types.js';
import type { UserDataOf } from '../user-data.js';

/** A static body stays put, a kinematic one goes where it is told, and a dynamic one is simulated. */
export type BodyType = 'static' | 'kinematic' | 'dynamic';

/** Stops all turning, or turning about some of the world's axes. */
export type RotationLock = boolean | { x?: boolean; y?: boolean; z?: boolean };

/** Lengths are in game units. Its material, filter and `sensor` apply to each collider that does not set its own. */
export interface BodyDesc extends PoseLike, MaterialDesc, FilterDesc {
  /** Default 'dynamic'. */
  type?: BodyType;
  /** Makes one collider, ahead of any in `colliders`. */
  shape?: PhysicsShape;
  colliders?: readonly ColliderDesc[];
  /** Default false. */
  sensor?: boolean;
  linearVelocity?: Vec3Like;
  /** In rad/s. */
  angularVelocity?: AngularLike;
  /** In kg, in place of the mass from density. The computed inertia is scaled to match. */
  mass?: number;
  /** In the body's frame. Defaults to that of its colliders. */
  centerOfMass?: Vec3Like;
  /** The principal moments, in kg·unit². The body cannot turn about an axis whose moment is 0. */
  inertia?: AngularLike;
  /** The principal axes, in the body's frame. */
  inertiaRotation?: RotationLike;
  /** Default 1. */
  gravityScale?: number;
  /** Speed falls as e^(-damping · t). Default 0. */
  linearDamping?: number;
  /** Spin falls as e^(-damping · t). Default 0. */
  angularDamping?: number;
  /** Default false. */
  fixedRotation?: RotationLock;
  /** Stops a fast body passing through thin things, at some cost. Default false. */
  ccd?: boolean;
  /** Default true. */
  canSleep?: boolean;
  /** Starts a dynamic body asleep, unless it has a velocity. Default false. */
  sleeping?: boolean;
  /** Default true. */
  enabled?: boolean;
  /** Default true. */
  canCollide?: boolean;
  /** Makes `getContacts` work without a contact listener. Default false. */
  reportContacts?: boolean;
  name?: string;
  userData?: UserDataOf<'body'>;
}

/**
 * A rigid body. Every write shows in the next read. A getter that takes `out` fills and returns it, and otherwise
 * returns a new object. Once disposed, only `id`, `name`, `userData`, `scene` and `disposed` can be read.
 */
export interface PhysicsBody {
  /** Counts up from 0 as the scene creates bodies. */
  readonly id: number;
  readonly name: string | undefined;
  readonly scene: PhysicsScene;
  readonly colliders: readonly PhysicsCollider[];
  readonly disposed: boolean;
  /** Only a dynamic body sleeps. */
  readonly sleeping: boolean;
  userData: UserDataOf<'body'>;
  type: BodyType;
  /** In kg. Once set, it no longer follows the colliders. */
  mass: number;
  gravityScale: number;
  linearDamping: number;
  angularDamping: number;
  fixedRotation: RotationLock;
  ccd: boolean;
  canSleep: boolean;
  /** While false, the body and its joints are out of the scene. It resumes with the velocities it had. */
  enabled: boolean;
  /** While false, the body still moves but passes through everything, unseen by sensors and queries. */
  canCollide: boolean;
  reportContacts: boolean;

  getPosition<T extends VecOut = Vec3>(out?: T): T;
  getRotation<T extends Quat = Quat>(out?: T): T;
  /** The turn about Z, above -π and up to π. */
  getAngle(): number;
  /** Where to draw it: part of the way through the last step, when the scene interpolates. */
  getRenderPosition<T extends VecOut = Vec3>(out?: T): T;
  getRenderRotation<T extends Quat = Quat>(out?: T): T;
  getRenderAngle(): number;
  /** Of the centre of mass. */
  getLinearVelocity<T extends VecOut = Vec3>(out?: T): T;
  /** In rad/s, about the world's axes. */
  getAngularVelocity<T extends VecOut = Vec3>(out?: T): T;
  getVelocityAt<T extends VecOut = Vec3>(worldPoint: Vec3Like, out?: T): T;
  localToWorld<T extends VecOut = Vec3>(point: Vec3Like, out?: T): T;
  worldToLocal<T extends VecOut = Vec3>(point: Vec3Like, out?: T): T;
  /** In the body's frame. */
  getMassProperties(): { mass: number; centerOfMass: Vec3; inertia: Vec3; inertiaRotation: Quat };
  /** Around its colliders, with sensors unless `sensors` is false. With none, it is the body's position. */
  getAabb(options?: { sensors?: boolean }): Aabb;
  /** Its current contacts, with itself as side A. Needs `reportContacts` or a contact listener. */
  getContacts(): ContactEvent[];

  /** Jumps there without touching anything on the way. */
  setPosition(position: Vec3Like): void;
  setRotation(rotation: RotationLike): void;
  /** Leads a kinematic body there over the next step or update, so it pushes and carries what it touches. */
  moveTo(position: Vec3Like, rotation?: RotationLike): void;
  setLinearVelocity(velocity: Vec3Like): void;
  setAngularVelocity(velocity: AngularLike): void;
  /** Lasts for the next step or update. Acts on the centre of mass unless given a point. */
  applyForce(force: Vec3Like, worldPoint?: Vec3Like): void;
  applyTorque(torque: AngularLike): void;
  /** Changes the velocity at once. Acts on the centre of mass unless given a point. */
  applyImpulse(impulse: Vec3Like, worldPoint?: Vec3Like): void;
  applyAngularImpulse(impulse: AngularLike): void;
  wake(): void;
  /** Stops the body dead until something wakes it. */
  sleep(): void;
  /** Makes the engine forget this body's contacts and find them again. Those that remain cause no events. */
  regenerateContacts(): void;

  addCollider(desc: ColliderDesc): PhysicsCollider;
  /** Listens to this body's events, in which it is always side A. */
  on<K extends keyof BodyEvents>(type: K, listener: (event: BodyEvents[K]) => void): Unsubscribe;
  /** Removes it with its colliders and joints. */
  dispose(): void;
}
