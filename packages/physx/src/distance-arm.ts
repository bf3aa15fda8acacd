import { Transform, toWasmFunction, Vector } from '@anyphys/core/driver';
import type { Binding } from './binding.js';
import { DISTANCE_PREP, JOINT_ANCHOR_A } from './layout.js';

const pose = new Transform();
const anchor = new Vector();

/**
 * PhysX tells its solver that a distance joint holds body A at B's anchor. As A turns that point swings wide, which
 * brakes A and blows up a rope of beads. This wraps the function that does so, and puts in A's own anchor.
 */
export function fixDistanceArm(binding: Binding): void {
  const table = binding.px.__indirect_function_table as unknown as WebAssembly.Table;
  const prepare = table.get(DISTANCE_PREP) as (...addresses: number[]) => number;
  const wrapper = (
    a: number,
    b: number,
    c: number,
    d: number,
    data: number,
    bodyA: number,
    e: number,
    f: number,
    anchorA: number,
    g: number,
  ): number => {
    const rows = prepare(a, b, c, d, data, bodyA, e, f, anchorA, g);
    const { f32 } = binding;
    pose.rotation.load(f32, bodyA >> 2);
    pose.position.load(f32, (bodyA >> 2) + 4);
    pose.toWorld(anchor.load(f32, (data + JOINT_ANCHOR_A) >> 2)).store(f32, anchorA >> 2);
    return rows;
  };
  table.set(DISTANCE_PREP, toWasmFunction(wrapper, 10, true));
}
