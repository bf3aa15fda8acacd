// Reads PhysX's interactions, of which there is one for each pair of shapes whose bounds overlap.

import type { Binding, Pointer } from './binding.js';
import * as at from './layout.js';

export function partOf(u32: Uint32Array, pair: Pointer, side: 0 | 1): number {
  const core = u32[(u32[((pair + at.INTERACTION_SHAPES) >> 2) + side] + at.SHAPE_CORE) >> 2];
  return u32[(core - at.CORE_IN_SHAPE + at.USER_DATA) >> 2];
}

/** Has the solver keep the impulses of a pair that was found while nothing listened. */
export function keepImpulses(u32: Uint32Array, pair: Pointer): void {
  const manager = u32[(pair + at.INTERACTION_MANAGER) >> 2];
  if (manager) u32[(manager + at.MANAGER_FLAGS) >> 2] |= 1;
}

/** As `Driver.getImpulse`. Reports of every lasting contact would cost far more. */
export function sumImpulses(
  { u8, u32, f32 }: Binding,
  scene: Pointer,
  actor: Pointer,
  counts: (partA: number, partB: number) => boolean,
): number {
  const sim = u32[(actor + at.ACTOR_SIM) >> 2];
  let outputs = scene;
  let impulse = 0;
  for (const offset of at.TO_OUTPUTS) outputs = u32[(outputs + offset) >> 2];
  for (let index = sim && u32[(sim + at.SIM_INTERACTION_COUNT) >> 2]; index--; ) {
    const pair = u32[(u32[(sim + at.SIM_INTERACTIONS) >> 2] >> 2) + index];
    const manager = u8[pair + at.INTERACTION_TYPE] === 0 && u32[(pair + at.INTERACTION_MANAGER) >> 2];
    if (!manager || !(u32[(pair + at.INTERACTION_FLAGS) >> 2] & at.HAS_TOUCH)) continue;
    // The highest bit marks one that has had no step yet.
    const place = u32[(manager + at.MANAGER_INDEX) >> 2] >> 7;
    if (place < 0 || !counts(partOf(u32, pair, 0), partOf(u32, pair, 1))) continue;
    const output = outputs + place * at.OUTPUT_SIZE;
    const impulses = u32[(output + at.OUTPUT_IMPULSES) >> 2] >> 2;
    for (let k = impulses && u32[(output + at.OUTPUT_POINTS) >> 2] & 0xffff; k--; ) impulse += f32[impulses + k];
  }
  return impulse;
}
