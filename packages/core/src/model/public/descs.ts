import type { AngularLike, PoseLike, RotationLike, Vec3Like } from '../../base/math/types.js';
import type { BodyType, CombineRule } from '../../collision/driver/defs.js';
import type { PhysicsShape } from '../../collision/shapes/types.js';
import type { FilterDesc } from './layers.js';
import type { UserDataOf } from './user-data.js';

/** What a collider is made of. */
export interface MaterialDesc {
  /** 0 or more. Default 0.5. */
  friction?: number;
  /** Bounciness, from 0 to 1. Default 0. */
  restitution?: number;
  /**
   * Overrides the scene's rule for this collider's pairs. Of two colliders' rules, the first of 'average', 'min', 'max',
   * 'multiply' and 'geometric' wins, as in glTF. Null picks the scene's rule even if the body has one.
   */
  frictionCombine?: CombineRule | 'geometric' | null;
  /** As `frictionCombine`. */
  restitutionCombine?: CombineRule | null;
  /** In kg/m³, or kg/m² in 2D, whatever the scene's units. Default 1. */
  density?: number;
  /** Makes a conveyor: friction drags what touches it as if it moved this fast, in its own frame. Default none. */
  surfaceVelocity?: Vec3Like;
}

/** A shape on a body, with its material and filter. */
export interface ColliderDesc extends MaterialDesc, FilterDesc {
  /** Colliders may share one, which is then built only once. */
  shape: PhysicsShape;
  /** From the body's origin. */
  offset?: Vec3Like;
  /** In the body's frame. Default none. */
  rotation?: RotationLike;
  /** A sensor reports what overlaps it, blocks nothing and weighs nothing. */
  sensor?: boolean;
  /** Blocks only bodies that come from the side this points to, in the collider's frame. `[0, 1]` is a ledge. */
  oneWay?: Vec3Like;
  /** For your own use. It need not be unique. */
  name?: string;
  /** Anything of your own. Extend `UserData` to give it a type. */
  userData?: UserDataOf<'collider'>;
}

/** Stops all turning, or turning about some of the world's axes. */
export type RotationLock = boolean | { x?: boolean; y?: boolean; z?: boolean };

/** Lengths are in game units. Its material, filter and `sensor` apply to each collider that does not set its own. */
export interface BodyDesc extends PoseLike, MaterialDesc, FilterDesc {
  /** Default 'dynamic'. */
  type?: BodyType;
  /** Makes one collider, ahead of any in `colliders`. */
  shape?: PhysicsShape;
  /** For several shapes, or for one with an offset. */
  colliders?: readonly ColliderDesc[];
  /** Default false. */
  sensor?: boolean;
  /** Of the centre of mass, in game units per second. */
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
  /** Also stops it passing through other dynamic bodies at speed, at some cost. Default false. */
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
  /** For `findBody`, reports and scene files. It need not be unique. */
  name?: string;
  /** Anything of your own. Extend `UserData` to give it a type. */
  userData?: UserDataOf<'body'>;
}

/** In game units, or in radians within ±π. An infinite end is no limit. */
export interface JointLimits {
  /** The least value that the joint may reach. */
  min: number;
  /** The greatest value that the joint may reach. */
  max: number;
}

/** Holds a speed, or pulls to a position as a spring and damper would. `maxForce` caps the force or torque. */
export type Motor =
  | { velocity: number; maxForce?: number }
  | { position: number; stiffness: number; damping: number; maxForce?: number }
  /** For a ball joint: turns B's frame to `rotation`, in A's. `maxForce` caps the torque about each of three axes. */
  | { rotation: RotationLike; stiffness: number; damping: number; maxForce?: number };

/** Travel along, or turn about, an axis of the joint's frame. */
export type Axis = 'x' | 'y' | 'z' | 'rx' | 'ry' | 'rz';

/** What each type of joint takes beside `JointBase`. */
export type JointTypeDesc =
  | { type: 'fixed' }
  | { type: 'hinge' | 'slider'; limits?: JointLimits; motor?: Motor }
  /** 3D only. B's axis stays within `swing` radians of A's, and turns about it within `twist`. */
  | { type: 'ball'; swing?: number; twist?: JointLimits; motor?: Motor }
  /**
   * B rides on a spring along `axis` (default Y), within `limits`, and turns about `axle` (default Z), driven by a
   * velocity `motor`. `stiffness` and `damping` are as a spring's. Their defaults suit two to four wheels under A.
   */
  | { type: 'wheel'; axle?: Vec3Like; stiffness?: number; damping?: number; limits?: JointLimits; motor?: Motor }
  /** Keeps its two ends as far apart as they start, or within `limits`, as a rope does. */
  | { type: 'distance'; limits?: JointLimits }
  /** `stiffness` is in kg/s² and `damping` in kg/s. `restLength` defaults to the starting length. */
  | { type: 'spring'; restLength?: number; stiffness: number; damping?: number }
  /** Drags B by its anchor, the same for any mass. `frequency` defaults to 5 Hz and `dampingRatio` to 0.7. */
  | { type: 'target'; frequency?: number; dampingRatio?: number; maxForce?: number }
  /** 3D only. Name an axis to free it; the others are locked. */
  | { type: 'sixDof'; axes: Partial<Record<Axis, { limits?: JointLimits; motor?: Motor }>> };
