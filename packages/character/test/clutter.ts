import { type PhysicsBody, Shapes } from '@anyphys/core';
import type { Rig } from './rig.js';

export type Random = (low: number, high: number) => number;

/** A linear congruential generator, so that a failure can be repeated. */
export function seeded(seed: number): Random {
  let state = Math.imul(seed, 0x9e3779b1);
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}

/** A walled yard of rough ground, with solids strewn at all angles. Its middle is clear above a height of 4 m. */
export function clutter(rig: Rig, random: Random): PhysicsBody[] {
  const solid = rig.scene.dimensions === 3;
  const roughness = random(0, 0.5);
  const half = solid ? 4 : 8;
  if (solid) rig.hills(2 * half + 2, () => random(-roughness, 0));
  else rig.terrain(Array.from({ length: 4 * half + 5 }, (_, i) => [i / 2 - half - 1, random(-roughness, 0)]));
  for (const side of [-half - 0.5, half + 0.5]) {
    rig.add(rig.box(1, 40, 20), [side, 0]);
    if (solid) rig.add(rig.box(20, 40, 1), [0, 0, side]);
  }
  for (let count = solid ? 24 : 9; count > 0; count--) {
    const [a, b] = rig.lengths(random(0.05, 0.7), random(0.1, 1.5));
    const shapes = [
      rig.box(random(0.05, 2), random(0.05, 1), random(0.05, 2)),
      rig.box(random(0.3, 2), random(0.05, 0.6), random(0.3, 2)),
      Shapes.sphere(a),
      Shapes.capsule(a / 2, b),
      ...(solid ? [Shapes.cylinder(a, b)] : []),
    ];
    const [heading, tilt] = [random(0, 7), random(0, 1) < 0.4 ? 0 : random(-2, 2)];
    const rotation = solid ? rig.turn(tilt, Math.cos(heading), 0, Math.sin(heading)) : rig.turn(tilt);
    const position = [random(-half, half), 2.6 * random(0, 1) ** 3, solid ? random(-half, half) : 0];
    rig.add(shapes[Math.floor(random(0, shapes.length))], position, { rotation });
  }
  return [...rig.scene.bodies];
}
