// The interfaces that a game holds. They all refer to each other, so they share a file.

import type {
  Aabb,
  AngularLike,
  NumberArray,
  Pose,
  PoseLike,
  Quat,
  RotationLike,
  Vec3,
  Vec3Like,
  VecOut,
} from '../../base/math/types.js';
import type { Capabilities, JointType } from '../../collision/driver/capabilities.js';
import type { BodyType, CombineRule } from '../../collision/driver/defs.js';
import type { EngineBuild } from '../../collision/driver/driver.js';
import type { PlacedShape, Separation } from '../../collision/geometry/public.js';
import type { PhysicsShape } from '../../collision/shapes/types.js';
import type { PhysicsLayerManager } from '../layer-manager.js';
import type { Axis, BodyDesc, ColliderDesc, JointLimits, JointTypeDesc, Motor, RotationLock } from './descs.js';
import type { FilterDesc, LayerSet } from './layers.js';
import type { PhysicsSettings } from './settings.js';
import type { UserDataOf } from './user-data.js';

/** One engine behind the shared API. Adapters make it with `defineBackend`. */
export interface PhysicsAPI {
  readonly name: string;
  /** The version of the package that holds the engine. */
  readonly engineVersion: string;
  readonly capabilities: Capabilities;
  /** Which build of the engine was loaded. Undefined until one is. */
  readonly build: EngineBuild | undefined;
  /** Loads the engine now, so the first `createScene` need not. Rejects with `load-failed`, and may be retried. */
  preload(): Promise<void>;
  createScene(settings?: PhysicsSettings): Promise<PhysicsScene>;
  /** Disposes every scene on this backend and drops the engine. The next use loads it again. */
  shutdown(): void;
}

/** A moment that its own scene can return to. To send one, use `serializeScene`. */
export interface PhysicsSnapshot {
  readonly stepCount: number;
  /** Roughly how much memory it holds. */
  readonly byteLength: number;
}

/** A world of bodies on one backend. An array that it hands out is never changed afterwards. */
export interface PhysicsScene {
  readonly backend: PhysicsAPI;
  readonly dimensions: 2 | 3;
  /** In seconds. */
  readonly timestep: number;
  readonly unitsPerMeter: number;
  readonly layers: PhysicsLayerManager;
  readonly queries: SceneQueries;
  /** Oldest first. */
  readonly bodies: readonly PhysicsBody[];
  /** Oldest first. */
  readonly joints: readonly PhysicsJoint[];
  /** The bodies to redraw after the last step, update or restore. Sleepers are left out. */
  readonly movedBodies: readonly PhysicsBody[];
  readonly stepCount: number;
  /** The release, backend, build and settings, as text. Peers stay in step only if theirs are equal. */
  readonly fingerprint: string;
  readonly disposed: boolean;
  /** While true, `update` does nothing. `step` still works. */
  paused: boolean;
  /** While false, render poses are the simulated ones. */
  interpolation: boolean;

  createBody(desc: BodyDesc): PhysicsBody;
  createJoint(desc: JointDesc): PhysicsJoint;
  /** Of several with one name, the oldest. */
  findBody(nameOrId: string | number): PhysicsBody | undefined;
  /** With false, the two pass through each other. With true, their filters decide again. */
  setPairCollides(a: PhysicsBody, b: PhysicsBody, collides: boolean): void;
  /** Whether filters, `setPairCollides` and joints let two colliders meet. */
  collides(a: PhysicsCollider, b: PhysicsCollider): boolean;
  /** Prepares a large mesh now, such as behind a loading screen, so that its first use is quick. */
  cook(shape: PhysicsShape): void;
  getGravity<T extends VecOut = Vec3>(out?: T): T;
  setGravity(gravity: Vec3Like): void;
  /** Rescales the running scene. Game-unit values stay as they are, and mass from density is computed again. */
  setUnitsPerMeter(unitsPerMeter: number): void;

  /** Call each frame with the seconds since the last. Takes as many fixed steps as fit, and returns the count. */
  update(elapsedSeconds: number): number;
  /** Takes one step of `dt` seconds, by default the timestep, whether or not the scene is paused. */
  step(dt?: number): void;
  /** Takes a step one phase at a time, for a host with its own schedule. 'acquisition' sets the step's length. */
  runPhase(phase: Phase, dt?: number): void;
  /** Puts render poses a fraction of the way through the last step. Only a host that calls `runPhase` needs it. */
  interpolate(alpha: number): void;
  /** A listener that throws stops nothing. The first such error is thrown once the step or update is complete. */
  on<K extends keyof SceneEvents>(type: K, listener: (event: SceneEvents[K]) => void): Unsubscribe;
  /** The enters, stays and exits of the last step or update. Given a body, its own, with it as side A. */
  getTriggerEvents(body?: PhysicsBody): readonly TriggerEvent[];

  /** Writes x, y, z and a quaternion for each body: seven numbers. */
  readPoses(bodies: readonly PhysicsBody[], out: NumberArray): void;
  /**
   * Writes a column-major 4×4 matrix of each body's render pose, scaled by its three numbers in `scales`.
   * A disposed body's is all zeros, which hides its instance.
   */
  readRenderMatrices(bodies: readonly PhysicsBody[], out: NumberArray, scales?: ArrayLike<number>): void;
  stats(): { bodies: number; awakeBodies: number; joints: number; engineBytes: number };

  /** Pass a snapshot that is no longer needed as `reuse` to save into its memory. */
  snapshot(reuse?: PhysicsSnapshot): PhysicsSnapshot;
  /** Goes back to a snapshot, without events. Returns the bodies that this brought back, and those it removed. */
  restore(snapshot: PhysicsSnapshot): { revived: PhysicsBody[]; disposed: PhysicsBody[] };
  /**
   * An unsigned 32-bit hash of the settings, bodies, colliders, joints, pair rules, pending forces and add-ons. Peers
   * whose sums differ at one step have gone out of step.
   */
  checksum(): number;
  /** Moves the scene to another backend, keeping its handles and listeners. If that rejects, nothing has changed. */
  switchBackend(backend: PhysicsAPI): Promise<void>;
  /** The engine's world, module, body or joint. The scene does not know what you do to it, and may replace it. */
  native(handle?: PhysicsBody | PhysicsJoint | 'module'): unknown;
  dispose(): void;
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
  getMassProperties(out?: BodyMass): BodyMass;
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
  /**
   * Lasts for the next step or update. Acts on the centre of mass unless given a point. With `wake` false it leaves a
   * sleeper alone and lets a body fall asleep, as suits a steady force such as buoyancy.
   */
  applyForce(force: Vec3Like, worldPoint?: Vec3Like, wake?: boolean): void;
  applyTorque(torque: AngularLike, wake?: boolean): void;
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

/** A body's mass and how it is spread, in the body's frame. */
export interface BodyMass {
  mass: number;
  centerOfMass: Vec3;
  /** The principal moments, and their axes. */
  inertia: Vec3;
  inertiaRotation: Quat;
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
  /** These two are undefined while the collider follows the scene's rule. */
  frictionCombine: CombineRule | 'geometric' | undefined;
  restitutionCombine: CombineRule | undefined;
  density: number;
  sensor: boolean;
  /** In its own frame. What it gives is frozen, so assign a new one to change it. */
  get surfaceVelocity(): Readonly<Vec3>;
  set surfaceVelocity(velocity: Vec3Like);
  /** The layers are unsigned 32-bit masks. */
  getFilter(): { layer: number; collidesWith: number; group: number };
  /** A field that is left out keeps its value. */
  setFilter(filter: FilterDesc): void;
  setShape(shape: PhysicsShape): void;
  /** The value in a tile map's cell. Outside the map it is 0. */
  getTile(column: number, row: number): number;
  /** Changes one cell of this collider's tile map. Other colliders with the same shape keep theirs. */
  setTile(column: number, row: number, value: number): void;
  /** `oneWay` where a hit or a contact has this `child`. A tile may have its own. */
  getOneWay(child: number): Vec3 | undefined;
  getLocalPose(): Pose;
  /** A field that is left out keeps its value. */
  setLocalPose(pose: PoseLike): void;
  /** Tight, in world space. */
  getAabb(): Aabb;
  dispose(): void;
}

/** Place a joint either in world space, with `anchor` and `axis`, or on each body, with `frameA` and `frameB`. */
export interface JointBase {
  /** Leave out to hold B to the world. */
  bodyA?: PhysicsBody;
  bodyB: PhysicsBody;
  /** The pivot, by default B's position. For a distance joint or spring it is A's end, by default A's position. */
  anchor?: Vec3Like;
  /** B's end of a distance joint or spring, by default B's position. */
  anchorB?: Vec3Like;
  /** Defaults to Z for a hinge, which is its only axis in 2D, and to X for the rest. */
  axis?: Vec3Like;
  /** The joint in A's frame. Its X is the axis. */
  frameA?: PoseLike;
  frameB?: PoseLike;
  /** Lets the two bodies touch each other. Default false. */
  collideConnected?: boolean;
  /** The joint breaks under a greater force. Needs the 'jointForces' feature. */
  breakForce?: number;
  /** The joint breaks under a greater torque. Needs the 'jointForces' feature. */
  breakTorque?: number;
  name?: string;
  userData?: UserDataOf<'joint'>;
}

export type JointDesc = JointBase & JointTypeDesc;

/** Only a sixDof joint needs to be told which `axis` a call means. */
export interface PhysicsJoint {
  readonly type: JointType;
  readonly name: string | undefined;
  readonly bodyA: PhysicsBody | undefined;
  readonly bodyB: PhysicsBody;
  readonly disposed: boolean;
  userData: UserDataOf<'joint'>;
  collideConnected: boolean;
  /** B relative to A: a hinge's angle or a ball's twist within ±π, a slider's or wheel's travel, or else the length. */
  getValue(axis?: Axis): number;
  /** The joint's two ends in world space. A target joint's `a` is its target. */
  getAnchors(): { a: Vec3; b: Vec3 };
  /** Null frees the axis, or makes a distance joint a rod of its starting length. */
  setLimits(limits: JointLimits | null, axis?: Axis): void;
  setMotor(motor: Motor | null, axis?: Axis): void;
  /** Where a target joint drags to. */
  setTarget(worldPoint: Vec3Like): void;
  /** The force that it put on B in the last step. Needs the 'jointForces' feature. */
  getReactionForce(): Vec3;
  dispose(): void;
}

/** Removes a listener. Calling it again does nothing. */
export type Unsubscribe = () => void;

/** Something that happened between two colliders. It never changes, so it can be kept. */
export interface PairEvent {
  readonly type: 'enter' | 'stay' | 'exit';
  readonly bodyA: PhysicsBody;
  readonly bodyB: PhysicsBody;
  readonly colliderA: PhysicsCollider;
  readonly colliderB: PhysicsCollider;
  involves(body: PhysicsBody): boolean;
  /** The body that is not this one. */
  other(body: PhysicsBody): PhysicsBody;
}

/** For a scene's listeners, A is the sensor, or the older one if both are. */
export interface TriggerEvent extends PairEvent {}

/** For a scene's listeners, A is the older collider. An exit repeats the last point and normal that were known. */
export interface ContactEvent extends PairEvent {
  /** In world space. */
  readonly point: Readonly<Vec3>;
  /** Unit length, from A towards B. */
  readonly normal: Readonly<Vec3>;
  /** How fast they were closing along the normal when they first touched. */
  readonly approachSpeed: number;
  /**
   * Along the normal in this step, in kg·unit/s. A body at rest gives its weight × dt, and an exit 0. For a `hit` it
   * is the whole blow, even where an engine spreads that over several steps.
   */
  readonly impulse: number;
  /** As for a query hit, on whichever side is a mesh, a heightfield or a chain. */
  readonly triangle: number;
  /** As for a query hit. Where both sides have children, it is that of a body that is not dynamic, or else B's. */
  readonly child: number;
  readonly childA: number;
  readonly childB: number;
}

export interface BodyEvents {
  contactEnter: ContactEvent;
  /** In each later step in which either body is awake. */
  contactStay: ContactEvent;
  contactExit: ContactEvent;
  /** An impact at the scene's `hitThreshold` or faster, also between two colliders that already touch. */
  hit: ContactEvent;
  triggerEnter: TriggerEvent;
  /** In each later step. */
  triggerStay: TriggerEvent;
  triggerExit: TriggerEvent;
  sleep: PhysicsBody;
  wake: PhysicsBody;
}

/** The parts of a step, in order. Contact and trigger events are delivered in 'validation'. */
export type Phase = 'acquisition' | 'control' | 'physics' | 'validation' | 'export';

/** A phase's listener gets the seconds in the step, and a solve's listener those in the substep. */
export interface SceneEvents extends BodyEvents, Record<Phase | 'beforeSolve' | 'afterSolve', number> {
  /** The joint is already disposed. */
  jointBreak: PhysicsJoint;
  /** The poses to draw have changed. Gets how far they are through the last step, from 0 to 1. */
  interpolate: number;
  /** `restore` has finished. Gets the step count that the scene is back at. */
  restore: number;
  /** With no listener, the first of each code goes to the console. */
  warning: { code: 'speed-clamped' | 'time-dropped' | 'unstable'; message: string; body?: PhysicsBody };
}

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
  /** The compound's child, or the tile map's cell (row × columns + column). Otherwise -1. */
  child: number;
  /** The mesh's or heightfield's triangle, or the chain's edge. Otherwise -1. */
  triangle: number;
}

/** Queries see the scene as it is now, with no step needed. Overlaps are listed oldest collider first. */
export interface SceneQueries {
  /** The nearest hit. Pass an earlier hit as `out` to reuse it. */
  castRay(info: RayCastInfo, out?: SceneQueryHit): SceneQueryHit | null;
  /** The first hit on each collider, from near to far. Each one-way ledge of a tile map counts as a collider. */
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
