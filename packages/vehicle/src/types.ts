import type { PhysicsBody, Pose, SceneQueryHit, Vec3Like } from '@anyphys/core';

/** Each spring is sized for the weight that its wheel carries. */
export interface SuspensionDesc {
  /** In Hz. By default the spring gives 0.3 of the wheel's radius under that weight: 1.5 Hz for a car. */
  frequency?: number;
  /** 1 is the least damping that does not overshoot. Default 0.5. */
  dampingRatio?: number;
  /** How far the wheel can rise from its place at rest before a bump stop takes it. Default 0.6 of its radius. */
  travel?: number;
}

/** One wheel of a vehicle. */
export interface WheelDesc {
  /** Of its centre while the vehicle stands on level ground, in the chassis's frame. */
  position: Vec3Like;
  /** In game units. */
  radius: number;
  /** If no wheel says, the front ones steer. */
  steers?: boolean;
  /** If no wheel says, all are driven. */
  driven?: boolean;
  /** The defaults follow from the radius. */
  suspension?: SuspensionDesc;
  /** Its friction on ground of the default friction. It goes with the square root of the ground's. Default 1.1. */
  grip?: number;
}

/** Lengths are in game units. The defaults follow from the chassis's mass when the vehicle is made. */
export interface VehicleDesc {
  /** `Vehicle.wheels` has them in the same order. */
  wheels: readonly WheelDesc[];
  /** In kg·unit²/s³, which is watts in metres. Default 75 W for each kilogram. */
  power?: number;
  /** The most that the engine pushes with, at low speed. Default 0.6 of the weight. */
  maxForce?: number;
  /** What full brakes hold with, where the tyres can. Default 1.5 times the weight. */
  brakeForce?: number;
  /** In radians, for a wheel midway between the steered ones. Default 0.6. */
  maxSteer?: number;
  /** The stiffness of the bars that tie left wheels to right ones, as a share of their springs'. Default 0.5. */
  antiRoll?: number;
  /** The air's force for each speed squared. The default gives a top speed of about 200 km/h. */
  drag?: number;
  /** In the chassis's frame. Default +X. */
  forward?: Vec3Like;
  /** In the chassis's frame. Default +Y, or -Y in a 2D scene whose gravity is along +Y. */
  up?: Vec3Like;
}

/** A control that is left out is released. */
export interface VehicleControls {
  /** From -1 to 1. Against the way that the vehicle is going, it brakes first. */
  throttle?: number;
  /** From 0 to 1. It never locks a wheel. */
  brake?: number;
  /** From -1, full left, to 1, full right. */
  steer?: number;
  /** From 0 to 1, or a boolean. It locks the wheels that do not steer. */
  handbrake?: number | boolean;
}

/** The state of one wheel, for drawing and effects. */
export interface Wheel {
  /** In game units. */
  readonly radius: number;
  /** What it stood on in the last step, or null in the air. The object is reused. */
  readonly ground: Readonly<SceneQueryHit> | null;
  /** How much it slides: 0 as it rolls, about 0.1 at the limit of its grip, and 1 when locked or sideways. */
  readonly slip: number;
  /** The force in its spring. */
  readonly load: number;
  /** How far it is above its place at rest. */
  readonly compression: number;
  /** Where to draw it, in the world. A wheel that neither steers nor rolls has the chassis's rotation. */
  getPose(out?: Pose): Pose;
}

/** Wheels under a dynamic body. It rolls back with its scene, and is saved with it. */
export interface Vehicle {
  /** The body that it was made on. */
  readonly chassis: PhysicsBody;
  /** In the order of their descriptions. */
  readonly wheels: readonly Wheel[];
  /** Along its forward axis, over the ground that it stands on. Negative in reverse. */
  readonly speed: number;
  /** What `drive` last set. */
  readonly controls: Readonly<Record<keyof VehicleControls, number>>;
  /** True once it or its chassis is disposed. */
  readonly disposed: boolean;
  /** Sets all the controls, which hold until the next call. */
  drive(controls: VehicleControls): void;
  /** Takes the wheels off, and leaves the chassis. Disposing the chassis does this too. */
  dispose(): void;
}
