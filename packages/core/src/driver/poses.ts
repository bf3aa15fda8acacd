/** Copies a pose from an engine's memory into `StepOutput.poses`. `position` and `rotation` are indices in `memory`. */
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
