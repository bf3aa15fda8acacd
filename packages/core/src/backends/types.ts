import type { EngineBuild } from '../collision/driver/driver.js';
import type { ShapeType } from '../collision/shapes/types.js';
import type { JointType } from '../joints/types.js';
import type { PhysicsSettings } from '../scene/settings.js';
import type { PhysicsScene } from '../scene/types.js';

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

/** One engine behind the shared API. Adapters make it with `defineBackend`. */
export interface PhysicsAPI {
  readonly name: string;
  /** The version of the package that holds the engine. */
  readonly engineVersion: string;
  readonly capabilities: Capabilities;
  /** Which build of the engine was loaded. Undefined until one is. */
  readonly build: EngineBuild | undefined;
  /** Loads the engine now, so the first `createScene` need not. Rejects with `load-failed`, and may be retried. */
  preload(): Promise<void>;
  createScene(settings?: PhysicsSettings): Promise<PhysicsScene>;
  /** Disposes every scene on this backend and drops the engine. The next use loads it again. */
  shutdown(): void;
}

/** What a game needs of a backend. */
export interface Requirements {
  dimensions?: 2 | 3;
  shapes?: readonly ShapeType[];
  joints?: readonly JointType[];
  features?: readonly Feature[];
}
