import type { ShapeType } from '../shapes/types.js';

export type JointType = 'fixed' | 'hinge' | 'slider' | 'ball' | 'distance' | 'spring' | 'target' | 'sixDof' | 'wheel';

/** Something a backend may lack. Asking for it there throws `unsupported`. */
export type Feature = 'rotation' | 'friction' | 'restitution' | 'sleeping' | 'ccd' | 'jointForces' | 'exactRollback';

/** What a backend can do. Ask this rather than its name. */
export interface Capabilities {
  readonly dimensions: readonly (2 | 3)[];
  readonly shapes: readonly ShapeType[];
  readonly joints: readonly JointType[];
  readonly features: readonly Feature[];
  /** In m/s, whatever a scene's units, at the default timestep. */
  readonly maxLinearSpeed: number;
  /** In rad/s at the default timestep. */
  readonly maxAngularSpeed: number;
}

/** What a game needs of a backend. */
export interface Requirements {
  dimensions?: 2 | 3;
  shapes?: readonly ShapeType[];
  joints?: readonly JointType[];
  features?: readonly Feature[];
}
