import type { PhysicsAPI } from '../backends/types.js';
import type { NumberArray, Vec3, Vec3Like } from '../base/math/types.js';
import type { BodyDesc, PhysicsBody } from '../bodies/types.js';
import type { PhysicsCollider } from '../colliders/types.js';
import type { PhysicsShape } from '../collision/shapes/types.js';
import type { Phase, SceneEvents, TriggerEvent, Unsubscribe } from '../events/types.js';
import type { JointDesc, PhysicsJoint } from '../joints/types.js';
import type { PhysicsLayerManager } from '../layers/layer-manager.js';
import type { SceneQueries } from '../queries/types.js';

/** A moment that its own scene can return to. It cannot be stored or sent. */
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
  getGravity(): Vec3;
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
  /** An unsigned 32-bit hash of all poses and velocities. Peers whose sums differ have gone out of step. */
  checksum(): number;
  /** Moves the scene to another backend, keeping its handles and listeners. If that rejects, nothing has changed. */
  switchBackend(backend: PhysicsAPI): Promise<void>;
  /** The engine's world, body or joint. The scene does not know what you do to it, and may replace it. */
  native(handle?: PhysicsBody | PhysicsJoint): unknown;
  dispose(): void;
}
