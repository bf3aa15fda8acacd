import type { DriverHost, ShapeGeometry } from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';
import { radiusOf, roundContact } from './cylinders.js';
import * as layout from './layout.js';

/** Tells PhysX that the materials of a pair's points have changed. */
const REGENERATE_PATCHES = 64;

/**
 * A PxContactModifyCallback that gives a pair the friction and restitution of its colliders' own combine rules. PhysX's
 * materials have rules too, but rank them in another order. It also rounds the contacts of cylinders.
 *
 * The binding lacks that class. Its one method has the signature of an event listener's `onWake`, so this is a listener
 * whose table of virtual methods starts there.
 */
export function createContactModifier(
  binding: Binding,
  host: DriverHost,
  geometryOf: (part: number) => ShapeGeometry,
): Pointer {
  const modifier = binding.px.PxSimulationEventCallbackImpl_PxSimulationEventCallbackImpl_0();
  binding.u32[modifier >> 2] += layout.ON_WAKE;
  return binding.implement(modifier, (at) => {
    const { u8, u32, f32 } = binding;
    for (let index = 0; index < u32[at + 1]; index++) {
      const pair = u32[at] + index * layout.MODIFY_PAIR_SIZE;
      const shapes = (pair + layout.MODIFY_PAIR_SHAPES) >> 2;
      const count = u32[(pair + layout.MODIFY_PAIR_POINTS) >> 2];
      const points = u32[((pair + layout.MODIFY_PAIR_POINTS) >> 2) + 1];
      const partA = u32[(u32[shapes] + layout.USER_DATA) >> 2];
      const partB = u32[(u32[shapes + 1] + layout.USER_DATA) >> 2];
      const { friction, restitution } = host.combineMaterials(partA, partB);
      const side = radiusOf(geometryOf(partA)) ? 0 : 1;
      const radius = radiusOf(geometryOf(side ? partB : partA));
      for (let k = 0; k < count; k++) {
        const point = points + k * layout.MODIFY_POINT_SIZE;
        const frictions = (point + layout.MODIFY_POINT_FRICTIONS) >> 2;
        f32[(point + layout.MODIFY_POINT_RESTITUTION) >> 2] = restitution;
        f32[frictions] = f32[frictions + 1] = friction;
        if (radius) roundContact(f32, pair >> 2, point >> 2, side, radius, geometryOf(side ? partA : partB));
      }
      if (count) u8[points - count * layout.PATCH_SIZE + layout.PATCH_FLAGS] |= REGENERATE_PATCHES;
    }
    return 0;
  });
}
