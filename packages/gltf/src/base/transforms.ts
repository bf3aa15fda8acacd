// A glTF node has a matrix, but a body has only a pose. These functions split the one into the other and a remainder.
import { matrixToPose, type Pose, type Quat, type Vec3 } from '@anyphys/core';
import {
  cross,
  dot,
  invertRotation,
  length,
  multiplyRotations,
  pointAt,
  rotate,
  sub,
  toArray,
} from '@anyphys/core/math';
import { MathUtils, type mat4, type vec3, type vec4 } from '../vendor/gltf-transform.js';

/** 4x4, column by column. */
export type Matrix = readonly number[];

/** A matrix, split into the pose that a body can have and the remainder that has to go into its shapes. */
export interface Placement extends Pose {
  /** The scale, mirroring and shear that are applied before the pose. */
  readonly stretch: Matrix;
}

export const XYZ = [0, 1, 2] as const;
export const ONES: readonly number[] = [1, 1, 1];
export const NO_ROTATION: Readonly<Quat> = { x: 0, y: 0, z: 0, w: 1 };
export const ORIGIN: Pose = { position: { x: 0, y: 0, z: 0 }, rotation: NO_ROTATION };
export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** `pose` in the space of `frame`. */
export function relativeTo(frame: Pose, pose: Pose): Pose {
  if (frame === pose) return ORIGIN;
  const back = invertRotation(frame.rotation);
  return {
    position: rotate(back, sub(pose.position, frame.position)),
    rotation: multiplyRotations(back, pose.rotation),
  };
}

export function compose(translation: readonly number[], { x, y, z, w }: Quat, factors: readonly number[]): Matrix {
  return MathUtils.compose(translation as vec3, [x, y, z, w] as vec4, factors as vec3, [...IDENTITY] as mat4);
}

export function multiply(a: Matrix, b: Matrix): Matrix {
  if (a === IDENTITY || b === IDENTITY) return a === IDENTITY ? b : a;
  return a.map((_, at) => {
    const row = at % 4;
    const top = at - row;
    return a[row] * b[top] + a[row + 4] * b[top + 1] + a[row + 8] * b[top + 2] + a[row + 12] * b[top + 3];
  });
}

export const columnsOf = (matrix: Matrix): Vec3[] => XYZ.map((axis) => pointAt(matrix, 4 * axis));

/** The length of each of a matrix's three axes. */
export const scalesOf = (matrix: Matrix): number[] =>
  columnsOf(matrix).map(({ x, y, z }) => Math.sqrt(x * x + y * y + z * z));

/** The factors of a matrix that only scales along its axes. Undefined if it also shears. */
export function diagonalOf(matrix: Matrix): number[] | undefined {
  return matrix.every((value, at) => value === 0 || at % 5 === 0) ? XYZ.map((axis) => matrix[5 * axis]) : undefined;
}

export function isMirror(matrix: Matrix): boolean {
  const [x, y, z] = columnsOf(matrix);
  return dot(cross(x, y), z) < 0;
}

/** Transforms x, y, z triples, and appends them to `out`. */
export function transformPoints(matrix: Matrix, points: ArrayLike<number>, out: number[] = []): number[] {
  for (let at = 0; at < points.length; at += 3) {
    for (let row = 0; row < 3; row++) {
      const turned = matrix[row] * points[at] + matrix[row + 4] * points[at + 1] + matrix[row + 8] * points[at + 2];
      out.push(turned + matrix[row + 12]);
    }
  }
  return out;
}

/** Splits a matrix. It cannot tell a negative scale from a half turn, so `signs` has -1 for each flipped axis. */
export function decompose(matrix: Matrix, signs: readonly number[] = ONES): Placement {
  const columns = columnsOf(matrix);
  const scales = scalesOf(matrix);
  const axes = columns.map((column, axis) => toArray(column).map((part) => (part / (scales[axis] || 1)) * signs[axis]));
  const rotation = rotationOf(axes.map((axis) => pointAt(axis, 0)));
  const stretch = columns.flatMap((column) => [...roundOffNoise(rotate(invertRotation(rotation), column)), 0]);
  return { position: pointAt(matrix, 12), rotation, stretch: [...stretch, 0, 0, 0, 1] };
}

function rotationOf(axes: readonly Vec3[]): Quat {
  // A scale of 0 loses an axis, but the other two still give it.
  const [x, y, z] = axes.map((axis, i) => (length(axis) > 0 ? axis : cross(axes[(i + 1) % 3], axes[(i + 2) % 3])));
  if (Math.abs(dot(cross(x, y), z)) < 1e-8) return NO_ROTATION;
  return matrixToPose([...toArray(x), 0, ...toArray(y), 0, ...toArray(z), 0, 0, 0, 0, 1]).rotation;
}

/** Removes the noise of 32-bit numbers, so that nodes of one scale share a shape. */
function roundOffNoise(column: Vec3): number[] {
  const noise = 1e-6 * length(column);
  return toArray(column).map((value) => {
    const whole = Math.round(value) + 0;
    return Math.abs(value - whole) <= noise ? whole : Number(value.toPrecision(7));
  });
}

/** A vector as a scene file holds it. Undefined if it is zero but for rounding. */
export function vectorJson(vector: Vec3): number[] | undefined {
  return unlessDefault(toArray(vector), [0, 0, 0]);
}

/** A rotation as a scene file holds it. Undefined if there is none but for rounding. */
export function rotationJson({ x, y, z, w }: Quat): number[] | undefined {
  return unlessDefault([x, y, z, w], [0, 0, 0, 1]);
}

/** Adding 0 turns -0 into 0. */
function unlessDefault(numbers: readonly number[], usual: readonly number[]): number[] | undefined {
  return numbers.every((value, at) => Math.abs(value - usual[at]) < 1e-12) ? undefined : numbers.map((n) => n + 0);
}
