import { matrixToPose } from '@anyphys/core';
import { MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';

export type Vector = readonly number[];
/** x, y, z, w. */
export type Quaternion = readonly number[];
/** 4x4, column by column. */
export type Matrix = readonly number[];

export interface Pose {
  readonly position: Vector;
  readonly rotation: Quaternion;
}

/** A matrix, split into what a body can have and what has to go into its shapes. */
export interface Placement extends Pose {
  /** The scale, mirroring and shear that act before the pose. */
  readonly stretch: Matrix;
}

export const XYZ = [0, 1, 2] as const;
export const ZERO: Vector = [0, 0, 0];
export const ONES: Vector = [1, 1, 1];
export const NO_ROTATION: Quaternion = [0, 0, 0, 1];
export const ORIGIN: Pose = { position: ZERO, rotation: NO_ROTATION };
export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const unit = (axis: number): Vector => XYZ.map((each) => (each === axis ? 1 : 0));
export const add = (a: Vector, b: Vector): Vector => XYZ.map((axis) => a[axis] + b[axis]);
export const subtract = (a: Vector, b: Vector): Vector => XYZ.map((axis) => a[axis] - b[axis]);
export const scale = (a: Vector, factor: number): Vector => XYZ.map((axis) => a[axis] * factor);
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vector): number => Math.hypot(a[0], a[1], a[2]);
export const normalize = (a: Vector): Vector => XYZ.map((axis) => a[axis] / (length(a) || 1));
export const pointAt = (list: ArrayLike<number>, at: number): Vector => [list[at], list[at + 1], list[at + 2]];
export const inverse = ([x, y, z, w]: Quaternion): Quaternion => [-x, -y, -z, w];

export function cross(a: Vector, b: Vector): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function rotate(rotation: Quaternion, vector: Vector): Vector {
  const twice = scale(cross(rotation, vector), 2);
  return add(add(vector, scale(twice, rotation[3])), cross(rotation, twice));
}

/** `b`, then `a`. */
export function combine(a: Quaternion, b: Quaternion): Quaternion {
  return [...add(add(scale(a, b[3]), scale(b, a[3])), cross(a, b)), a[3] * b[3] - dot(a, b)];
}

export function turnAbout(axis: Vector, angle: number): Quaternion {
  return [...scale(axis, Math.sin(angle / 2)), Math.cos(angle / 2)];
}

/** `pose` as seen from `frame`. */
export function relativeTo(frame: Pose, pose: Pose): Pose {
  if (frame === pose) return ORIGIN;
  const back = inverse(frame.rotation);
  return { position: rotate(back, subtract(pose.position, frame.position)), rotation: combine(back, pose.rotation) };
}

export function compose(translation: Vector, rotation: Quaternion, factors: Vector): Matrix {
  return MathUtils.compose(translation as vec3, rotation as vec4, factors as vec3, [...IDENTITY] as mat4);
}

export function multiply(a: Matrix, b: Matrix): Matrix {
  if (a === IDENTITY || b === IDENTITY) return a === IDENTITY ? b : a;
  return a.map((_, at) => {
    const row = at % 4;
    const top = at - row;
    return a[row] * b[top] + a[row + 4] * b[top + 1] + a[row + 8] * b[top + 2] + a[row + 12] * b[top + 3];
  });
}

export const columnsOf = (matrix: Matrix): Vector[] => XYZ.map((axis) => pointAt(matrix, 4 * axis));

export function isMirror(matrix: Matrix): boolean {
  const [x, y, z] = columnsOf(matrix);
  return dot(cross(x, y), z) < 0;
}

/** Moves x, y, z triples, and appends them to `out`. */
export function transformPoints(matrix: Matrix, points: ArrayLike<number>, out: number[] = []): number[] {
  for (let at = 0; at < points.length; at += 3) {
    for (let row = 0; row < 3; row++) {
      const turned = matrix[row] * points[at] + matrix[row + 4] * points[at + 1] + matrix[row + 8] * points[at + 2];
      out.push(turned + matrix[row + 12]);
    }
  }
  return out;
}

/** A matrix alone cannot tell a negative scale from a half turn, so `signs` says which axes were flipped. */
export function place(matrix: Matrix, signs: Vector = ONES): Placement {
  const columns = columnsOf(matrix);
  const rotation = rotationOf(columns.map((column, axis) => scale(normalize(column), signs[axis])));
  const stretch = columns.flatMap((column) => [...tidy(rotate(inverse(rotation), column)), 0]);
  return { position: pointAt(matrix, 12), rotation, stretch: [...stretch, 0, 0, 0, 1] };
}

function rotationOf(axes: readonly Vector[]): Quaternion {
  // A scale of 0 loses an axis, but the other two still give it.
  const [x, y, z] = axes.map((axis, i) => (length(axis) > 0 ? axis : cross(axes[(i + 1) % 3], axes[(i + 2) % 3])));
  if (Math.abs(dot(cross(x, y), z)) < 1e-8) return NO_ROTATION;
  const { rotation } = matrixToPose([...x, 0, ...y, 0, ...z, 0, 0, 0, 0, 1]);
  return [rotation.x, rotation.y, rotation.z, rotation.w];
}

/** Removes the noise of 32-bit numbers, so that nodes of one scale share a shape. */
function tidy(column: Vector): Vector {
  const noise = 1e-6 * length(column);
  return column.map((value) => {
    const whole = Math.round(value) + 0;
    return Math.abs(value - whole) <= noise ? whole : Number(value.toPrecision(7));
  });
}

/** For a field of a scene file: undefined if it is the default but for rounding, and otherwise a copy with no -0. */
export function unlessDefault(numbers: readonly number[], usual: readonly number[]): number[] | undefined {
  return numbers.every((value, at) => Math.abs(value - usual[at]) < 1e-12) ? undefined : numbers.map((n) => n + 0);
}
