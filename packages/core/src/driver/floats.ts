// Moves vectors and poses in and out of an engine's memory. Every position here is an index in a Float32Array.
import type { Pose, Quat, Vec3 } from '../base/math/types.js';

/** Fills `out` from three numbers. `at` is an index, not a byte address. */
export function readVec3(memory: Float32Array | Float64Array, at: number, out: Vec3): void {
  out.x = memory[at];
  out.y = memory[at + 1];
  out.z = memory[at + 2];
}

/** Writes x, y and z. `at` is an index, not a byte address. */
export function writeVec3(memory: Float32Array, at: number, value: Readonly<Vec3>): void {
  memory[at] = value.x;
  memory[at + 1] = value.y;
  memory[at + 2] = value.z;
}

/** Writes x, y, z and w. `at` is an index, not a byte address. */
export function writeQuat(memory: Float32Array, at: number, value: Readonly<Quat>): void {
  writeVec3(memory, at, value);
  memory[at + 3] = value.w;
}

/** Fills `out` from the vector and the quaternion that start at these two indexes. */
export function readPose(memory: Float32Array, position: number, rotation: number, out: Pose): void {
  readVec3(memory, position, out.position);
  readVec3(memory, rotation, out.rotation);
  out.rotation.w = memory[rotation + 3];
}

/** Copies a pose into one entry of `StepOutput.poses`. */
export function copyPose(
  memory: Float32Array,
  position: number,
  rotation: number,
  poses: Float32Array,
  entry: number,
): void {
  const to = 7 * entry;
  poses[to] = memory[position];
  poses[to + 1] = memory[position + 1];
  poses[to + 2] = memory[position + 2];
  poses[to + 3] = memory[rotation];
  poses[to + 4] = memory[rotation + 1];
  poses[to + 5] = memory[rotation + 2];
  poses[to + 6] = memory[rotation + 3];
}

/** Copies a linear and an angular velocity into one entry of `StepOutput.velocities`. */
export function copyVelocity(
  memory: Float32Array,
  linear: number,
  angular: number,
  velocities: Float64Array,
  entry: number,
): void {
  for (let axis = 0; axis < 3; axis++) {
    velocities[6 * entry + axis] = memory[linear + axis];
    velocities[6 * entry + 3 + axis] = memory[angular + axis];
  }
}
