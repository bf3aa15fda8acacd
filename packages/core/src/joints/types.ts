import type { PoseLike, Vec3, Vec3Like } from '../base/math/types.js';
import type { PhysicsBody } from '../bodies/types.js';
import type { UserDataOf } from '../user-data.js';

/** In game units, or in radians within ±π. An infinite end is no limit. */
export interface JointLimits {
  min: number;
  max: number;
}

/** Holds a speed, or pulls to a position as a spring and damper would. `maxForce` caps the force or torque. */
export type Motor =
  { velocity: number; maxForce?: number } | { position: number; stiffness: number; damping: number; maxForce?: number };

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

/** Travel along, or turn about, an axis of the joint's frame. */
export type Axis = 'x' | 'y' | 'z' | 'rx' | 'ry' | 'rz';

export type JointDesc = JointBase &
  (
    | { type: 'fixed' }
    | { type: 'hinge' | 'slider'; limits?: JointLimits; motor?: Motor }
    /** 3D only. B's axis stays within `swing` radians of A's, and turns about it within `twist`. */
    | { type: 'ball'; swing?: number; twist?: JointLimits }
    /** Keeps its two ends as far apart as they start, or within `limits`, as a rope does. */
    | { type: 'distance'; limits?: JointLimits }
    /** `stiffness` is in kg/s² and `damping` in kg/s. `restLength` defaults to the starting length. */
    | { type: 'spring'; restLength?: number; stiffness: number; damping?: number }
    /** Drags B by its anchor, the same for any mass. `frequency` defaults to 5 Hz and `dampingRatio` to 0.7. */
    | { type: 'target'; frequency?: number; dampingRatio?: number; maxForce?: number }
    /** 3D only. Name an axis to free it; the others are locked. */
    | { type: 'sixDof'; axes: Partial<Record<Axis, { limits?: JointLimits; motor?: Motor }>> }
  );

export type JointType = JointDesc['type'];

/** Only a sixDof joint needs to be told which `axis` a call means. */
export interface PhysicsJoint {
  readonly type: JointType;
  readonly name: string | undefined;
  readonly bodyA: PhysicsBody | undefined;
  readonly bodyB: PhysicsBody;
  readonly disposed: boolean;
  userData: UserDataOf<'joint'>;
  collideConnected: boolean;
  /** B relative to A: a hinge's angle or a ball's twist within ±π, a slider's travel, or else the length. */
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
