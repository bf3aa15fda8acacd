import type { Pose, Vec3 } from '../../base/math/types.js';
import type { BodyDef, CombineRule, JointDef, Material, PartDef, ShapeDef } from './defs.js';

/**
 * One scene on one engine. A driver only simulates solids: the core checks input, converts units, computes mass,
 * answers queries, finds sensor overlaps and decides what to wake.
 *
 * It never calls a game's code. It may throw a `capacity` error from an `add` that changed nothing; any other
 * throw faults the scene. Poses and vectors passed as arguments are reused, so copy what must last.
 */
export interface Driver {
  /** For an engine that builds a shape once for many parts. */
  readonly shapes?: ShapeTable;
  /** Adds, moves and reads bodies. */
  readonly bodies: BodyTable;
  /** Changes the parts of a body that is already there. */
  readonly parts: PartTable;
  /** Needed if the backend declares any joint but `target`, which the core solves. */
  readonly joints?: JointTable;
  /** Needed for `exactRollback`. */
  readonly rollback?: Rollback;
  /** Whether `step` fills `output.contacts`. If not, the core finds contacts from geometry, which can miss a bounce. */
  readonly reportsContacts?: boolean;
  /** True if it keeps 64-bit positions. The core then asks `getPose` for them, since `output.poses` has only 32. */
  readonly usesDoubles?: boolean;
  /**
   * In radians: the most that a wheel may turn in a step, for an engine whose contact points turn with their bodies and
   * so let a fast wheel sink. The core then takes shorter steps.
   */
  readonly wheelTurn?: number;
  /** Without it, the engine works as hard everywhere, and heavy loads and long chains may give way. */
  readonly effort?: EffortLevers;
  /** In m/s². The core wakes what it must. */
  setGravity(gravity: Readonly<Vec3>): void;
  /** The slowest approach that bounces, in m/s. Called before each step of a scene that has any restitution. */
  setBounceThreshold?(speed: number): void;
  /** Advances by `dt` seconds and fills `output`. */
  step(dt: number, output: StepOutput): void;
  /**
   * The most substeps that any awake body will take in the coming step, or 1. With it the core makes up for the damping
   * that an implicit spring adds in each. A bounce's height depends on it too. Too low a count adds energy.
   */
  mostSubsteps?(): number;
  /**
   * What the last step applied along the normals of a dynamic body's contacts, in N·s, for the pairs of parts that
   * `counts` accepts in either order. It is asked after a step that listed contacts. Without it, the core goes by
   * momentum alone, and so shares a load evenly among its supports.
   */
  getImpulse?(body: number, counts: (partA: number, partB: number) => boolean): number;
  /** How far a free body turns in a step that should turn it by `angle`. Only for an engine that falls short. */
  turnOf?(angle: number): number;
  /** Bytes of the engine's memory in use. */
  memoryUsed(): number;
  /** The engine's own world, body or joint. */
  native(kind: 'scene' | 'body' | 'joint', id: number): unknown;
  /** The engine's classes and functions, for the instance that holds this scene. */
  nativeModule?(): unknown;
  /** Frees everything, including what was never removed. Also called after a fault. */
  dispose(): void;
}

/** Builds and frees the shapes that parts share. */
export interface ShapeTable {
  /** Called before the first part that uses it. */
  add(shape: ShapeDef): void;
  /** Called once no part uses it. */
  remove(shape: ShapeDef): void;
}

/** A driver's bodies, by id. Lengths are in metres. */
export interface BodyTable {
  /** The body starts still. It may have no parts. `awake` is false for every body that is not dynamic. */
  add(body: BodyDef, pose: Readonly<Pose>, parts: readonly PartDef[], awake: boolean): void;
  /** For a dynamic body. Keeps its pose and its sleep; the core then sets its velocity if the change affects it. */
  update(body: BodyDef): void;
  /** Its parts go with it. Its joints are already gone. */
  remove(id: number): void;
  /** Teleports a body of any type, keeping its velocity. */
  setPose(id: number, pose: Readonly<Pose>): void;
  /** The pose of a body's origin. The core asks when it has just fallen asleep, and after a solve that gave NaN. */
  getPose(id: number, out: Pose): void;
  /**
   * For an awake dynamic body. `linear` is of the centre of mass, `angular` in world axes. It should not put off sleep.
   * The core applies gyroscopic torque this way, so turn the engine's own off.
   */
  setVelocity(id: number, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void;
  /** For an awake dynamic body. A game may ask for every one in every step, so it should be quick. */
  getVelocity(id: number, linear: Vec3, angular: Vec3): void;
  /** On the centre of mass of an awake dynamic body, for the next step only. At most once per body and step. */
  applyForce(id: number, force: Readonly<Vec3>, torque: Readonly<Vec3>): void;
  /**
   * Takes a kinematic body to `target` over the next step, pushing, carrying and waking what it meets. Called before
   * every step in which the body moves, however slowly, and then once with `target` null to stop it.
   */
  moveKinematic(id: number, target: Readonly<Pose> | null, dt: number): void;
  /**
   * For a dynamic body. Waking restarts its sleep timer; sleeping zeroes its velocity. One that is put to sleep `alone`
   * may have awake neighbours, which must still be able to wake it. Needed for `sleeping`.
   */
  setAwake?(id: number, awake: boolean, alone?: boolean): void;
}

/** Changing a part leaves its body's mass, pose and velocity alone. */
export interface PartTable {
  /** Puts it on the body that `part.body` names. */
  add(part: PartDef): void;
  /** Takes the part's new `filter`, and tests its pairs again by the next step, even if the filter is the same. */
  refilter(part: PartDef): void;
  /** Its id may go to another part at once. */
  remove(part: PartDef): void;
}

/** A driver's joints, by id. */
export interface JointTable {
  /**
   * True if a distance joint or a spring keeps one direction through all of a step's substeps, which adds energy to a
   * swing. The core then makes up for it, from `getReaction`.
   */
  readonly holdsLines?: boolean;
  /** Both its bodies are already there. */
  add(joint: JointDef): void;
  /**
   * Only limits, motors, damping and a sixDof joint's `frameB.rotation` differ from before, and a locked axis is still
   * locked. Often called every step.
   */
  update(joint: JointDef): void;
  /** Called before either of its bodies is removed. */
  remove(joint: JointDef): void;
  /** What the joint did to B in the last step, in world axes, with the torque about B's anchor. For `jointForces`. */
  getReaction?(joint: JointDef, force: Vec3, torque: Vec3): void;
}

/**
 * Ways to make the solver work harder, of which a driver has those that suit its engine. An effort is a whole number
 * from 1 to 32 that multiplies the usual iterations, and lasts until it is set again. The core sets it just before a
 * step, and never in a scene that has its own counts of iterations.
 */
export interface EffortLevers {
  /** For a dynamic body, and so for its island. It starts at 1. */
  setBody?(id: number, effort: number): void;
  /** Follows `setBody`, for each of that body's joints. */
  setJoint?(joint: JointDef, effort: number, body: number): void;
  /** Comes last, with the most that any awake body needs. */
  setScene?(effort: number): void;
}

/** A snapshot of the engine and of the driver's own tables. For `serializeScene`, it must be plain data. */
export interface SavedState {
  /** Roughly how much memory it holds. */
  readonly byteLength: number;
}

/** Called between steps, perhaps with changes made since the last one. */
export interface Rollback<State extends SavedState = SavedState> {
  /** May overwrite `reuse`, an earlier state of this driver that is no longer wanted. */
  save(reuse?: State): State;
  /** Brings back every shape, body, part and joint under its id. A new driver may get another's state. */
  restore(state: State): void;
}

/** What a step did. The arrays have room for every body, and may be replaced between steps. */
export interface StepOutput {
  /** How many dynamic bodies are awake after the step. */
  count: number;
  /** Their ids, in an order that depends only on the calls made. The core skips any kinematic body among them. */
  readonly ids: Int32Array;
  /** Seven numbers for each: the position of its origin, then its quaternion. In 2D, the third to the fifth are not read. */
  readonly poses: Float32Array;
  /**
   * Six numbers for each, as `getVelocity` would give them: linear, then angular. In 2D, the third to the fifth are not
   * read. Null if the core needs none.
   */
  readonly velocities: Float64Array | null;
  /** Where a driver with `reportsContacts` lists them. */
  readonly contacts: ContactOutput;
  /** Set it when a fixed pool of contacts ran out. The core finishes the step, and then throws `capacity`. */
  overflowed: boolean;
}

/** A step's list of the pairs of parts that began or stopped touching. Engine callbacks may write to it. */
export interface ContactOutput {
  /**
   * What to list in this step. A change should wake no body.
   * - 'off': nothing. A driver without `reportsContacts` always gets this.
   * - 'starting': a begin for every pair that touches, new or not, and no ends. A sleeping pair may come on waking.
   * - 'on': the begins and ends since the step before, which was never 'off'.
   */
  readonly reporting: 'off' | 'starting' | 'on';
  /** A pair may begin several times, as on several triangles, if it ends as often. */
  begin(partA: number, partB: number): void;
  /** Adds a world point to the last begin. The core averages them, or finds one from geometry if there are none. */
  addPoint(x: number, y: number, z: number): void;
  /** The world normal of the last begin, from A to B. Needed if it has points. */
  setNormal(x: number, y: number, z: number): void;
  /**
   * The parts may come in either order. The core checks that they really separated, so pass on an end that the engine
   * sends for sleep or refiltering. Leave out the ends of a removed part, whose id may belong to another by now.
   */
  end(partA: number, partB: number): void;
}

/** What a driver may ask the core. These calls run no game code and never throw, so engine callbacks may make them. */
export interface DriverHost {
  /**
   * Whether two parts collide, by every rule: layers, groups, pair rules, joints and one-way sides. A driver may cache
   * the answer until one of them is refiltered.
   */
  shouldCollide(partA: number, partB: number): boolean;
  /** The friction and restitution of any pair, which hold for as long as both parts exist. The result is reused. */
  combineMaterials(partA: number, partB: number): Material;
}

/** What a driver is told of its scene. It never changes. */
export interface DriverSettings {
  /** With 2, a driver that is not planar gets extruded shapes, and keeps every body at z = 0. */
  readonly dimensions: 2 | 3;
  /** The usual length of a step, in seconds. Any step may differ. */
  readonly timestep: number;
  /** The most that the game may make. The core adds a few of its own, for conveyors and tile maps. */
  readonly maxBodies: number;
  /** A limit on the pool of contacts. If undefined, use the adapter's own default. */
  readonly maxContacts?: number;
  /** The game's own count. If undefined, use the adapter's default. */
  readonly velocityIterations?: number;
  /** The game's own count. If undefined, use the adapter's default. */
  readonly positionIterations?: number;
  /** For a pair in which neither material says `ask`. 'geometric' is √(ab). */
  readonly frictionCombine: CombineRule | 'geometric';
  /** For a pair in which neither material says `ask`. */
  readonly restitutionCombine: CombineRule;
}

/** An engine that is fetched and compiled. */
export interface Engine {
  /** Which of the engine's builds this is. */
  readonly build: EngineBuild;
  /** Called for each scene. Drivers must share no state. */
  createDriver(settings: DriverSettings, host: DriverHost): Driver | Promise<Driver>;
}

/** One compilation of an engine. */
export interface EngineBuild {
  /** Such as 'simd' or 'plain'. */
  readonly name: string;
  /** What a page downloads for this build, as module specifiers that resolve from the adapter's package. */
  readonly files: readonly string[];
}
