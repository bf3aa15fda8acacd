import { checkNumber, checkObject, expected, invalid, isArrayLike } from '../checks/values.js';
import { readPose } from '../checks/vectors.js';
import { square } from './elementary.js';
import { Quaternion } from './quaternion.js';
import type { Transform } from './transform.js';
import type { NumberArray, Pose, PoseLike } from './types.js';
import { Vector } from './vector.js';

/** Writes a pose as 16 numbers, column by column. */
export function writeMatrix({ position, rotation: { x, y, z, w } }: Transform, out: NumberArray, at: number): void {
  out[at] = 1 - 2 * (y * y + z * z);
  out[at + 1] = 2 * (x * y + w * z) + 0;
  out[at + 2] = 2 * (x * z - w * y) + 0;
  out[at + 4] = 2 * (x * y - w * z) + 0;
  out[at + 5] = 1 - 2 * (x * x + z * z);
  out[at + 6] = 2 * (y * z + w * x) + 0;
  out[at + 8] = 2 * (x * z + w * y) + 0;
  out[at + 9] = 2 * (y * z - w * x) + 0;
  out[at + 10] = 1 - 2 * (x * x + y * y);
  out[at + 12] = position.x;
  out[at + 13] = position.y;
  out[at + 14] = position.z;
  out[at + 3] = out[at + 7] = out[at + 11] = 0;
  out[at + 15] = 1;
}

/** A column-major 4x4 matrix, as in glTF, three.js and gl-matrix. */
export function poseToMatrix<T extends NumberArray = Float32Array>(pose: PoseLike, out?: T): T {
  const { position, rotation } = checkObject(pose, 'pose');
  const matrix = out === undefined ? new Float32Array(16) : out;
  const fits = isArrayLike(matrix) && (matrix.length >= 16 || Array.isArray(matrix));
  if (!fits) expected('out', 'an array with room for 16 numbers', out);
  writeMatrix(readPose(position, rotation, 'position', 3), matrix, 0);
  return matrix as T;
}

/** The pose in a column-major 4x4 matrix. Scale and shear are dropped, and a mirror counts as a negative X scale. */
export function matrixToPose(matrix: ArrayLike<number>): Pose {
  if (!isArrayLike(matrix) || matrix.length !== 16) expected('matrix', '16 numbers', matrix);
  for (let index = 0; index < 16; index++) checkNumber(matrix[index], `matrix[${index}]`);
  if (square(matrix[3]) + square(matrix[7]) + square(matrix[11]) + square(matrix[15] - 1) > 1e-10) {
    invalid('matrix', 'must have a bottom row of 0, 0, 0, 1: transpose it if it is row-major');
  }
  const [x, y, z] = [0, 4, 8].map((at) => new Vector().load(matrix, at).normalize());
  const volume = x.clone().cross(y).dot(z);
  if (Math.abs(volume) < 1e-9) invalid('matrix', 'flattens space, so it has no rotation: use a scale that is not 0');
  if (volume < 0) x.scale(-1);
  z.copy(x).cross(y).normalize();
  y.copy(z).cross(x);
  // Each row is the quaternion times one of its own components. The largest has the least rounding.
  const rows = [
    [1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y],
    [x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
    [z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x],
    [y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z],
  ];
  const diagonal = rows.map((row, index) => row[index]);
  const rotation = new Quaternion().load(rows[diagonal.indexOf(Math.max(...diagonal))], 0).normalize();
  return { position: new Vector().load(matrix, 12).toPlain(), rotation: rotation.toPlain() };
}
