// What the core tells a driver to build. Every def is checked, immutable and in metres, so a driver may keep it.
// A planar driver is one whose backend has only two dimensions.
// Ids are small whole numbers, good as array indices. Each kind has its own, and a removed id is used again.

import type { Pose, Quat, Vec3 } from '../../base/math/types.js';

/** A static body stays put, a kinematic one goes where it is told, and a dynamic one is simulated. */
export type BodyType = 'static' | 'kinematic' | 'dynamic';

/** How two colliders' friction or restitution become one value. */
export type CombineRule = 'average' | 'min' | 'multiply' | 'max';

/** Solids that can be on any body. Round ones lie along Y. */
export type ConvexGeometry =
  /** `halfSize.z` is 0 for a planar driver. */
  | { readonly type: 'box'; readonly halfSize: Readonly<Vec3> }
  /** A disc for a planar driver. */
  | { readonly type: 'sphere'; readonly radius: number }
  /** A capsule's `halfHeight` leaves out the cap. A planar driver's capsule is flat, and it gets no cylinder. */
  | { readonly type: 'capsule' | 'cylinder'; readonly radius: number; readonly halfHeight: number }
  /**
   * The corners of a hull with volume, as x, y, z triples. `indices` has its outward triangles, if known. A prism that
   * stands in for a cylinder has a `cylinderRadius`.
   */
  | {
      readonly type: 'hull';
      readonly vertices: Float32Array;
      readonly indices?: Uint32Array;
      readonly cylinderRadius?: number;
    }
  /** Planar drivers only: 3 to 8 convex corners as x, y pairs, counter-clockwise. */
  | { readonly type: 'polygon'; readonly points: Float32Array };

/** Surfaces, which are never on a dynamic body. */
export type HollowGeometry =
  /** A `mesh` is solid on the counter-clockwise face, and a `twoSidedMesh` on both. No triangle is degenerate. */
  | { readonly type: 'mesh'; readonly vertices: Float32Array; readonly indices: Uint32Array }
  | { readonly type: 'twoSidedMesh'; readonly vertices: Float32Array; readonly indices: Uint32Array }
  /**
   * Centred in X and Z, with `heights[row * columns + column]`: columns run along X and rows along Z. A cell splits
   * from (x + 1, z) to (x, z + 1).
   */
  | {
      readonly type: 'heightfield';
      readonly heights: Float32Array;
      readonly rows: number;
      readonly columns: number;
      readonly sizeX: number;
      readonly sizeZ: number;
    }
  /** Planar drivers only: x, y pairs, solid on both sides. A loop does not repeat its first point. */
  | { readonly type: 'chain'; readonly points: Float32Array; readonly loop: boolean };

/** What a driver builds one part from, in metres. */
export type ShapeGeometry = ConvexGeometry | HollowGeometry;

/** The names that a backend lists in `geometries`. */
export type GeometryType = ShapeGeometry['type'];

/** A geometry that many parts may share. */
export interface ShapeDef {
  /** Small, and used again once the shape is removed. */
  readonly id: number;
  /** In the frame of the part that uses it. */
  readonly geometry: ShapeGeometry;
}

/**
 * Two parts collide when each one's category shares a bit with the other's mask and, if either says `ask`,
 * `DriverHost.shouldCollide` agrees. Both have 16 bits. An engine with no filter callback can use `FilterBits`.
 */
export interface PartFilter {
  /** What the part is. */
  readonly categoryBits: number;
  /** The categories that it may touch. */
  readonly maskBits: number;
  /** The bits alone do not decide its pairs. */
  readonly ask: boolean;
}

/** How a surface, or a pair of surfaces, grips and bounces. */
export interface Material {
  /** 0 or more, for both static and sliding friction. */
  readonly friction: number;
  /** From 0 to 1. */
  readonly restitution: number;
}

/** A pair's materials combine by the rules in `DriverSettings`, unless either says `ask`. */
export interface PartMaterial extends Material {
  /** The part has a combine rule of its own, so its pairs take their values from `DriverHost.combineMaterials`. */
  readonly ask: boolean;
}

/** One solid shape on a body. The core breaks a collider into parts, and never passes on a sensor. */
export interface PartDef {
  /** Small, and used again once the part is removed. */
  readonly id: number;
  /** Its body's id. */
  readonly body: number;
  /** Other parts may share it. */
  readonly shape: ShapeDef;
  /** From the body's origin, not its centre of mass. */
  readonly pose: Readonly<Pose>;
  /** Fixed for the part's life. */
  readonly material: PartMaterial;
  /** `PartTable.refilter` brings a new one. */
  readonly filter: PartFilter;
}

/** The bit of `lockedAxes` that stops a body turning about the world's X. */
export const LOCK_X = 1;
/** The bit of `lockedAxes` that stops a body turning about the world's Y. */
export const LOCK_Y = 2;
/** The bit of `lockedAxes` that stops a body turning about the world's Z. */
export const LOCK_Z = 4;

/** A body as a driver gets it, in metres and kilograms. A change comes as a new def. */
export interface BodyDef {
  /** Small, and used again once the body is removed. */
  readonly id: number;
  /** Fixed for the body's life: to change it, the core removes the body and adds it again. */
  readonly type: BodyType;
  /** Fixed like `type`. */
  readonly canSleep: boolean;
  /** In kg, above 0. It is the whole mass, so give the parts no density. */
  readonly mass: number;
  /** In the body's frame. Zero unless the body is dynamic. */
  readonly centerOfMass: Readonly<Vec3>;
  /** Principal moments. 0 means that no torque turns the body about that axis, as for x and y in a 2D scene. */
  readonly inertia: Readonly<Vec3>;
  /** The principal axes, in the body's frame. */
  readonly inertiaRotation: Readonly<Quat>;
  /** `LOCK_X | LOCK_Y | LOCK_Z`. A 2D scene always locks X and Y. */
  readonly lockedAxes: number;
  /** Multiplies the scene's gravity. */
  readonly gravityScale: number;
  /** The engine's own coefficient, for the formula that the backend's `damping` names and the coming step's length. */
  readonly linearDamping: number;
  /** As `linearDamping`, for spin. */
  readonly angularDamping: number;
  /** Whether to sweep it against other dynamic bodies. */
  readonly ccd: boolean;
}

/** What drives one axis of a joint. */
export interface MotorDef {
  /** A velocity motor drives to `target` per second. A position motor is a spring to `target`. */
  readonly mode: 'velocity' | 'position';
  /** In metres or radians, or for a velocity motor those per second. */
  readonly target: number;
  /** N/m or N·m/rad. 0 for a velocity motor. */
  readonly stiffness: number;
  /**
   * N·s/m or N·m·s/rad, and 0 for a velocity motor. As in a spring, it is less what an implicit step adds, so it may be
   * negative.
   */
  readonly damping: number;
  /** N or N·m. May be Infinity. */
  readonly maxForce: number;
}

/** One degree of freedom: locked when `min === max`, free when both are infinite. The range need not contain 0. */
export interface AxisDef {
  /** In metres or radians. May be -Infinity. */
  readonly min: number;
  /** In metres or radians. May be Infinity. */
  readonly max: number;
  /** Null if nothing drives it. */
  readonly motor: MotorDef | null;
}

/**
 * A joint's value is B's frame relative to A's, along or about the X axis of A's frame. For a planar driver the frames
 * are turned about Z only, and a hinge turns about Z. Angular limits are both infinite, or both within ±π. The
 * core keeps them, and a position motor's target, within less than half a turn of the joint's present angle.
 */
export type JointKind =
  | { readonly type: 'fixed' }
  /** A slider may have one infinite limit. */
  | { readonly type: 'hinge' | 'slider'; readonly axis: AxisDef }
  /** `swing` is the half-angle of the cone around X: π when free. `twist` has no motor. */
  | { readonly type: 'ball'; readonly swing: number; readonly twist: AxisDef }
  /** Keeps the frames' origins from `min` to `max` apart. `max` may be Infinity. */
  | { readonly type: 'distance'; readonly min: number; readonly max: number }
  | { readonly type: 'spring'; readonly restLength: number; readonly stiffness: number; readonly damping: number }
  /** x, y, z, rx, ry, rz. The angular position motors together aim B's frame at `goal`, in A's. */
  | { readonly type: 'sixDof'; readonly axes: readonly AxisDef[]; readonly goal: Readonly<Quat> }
  /**
   * Only for a planar driver: any other gets a sixDof joint. B travels along X on `axis`, whose motor is an uncapped
   * spring to 0, and turns freely but for `motor`, which is a velocity motor.
   */
  | { readonly type: 'wheel'; readonly axis: AxisDef; readonly motor: MotorDef | null };

/** `bodyA` when the joint holds B to the world. */
export const WORLD = -1;

/** At least one of the bodies is dynamic. Frames are from each body's origin, or in the world for `WORLD`. */
export type JointDef = JointKind & {
  readonly id: number;
  readonly bodyA: number;
  readonly bodyB: number;
  readonly frameA: Readonly<Pose>;
  readonly frameB: Readonly<Pose>;
  /**
   * Fixed for the joint's life. If false, the driver keeps the two bodies from colliding. No part says `ask` because of
   * it, but `DriverHost.shouldCollide` knows of it, so an engine that lacks the option can ask anyway.
   */
  readonly collideConnected: boolean;
};
