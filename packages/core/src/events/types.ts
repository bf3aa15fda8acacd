import type { Vec3 } from '../base/math/types.js';
import type { PhysicsBody } from '../bodies/types.js';
import type { PhysicsCollider } from '../colliders/types.js';
import type { PhysicsJoint } from '../joints/types.js';

/** Removes a listener. Calling it again does nothing. */
export type Unsubscribe = () => void;

/** Something that happened between two colliders. It never changes, so it can be kept. */
export interface PairEvent {
  readonly type: 'enter' | 'stay' | 'exit';
  readonly bodyA: PhysicsBody;
  readonly bodyB: PhysicsBody;
  readonly colliderA: PhysicsCollider;
  readonly colliderB: PhysicsCollider;
  involves(body: PhysicsBody): boolean;
  /** The body that is not this one. */
  other(body: PhysicsBody): PhysicsBody;
}

/** For a scene's listeners, A is the sensor, or the older one if both are. */
export interface TriggerEvent extends PairEvent {}

/** For a scene's listeners, A is the older collider. An exit repeats the last point and normal that were known. */
export interface ContactEvent extends PairEvent {
  /** In world space. */
  readonly point: Readonly<Vec3>;
  /** Unit length, from A towards B. */
  readonly normal: Readonly<Vec3>;
  /** How fast they were closing along the normal when they first touched. */
  readonly approachSpeed: number;
}

export interface BodyEvents {
  contactEnter: ContactEvent;
  /** In each later step in which either body is awake. */
  contactStay: ContactEvent;
  contactExit: ContactEvent;
  /** A `contactEnter` whose approach speed reaches the scene's `hitThreshold`. */
  hit: ContactEvent;
  triggerEnter: TriggerEvent;
  /** In each later step. */
  triggerStay: TriggerEvent;
  triggerExit: TriggerEvent;
  sleep: PhysicsBody;
  wake: PhysicsBody;
}

/** The parts of a step, in order. Contact and trigger events are delivered in 'validation'. */
export type Phase = 'acquisition' | 'control' | 'physics' | 'validation' | 'export';

/** A phase's listener gets the seconds in the step, and a solve's listener those in the substep. */
export interface SceneEvents extends BodyEvents, Record<Phase | 'beforeSolve' | 'afterSolve', number> {
  /** The joint is already disposed. */
  jointBreak: PhysicsJoint;
  /** The poses to draw have changed. Gets how far they are through the last step, from 0 to 1. */
  interpolate: number;
  /** `restore` has finished. Gets the step count that the scene is back at. */
  restore: number;
  /** With no listener, the first of each code goes to the console. */
  warning: { code: 'speed-clamped' | 'time-dropped' | 'unstable'; message: string; body?: PhysicsBody };
}
