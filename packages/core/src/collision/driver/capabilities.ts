import type { ShapeType } from '../shapes/types.js';

/** The `type` of a joint's description. */
export type JointType = 'fixed' | 'hinge' | 'slider' | 'ball' | 'distance' | 'spring' | 'target' | 'sixDof' | 'wheel';

/** Something a backend may lack. Asking for it there throws `unsupported`. */
export type Feature = 'rotation' | 'friction' | 'restitution' | 'sleeping' | 'ccd' | 'jointForces' | 'exactRollback';

/** What a backend can do. Ask this rather than its name. */
export interface Capabilities {
  /** Those that its scenes may have. */
  readonly dimensions: readonly (2 | 3)[];
  /** The types of shape that a collider may have. */
  readonly shapes: readonly ShapeType[];
  /** The types of joint that it can make. */
  readonly joints: readonly JointType[];
  /** Which of the optional features it has. */
  readonly features: readonly Feature[];
  /** In m/s, whatever a scene's units, at the default timestep. */
  readonly maxLinearSpeed: number;
  /** In rad/s at the default timestep. */
  readonly maxAngularSpeed: number;
}

/** What a game needs of a backend. */
export interface Requirements {
  /** Those of the game's scenes. */
  dimensions?: 2 | 3;
  /** The types of shape that the game uses. */
  shapes?: readonly ShapeType[];
  /** The types of joint that the game uses. */
  joints?: readonly JointType[];
  /** The optional features that the game uses. */
  features?: readonly Feature[];
}
