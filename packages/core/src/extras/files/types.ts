import type { AngularLike, PoseLike, Vec3Like } from '../../base/math/types.js';
import type { CompoundChild, PhysicsShape } from '../../collision/shapes/types.js';
import type { Axis, BodyDesc, ColliderDesc } from '../../model/public/descs.js';
import type { JointDesc, PhysicsBody } from '../../model/public/handles.js';
import type { PhysicsSettings } from '../../model/public/settings.js';

/** A shape written in place, or the name of one in the file's `shapes`. */
export type ShapeJson = ShapeLiteralJson | string;

/** A shape as the API has it, except that it may refer to others. `scaled` stands for `Shapes.scaled`. */
export type ShapeLiteralJson =
  | Exclude<PhysicsShape, { type: 'compound' }>
  | { readonly type: 'compound'; readonly children: readonly (Omit<CompoundChild, 'shape'> & { shape: ShapeJson })[] }
  | { readonly type: 'scaled'; readonly shape: ShapeJson; readonly scale: Vec3Like | number };

/** A collider's description in a scene file. */
export type ColliderJson = Omit<ColliderDesc, 'shape'> & { shape: ShapeJson };

/** The `name` of exactly one body in the same file, or an index into its `bodies`. */
export type BodyKey = string | number;

/** What a body was told to do and has not done yet. Forces act at the centre of mass. */
export interface PendingJson {
  /** Acts for the next `update` or `step`, as if just applied. */
  force?: Vec3Like;
  /** Acts for the next `update` or `step`, as if just applied. */
  torque?: AngularLike;
  /** Acts for the next step alone. */
  stepForce?: Vec3Like;
  /** Acts for the next step alone. */
  stepTorque?: AngularLike;
  /** Force × time from updates that ran no step. */
  impulse?: Vec3Like;
  /** Torque × time from updates that ran no step. */
  angularImpulse?: AngularLike;
  /** Where `moveTo` sent it. */
  target?: PoseLike;
  /** Its velocity is that of a `moveTo` that has ended, so it stops at the next step. */
  arrived?: boolean;
}

/** A body's description in a scene file. */
export type BodyJson = Omit<BodyDesc, 'shape' | 'colliders'> & {
  shape?: ShapeJson;
  colliders?: readonly ColliderJson[];
  pending?: PendingJson;
};

/** JSON has no infinity, so a file says null for a limit or cap that has no end. */
type WithNulls<T> = {
  [K in keyof T]: K extends 'min' | 'max' | 'maxForce' | 'breakForce' | 'breakTorque' | 'hitThreshold'
    ? T[K] | null
    : K extends 'limits' | 'twist' | 'motor' | 'axes' | Axis
      ? WithNulls<T[K]>
      : T[K];
};

type WithBodyKeys<J> = J extends unknown ? Omit<J, 'bodyA' | 'bodyB'> & { bodyA?: BodyKey; bodyB: BodyKey } : never;

/** A distance joint's `restLength` is the length that `setLimits(null)` goes back to. */
type WithRestLength<J> = J extends { type: 'distance' } ? J & { restLength?: number } : J;

/** A joint's description in a scene file. It gives each body by name or index. */
export type JointJson = WithBodyKeys<WithNulls<WithRestLength<JointDesc>>>;

/** Two bodies of one scene file. */
export interface BodyPairJson {
  /** A name, or an index into `bodies`. */
  bodyA: BodyKey;
  /** A name, or an index into `bodies`. */
  bodyB: BodyKey;
}

/** A's one-way collider is solid to B's collider for now. */
export interface OneWayPairJson extends BodyPairJson {
  /** An index into A's colliders. */
  colliderA: number;
  /** An index into B's colliders. */
  colliderB: number;
}

/** One instance of an add-on in a scene file. */
export interface AddOnJson {
  /** As given to `defineAddOn`. */
  type: string;
  /** What `attach` was given. */
  options?: unknown;
  /** The instance's `state`, written after it is created. */
  state?: Record<string, unknown>;
}

/** The descs of a scene as plain JSON. Its schema is `@anyphys/core/scene.schema.json`. */
export interface SceneFile {
  /** For editors. It is never fetched. */
  $schema?: string;
  /** Tells it from other JSON. */
  format: 'anyphys-scene';
  /** `saveScene` writes 2. Every release opens all earlier versions. */
  version: 1 | 2;
  /** As `createScene` takes them. */
  settings?: WithNulls<PhysicsSettings>;
  /** Default false. */
  paused?: boolean;
  /** The time that `update` was given and has not simulated, from 0 to 1 step. */
  stepFraction?: number;
  /** Shapes that bodies, colliders and other shapes use by name. */
  shapes?: Record<string, ShapeLiteralJson>;
  /** In the order in which they are created. */
  bodies: readonly BodyJson[];
  /** Created after all the bodies. */
  joints?: readonly JointJson[];
  /** The pairs that `setPairCollides` keeps apart. */
  ignoredPairs?: readonly BodyPairJson[];
  /** What each one-way collider was solid to when the scene was saved. */
  oneWayPairs?: readonly OneWayPairJson[];
  /** Each type must be defined before the file is loaded. */
  addOns?: readonly AddOnJson[];
  /** The parts of `userData` that are referred to from more than one place. */
  data?: readonly unknown[];
}

/** What `saveScene` takes beside the scene. */
export interface SaveOptions {
  /** Saves only the bodies that it accepts, with the joints, pair rules and add-ons that need no others. */
  filter?: (body: PhysicsBody) => boolean;
}

/** A parsed file, its text, or its bytes in UTF-8 or UTF-16. */
export type SceneSource = SceneFile | string | Uint8Array | ArrayBuffer;
