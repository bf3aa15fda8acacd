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

export type ColliderJson = Omit<ColliderDesc, 'shape'> & { shape: ShapeJson };

/** The `name` of exactly one body in the same file, or an index into its `bodies`. */
export type BodyKey = string | number;

/** What a body was told to do and has not done yet. Forces act at the centre of mass. */
export interface PendingJson {
  /** These two act for the next `update` or `step`, as if just applied. */
  force?: Vec3Like;
  torque?: AngularLike;
  /** These two act for the next step alone. */
  stepForce?: Vec3Like;
  stepTorque?: AngularLike;
  /** Force × time from updates that ran no step. */
  impulse?: Vec3Like;
  angularImpulse?: AngularLike;
  /** Where `moveTo` sent it. */
  target?: PoseLike;
  /** Its velocity is that of a `moveTo` that has ended, so it stops at the next step. */
  arrived?: boolean;
}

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

export type JointJson = WithBodyKeys<WithNulls<WithRestLength<JointDesc>>>;

export interface BodyPairJson {
  bodyA: BodyKey;
  bodyB: BodyKey;
}

/** A's one-way collider is solid to B's collider for now. Each is an index into its body's colliders. */
export interface OneWayPairJson extends BodyPairJson {
  colliderA: number;
  colliderB: number;
}

export interface AddOnJson {
  /** As given to `defineAddOn`. */
  type: string;
  options?: unknown;
  state?: Record<string, unknown>;
}

/** The descs of a scene as plain JSON. Its schema is `@anyphys/core/scene.schema.json`. */
export interface SceneFile {
  /** For editors. It is never fetched. */
  $schema?: string;
  format: 'anyphys-scene';
  version: 1 | 2;
  settings?: WithNulls<PhysicsSettings>;
  paused?: boolean;
  /** The time that `update` was given and has not simulated, from 0 to 1 step. */
  stepFraction?: number;
  /** Shapes that bodies, colliders and other shapes use by name. */
  shapes?: Record<string, ShapeLiteralJson>;
  bodies: readonly BodyJson[];
  joints?: readonly JointJson[];
  /** The pairs that `setPairCollides` keeps apart. */
  ignoredPairs?: readonly BodyPairJson[];
  oneWayPairs?: readonly OneWayPairJson[];
  addOns?: readonly AddOnJson[];
  /** The parts of `userData` that are referred to from more than one place. */
  data?: readonly unknown[];
}

export interface SaveOptions {
  /** Saves only the bodies that it accepts, with the joints, pair rules and add-ons that need no others. */
  filter?: (body: PhysicsBody) => boolean;
}

/** A parsed file, its text, or its bytes in UTF-8 or UTF-16. */
export type SceneSource = SceneFile | string | Uint8Array | ArrayBuffer;
