/** A point or a direction. In a 2D scene, z is 0. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A unit quaternion. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** An axis-aligned box. */
export interface Aabb {
  /** The corner with the least x, y and z. */
  min: Vec3;
  /** The corner with the greatest x, y and z. */
  max: Vec3;
}

/** `{ x, y, z }`, `[x, y, z]` or a typed array. z defaults to 0. */
export type Vec3Like = { readonly x: number; readonly y: number; readonly z?: number } | ArrayLike<number>;

/** A quaternion as an object or `[x, y, z, w]`, or an angle about Z in radians. */
export type RotationLike = Readonly<Quat> | ArrayLike<number> | number;

/** An angular quantity: a vector, or just its Z component. */
export type AngularLike = Vec3Like | number;

/** Defaults to the origin, unrotated. */
export interface PoseLike {
  /** In game units. */
  position?: Vec3Like;
  /** A quaternion, or an angle about Z in radians. */
  rotation?: RotationLike;
}

/** Where something is, and how it is turned. */
export interface Pose {
  /** Of its origin. */
  position: Vec3;
  /** About its origin. */
  rotation: Quat;
}

/** An object for a getter to fill, such as a renderer's own vector. A 2D scene adds no z to one that has none. */
export interface VecOut {
  x: number;
  y: number;
  z?: number;
}

/** A writable array or typed array. */
export interface NumberArray {
  /** How many numbers it holds. */
  readonly length: number;
  [index: number]: number;
}
