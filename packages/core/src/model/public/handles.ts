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
  /** Such as 'jolt'. To adapt to a backend, read `capabilities` instead. */
  readonly name: string;
  /** The version of the package that holds the engine. */
  readonly engineVersion: string;
  /** What it can do. Asking for anything else throws `unsupported`. */
  readonly capabilities: Capabilities;
  /** Which build of the engine was loaded. Undefined until one is. */
  readonly build: EngineBuild | undefined;
  /** Loads the engine now, so the first `createScene` need not. Rejects with `load-failed`, and may be retried. */
  preload(): Promise<void>;
  /** Makes an empty scene, and first loads the engine if need be. */
  createScene(settings?: PhysicsSettings): Promise<PhysicsScene>;
  /** Disposes every scene on this backend and drops the engine. The next use loads it again. */
  shutdown(): void;
}

/** A moment that its own scene can return to. To send one, use `serializeScene`. */
export interface PhysicsSnapshot {
  /** The scene's, when this was taken. */
  readonly stepCount: number;
  /** Roughly how much memory it holds. */
  readonly byteLength: number;
}

/** A world of bodies on one backend. An array that it hands out is never changed afterwards. */
export interface PhysicsScene {
  /** The one that runs it now. `switchBackend` changes it. */
  readonly backend: PhysicsAPI;
  /** A 2D scene is the XY plane. */
  readonly dimensions: 2 | 3;
  /** In seconds. */
  readonly timestep: number;
  /** How many game units make a metre. */
  readonly unitsPerMeter: number;
  /** The named layers, and which pairs of them collide. */
  readonly layers: PhysicsLayerManager;
  /** Rays, sweeps and overlaps. */
  readonly queries: SceneQueries;
  /** Oldest first. */
  readonly bodies: readonly PhysicsBody[];
  /** Oldest first. */
  readonly joints: readonly PhysicsJoint[];
  /** The bodies to redraw after the last step, update or restore. Sleepers are left out. */
  readonly movedBodies: readonly PhysicsBody[];
  /** How many steps it has taken. `restore` turns it back. */
  readonly stepCount: number;
  /** The release, backend, build and settings, as text. Peers stay in step only if theirs are equal. */
  readonly fingerprint: string;
  /** Once true, using the scene throws `disposed`. */
  readonly disposed: boolean;
  /** While true, `update` does nothing. `step` still works. */
  paused: boolean;
  /** While false, render poses are the simulated ones. */
  interpolation: boolean;

  /** Adds a body, which is dynamic unless `type` says otherwise. Queries see it at once. */
  createBody(desc: BodyDesc): PhysicsBody;
  /** Ties `bodyB` to `bodyA`, or to the world. */
  createJoint(desc: JointDesc): PhysicsJoint;
  /** Of several with one name, the oldest. */
  findBody(nameOrId: string | number): PhysicsBody | undefined;
  /** With false, the two pass through each other. With true, their filters decide again. */
  setPairCollides(a: PhysicsBody, b: PhysicsBody, collides: boolean): void;
  /** Whether filters, `setPairCollides` and joints let two colliders meet. */
  collides(a: PhysicsCollider, b: PhysicsCollider): boolean;
  /** Prepares a large mesh now, such as behind a loading screen, so that its first use is quick. */
  cook(shape: PhysicsShape): void;
  /** In game units per second². */
  getGravity<T extends VecOut = Vec3>(out?: T): T;
  /** In game units per second². A change wakes the sleepers. */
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
  /** Counts for a debug display. `engineBytes` is the engine's memory in use. */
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
  /** Frees it with all its bodies and joints. Calling it again does nothing. */
  dispose(): void;
}

/**
 * A rigid body. Every write shows in the next read. A getter that takes `out` fills and returns it, and otherwise
 * returns a new object. Once disposed, only `id`, `name`, `userData`, `scene` and `disposed` can be read.
 */
export interface PhysicsBody {
  /** Counts up from 0 as the scene creates bodies. */
  readonly id: number;
  /** As given to `createBody`. */
  readonly name: string | undefined;
  /** The one that created it. */
  readonly scene: PhysicsScene;
  /** Solids and sensors, oldest first. */
  readonly colliders: readonly PhysicsCollider[];
  /** True once it or its scene is disposed. `restore` can bring it back. */
  readonly disposed: boolean;
  /** Only a dynamic body sleeps. */
  readonly sleeping: boolean;
  /** Anything of your own. Extend `UserData` to give it a type. `restore` leaves it alone. */
  userData: UserDataOf<'body'>;
  /** Whether it stays put, goes where it is told, or is simulated. It can change at any time. */
  type: BodyType;
  /** In kg. Once set, it no longer follows the colliders. */
  mass: number;
  /** Multiplies the scene's gravity. 0 floats. */
  gravityScale: number;
  /** Speed falls as e^(-damping · t). */
  linearDamping: number;
  /** Spin falls as e^(-damping · t). */
  angularDamping: number;
  /** Stops it turning, about all the world's axes or some. */
  fixedRotation: RotationLock;
  /** Also stops it passing through other dynamic bodies at speed, at some cost. */
  ccd: boolean;
  /** While false, it is simulated even at rest. */
  canSleep: boolean;
  /** While false, the body and its joints are out of the scene. It resumes with the velocities it had. */
  enabled: boolean;
  /** While false, the body still moves but passes through everything, unseen by sensors and queries. */
  canCollide: boolean;
  /** Makes `getContacts` work without a contact listener. */
  reportContacts: boolean;

  /** Of its origin, as simulated. To draw it, use `getRenderPosition`. */
  getPosition<T extends VecOut = Vec3>(out?: T): T;
  /** As simulated. To draw it, use `getRenderRotation`. */
  getRotation<T extends Quat = Quat>(out?: T): T;
  /** The turn about Z, above -π and up to π. */
  getAngle(): number;
  /** Where to draw it: part of the way through the last step, when the scene interpolates. */
  getRenderPosition<T extends VecOut = Vec3>(out?: T): T;
  /** The rotation that goes with `getRenderPosition`. */
  getRenderRotation<T extends Quat = Quat>(out?: T): T;
  /** The turn about Z that goes with `getRenderPosition`, in radians. */
  getRenderAngle(): number;
  /** Of the centre of mass. */
  getLinearVelocity<T extends VecOut = Vec3>(out?: T): T;
  /** In rad/s, about the world's axes. */
  getAngularVelocity<T extends VecOut = Vec3>(out?: T): T;
  /** The velocity of a point that is fixed to the body, spin included. */
  getVelocityAt<T extends VecOut = Vec3>(worldPoint: Vec3Like, out?: T): T;
  /** Where a point in the body's frame is in the world. */
  localToWorld<T extends VecOut = Vec3>(point: Vec3Like, out?: T): T;
  /** Where a point in the world is in the body's frame. */
  worldToLocal<T extends VecOut = Vec3>(point: Vec3Like, out?: T): T;
  /** Its mass, centre of mass and inertia. */
  getMassProperties(out?: BodyMass): BodyMass;
  /** Around its colliders, with sensors unless `sensors` is false. With none, it is the body's position. */
  getAabb(options?: { sensors?: boolean }): Aabb;
  /** Its current contacts, with itself as side A. Needs `reportContacts` or a contact listener. */
  getContacts(): ContactEvent[];

  /** Jumps there without touching anything on the way. */
  setPosition(position: Vec3Like): void;
  /** Turns it at once, without touching anything on the way. */
  setRotation(rotation: RotationLike): void;
  /** Leads a kinematic body there over the next step or update, so it pushes and carries what it touches. */
  moveTo(position: Vec3Like, rotation?: RotationLike): void;
  /** Of the centre of mass, in game units per second. A static body ignores it. */
  setLinearVelocity(velocity: Vec3Like): void;
  /** In rad/s, about the world's axes. A static body ignores it. */
  setAngularVelocity(velocity: AngularLike): void;
  /**
   * Lasts for the next step or update. Acts on the centre of mass unless given a point. With `wake` false it leaves a
   * sleeper alone and lets a body fall asleep, as suits a steady force such as buoyancy.
   */
  applyForce(force: Vec3Like, worldPoint?: Vec3Like, wake?: boolean): void;
  /** About the world's axes. It lasts, and wakes the body, as `applyForce` does. */
  applyTorque(torque: AngularLike, wake?: boolean): void;
  /** Changes the velocity at once. Acts on the centre of mass unless given a point. */
  applyImpulse(impulse: Vec3Like, worldPoint?: Vec3Like): void;
  /** Changes the spin at once. It is about the world's axes. */
  applyAngularImpulse(impulse: AngularLike): void;
  /** Ends its sleep. Pushing or touching it does that anyway. */
  wake(): void;
  /** Stops the body dead until something wakes it. */
  sleep(): void;
  /** Makes the engine forget this body's contacts and find them again. Those that remain cause no events. */
  regenerateContacts(): void;

  /** The body's mass follows, unless it was set. */
  addCollider(desc: ColliderDesc): PhysicsCollider;
  /** Listens to this body's events, in which it is always side A. */
  on<K extends keyof BodyEvents>(type: K, listener: (event: BodyEvents[K]) => void): Unsubscribe;
  /** Removes it with its colliders and joints. */
  dispose(): void;
}

/** A body's mass and how it is spread, in the body's frame. */
export interface BodyMass {
  /** In kg. */
  mass: number;
  /** From the body's origin. */
  centerOfMass: Vec3;
  /** The principal moments, in kg·unit². */
  inertia: Vec3;
  /** The principal axes. */
  inertiaRotation: Quat;
}

/** A shape on a body. Once disposed, only `body`, `name`, `userData` and `disposed` can be read. */
export interface PhysicsCollider {
  /** The one that it is on, for life. */
  readonly body: PhysicsBody;
  /** For a tile map that has been edited, reading this copies all the cells. */
  readonly shape: PhysicsShape;
  /** As in its description. */
  readonly name: string | undefined;
  /** True once it, its body or its scene is disposed. */
  readonly disposed: boolean;
  /** The unit direction of a one-way collider's solid side, in its own frame. */
  readonly oneWay: Vec3 | undefined;
  /** Anything of your own. Extend `UserData` to give it a type. */
  userData: UserDataOf<'collider'>;
  /** 0 or more. */
  friction: number;
  /** Bounciness, from 0 to 1. */
  restitution: number;
  /** Undefined while the collider follows the scene's rule. */
  frictionCombine: CombineRule | 'geometric' | undefined;
  /** Undefined while the collider follows the scene's rule. */
  restitutionCombine: CombineRule | undefined;
  /** In kg/m³, or kg/m² in 2D, whatever the scene's units. */
  density: number;
  /** A sensor reports what overlaps it, blocks nothing and weighs nothing. */
  sensor: boolean;
  /** In its own frame. What it gives is frozen, so assign a new one to change it. */
  get surfaceVelocity(): Readonly<Vec3>;
  set surfaceVelocity(velocity: Vec3Like);
  /** The layers are unsigned 32-bit masks. */
  getFilter(): { layer: number; collidesWith: number; group: number };
  /** A field that is left out keeps its value. */
  setFilter(filter: FilterDesc): void;
  /** The body's mass follows, unless it was set. */
  setShape(shape: PhysicsShape): void;
  /** The value in a tile map's cell. Outside the map it is 0. */
  getTile(column: number, row: number): number;
  /** Changes one cell of this collider's tile map. Other colliders with the same shape keep theirs. */
  setTile(column: number, row: number, value: number): void;
  /** `oneWay` where a hit or a contact has this `child`. A tile may have its own. */
  getOneWay(child: number): Vec3 | undefined;
  /** Its offset and rotation in the body's frame. */
  getLocalPose(): Pose;
  /** A field that is left out keeps its value. */
  setLocalPose(pose: PoseLike): void;
  /** Tight, in world space. */
  getAabb(): Aabb;
  /** Takes it off its body, which ends its contacts and triggers. */
  dispose(): void;
}

/** Place a joint either in world space, with `anchor` and `axis`, or on each body, with `frameA` and `frameB`. */
export interface JointBase {
  /** Leave out to hold B to the world. */
  bodyA?: PhysicsBody;
  /** The body that is held. The joint's value is B's, as seen from A. */
  bodyB: PhysicsBody;
  /** The pivot, by default B's position. For a distance joint or spring it is A's end, by default A's position. */
  anchor?: Vec3Like;
  /** B's end of a distance joint or spring, by default B's position. */
  anchorB?: Vec3Like;
  /** Defaults to Z for a hinge, which is its only axis in 2D, and to X for the rest. */
  axis?: Vec3Like;
  /** The joint in A's frame. Its X is the axis. */
  frameA?: PoseLike;
  /** The joint in B's frame. Its X is the axis. */
  frameB?: PoseLike;
  /** Lets the two bodies touch each other. Default false. */
  collideConnected?: boolean;
  /** The joint breaks under a greater force. Needs the 'jointForces' feature. */
  breakForce?: number;
  /** The joint breaks under a greater torque. Needs the 'jointForces' feature. */
  breakTorque?: number;
  /** For reports and for your own use. */
  name?: string;
  /** Anything of your own. Extend `UserData` to give it a type. */
  userData?: UserDataOf<'joint'>;
}

/** What `createJoint` takes: two bodies, a place, and the options of one `type`. */
export type JointDesc = JointBase & JointTypeDesc;

/** A joint between two bodies. Only a sixDof joint needs to be told which `axis` a call means. */
export interface PhysicsJoint {
  /** Fixed for its life. */
  readonly type: JointType;
  /** As given to `createJoint`. */
  readonly name: string | undefined;
  /** Undefined if it holds B to the world. */
  readonly bodyA: PhysicsBody | undefined;
  /** The body that is held. */
  readonly bodyB: PhysicsBody;
  /** Also true once it has broken, or either body is disposed. */
  readonly disposed: boolean;
  /** Anything of your own. Extend `UserData` to give it a type. */
  userData: UserDataOf<'joint'>;
  /** Whether its two bodies can touch each other. */
  collideConnected: boolean;
  /** B relative to A: a hinge's angle or a ball's twist within ±π, a slider's or wheel's travel, or else the length. */
  getValue(axis?: Axis): number;
  /** The joint's two ends in world space. A target joint's `a` is its target. */
  getAnchors(): { a: Vec3; b: Vec3 };
  /** Null frees the axis, or makes a distance joint a rod of its starting length. */
  setLimits(limits: JointLimits | null, axis?: Axis): void;
  /** Replaces the motor, or with null removes it. */
  setMotor(motor: Motor | null, axis?: Axis): void;
  /** Where a target joint drags to. */
  setTarget(worldPoint: Vec3Like): void;
  /** The force that it put on B in the last step. Needs the 'jointForces' feature. */
  getReactionForce(): Vec3;
  /** Lets the bodies go. */
  dispose(): void;
}

/** Removes a listener. Calling it again does nothing. */
export type Unsubscribe = () => void;

/** Something that happened between two colliders. It never changes, so it can be kept. */
export interface PairEvent {
  /** Whether they began, went on or stopped touching. For a `hit` it is 'enter'. */
  readonly type: 'enter' | 'stay' | 'exit';
  /** In a body's listener, that body. */
  readonly bodyA: PhysicsBody;
  /** In a body's listener, the other one. By an exit it may be disposed. */
  readonly bodyB: PhysicsBody;
  /** On `bodyA`. */
  readonly colliderA: PhysicsCollider;
  /** On `bodyB`. */
  readonly colliderB: PhysicsCollider;
  /** Whether this body is A or B. */
  involves(body: PhysicsBody): boolean;
  /** The body that is not this one. */
  other(body: PhysicsBody): PhysicsBody;
}

/** For a scene's listeners, A is the sensor, or the older one if both are. */
export interface TriggerEvent extends PairEvent {}

/** For a scene's listeners, A is the older collider. An exit repeats the point and normal of the last enter or stay. */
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
  /** A's child of a compound or cell of a tile map. Otherwise -1. */
  readonly childA: number;
  /** B's child of a compound or cell of a tile map. Otherwise -1. */
  readonly childB: number;
}

/** The events of a body, by name, with what each listener gets. */
export interface BodyEvents {
  /** Two solid colliders begin to touch. */
  contactEnter: ContactEvent;
  /** In each later step in which either body is awake. */
  contactStay: ContactEvent;
  /** They separate, or one is disposed. Falling asleep is not an exit. */
  contactExit: ContactEvent;
  /** An impact at the scene's `hitThreshold` or faster, also between two colliders that already touch. */
  hit: ContactEvent;
  /** A sensor begins to overlap a collider of another body. */
  triggerEnter: TriggerEvent;
  /** In each later step. */
  triggerStay: TriggerEvent;
  /** The overlap ends, or one of the two is disposed. */
  triggerExit: TriggerEvent;
  /** It has come to rest, and is no longer simulated. */
  sleep: PhysicsBody;
  /** It is simulated again. */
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

/** Which colliders a query may find. */
export interface QueryFilter {
  /** Finds only colliders on one of these layers. Default all. */
  layers?: LayerSet;
  /** Passes over these, such as the one who shoots. */
  exclude?: PhysicsBody | readonly PhysicsBody[];
  /** Finds sensors as well as solids. Default false. */
  sensors?: boolean;
  /** Return false to pass over a collider. It may change the scene, and make queries of its own. */
  predicate?: (collider: PhysicsCollider) => boolean;
}

/** A ray, and what it may hit. */
export interface RayCastInfo extends QueryFilter {
  /** Where it starts, in world space. */
  origin: Vec3Like;
  /** Of any length but 0. */
  direction: Vec3Like;
  /** In game units. Default Infinity. */
  maxDistance?: number;
  /** Passes over colliders that it starts inside, which are otherwise hit at distance 0. */
  ignoreInitialOverlap?: boolean;
}

/** A shape that moves along a ray, and what it may hit. */
export interface ShapeCastInfo extends RayCastInfo {
  /** It starts at `origin`. It must be solid, unlike a triangle mesh or a chain. */
  shape: PhysicsShape;
  /** Kept all the way. Default none. */
  rotation?: RotationLike;
}

/** A shape in the world, and what it may find. */
export interface OverlapInfo extends QueryFilter, PlacedShape {}

/** Where a ray or a sweep met a collider. */
export interface SceneQueryHit {
  /** The body of `collider`. */
  body: PhysicsBody;
  /** What was hit. */
  collider: PhysicsCollider;
  /** On the collider, in world space. */
  point: Vec3;
  /** Unit length, out of the collider. */
  normal: Vec3;
  /** How far the ray or shape travelled. */
  distance: number;
  /** True if the cast began in the collider, so that `distance` is 0. */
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
  /** The first hit of a sweep on each collider, from near to far. */
  castShapeAll(info: ShapeCastInfo): SceneQueryHit[];
  /** The colliders that a shape touches. */
  overlapShape(info: OverlapInfo): PhysicsCollider[];
  /** The colliders that contain a point. */
  overlapPoint(point: Vec3Like, filter?: QueryFilter): PhysicsCollider[];
  /** Compares the box with each collider's `getAabb()`. */
  overlapAabb(aabb: { min: Vec3Like; max: Vec3Like }, filter?: QueryFilter): PhysicsCollider[];
  /** The gap or overlap between two bodies, ignoring sensors. Null if one has no solid collider. */
  nearest(a: PhysicsBody, b: PhysicsBody): Separation | null;
  /** The nearest point of the body's solids, which is `point` itself when inside. Null if it has none. */
  closestPoint(body: PhysicsBody, point: Vec3Like): Vec3 | null;
}
