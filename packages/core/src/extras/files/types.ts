import type { PhysicsShape } from '../../collision/shapes/types.js';
import type { Axis, BodyDesc, ColliderDesc } from '../../model/public/descs.js';
import type { JointDesc } from '../../model/public/handles.js';
import type { PhysicsSettings } from '../../model/public/settings.js';

/** A shape written in place, or the name of one in the file's `shapes`. */
export type ShapeJson = PhysicsShape | string;

export type ColliderJson = Omit<ColliderDesc, 'shape'> & { shape: ShapeJson };

export type BodyJson = Omit<BodyDesc, 'shape' | 'colliders'> & {
  shape?: ShapeJson;
  colliders?: readonly ColliderJson[];
};

/** JSON has no infinity, so a file says null for a limit or cap that has no end. */
type WithNulls<T> = {
  [K in keyof T]: K extends 'min' | 'max' | 'maxForce' | 'breakForce' | 'breakTorque' | 'hitThreshold'
    ? T[K] | null
    : K extends 'limits' | 'twist' | 'motor' | 'axes' | Axis
      ? WithNulls<T[K]>
      : T[K];
};

type WithBodyKeys<J> = J extends unknown
  ? Omit<J, 'bodyA' | 'bodyB'> & { bodyA?: string | number; bodyB: string | number }
  : never;

/** Each body is the `name` of one in the same file, or its index in `bodies`. */
export type JointJson = WithBodyKeys<WithNulls<JointDesc>>;

/** The descs of a scene as plain JSON. Its schema is `@anyphys/core/scene.schema.json`. */
export interface SceneFile {
  /** For editors. It is never fetched. */
  $schema?: string;
  format: 'anyphys-scene';
  version: 1;
  settings?: WithNulls<PhysicsSettings>;
  /** Shapes that bodies and colliders use by name. */
  shapes?: Record<string, PhysicsShape>;
  bodies: readonly BodyJson[];
  joints?: readonly JointJson[];
}

/** A parsed file, its text, or its bytes in UTF-8 or UTF-16. */
export type SceneSource = SceneFile | string | Uint8Array | ArrayBuffer;
