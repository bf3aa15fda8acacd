// Corrects a manifold with one triangle. That is always Havok's side B, which the normal points away from.
import { Vector } from '@anyphys/core/driver';
import type { Instance, Pointer } from './instance.js';
import * as at from './layout.js';

/** The cosine of the most that a contact may lean from a face, and the widest gap in metres, to be measured again. */
const NEARLY_FLAT = 0.99;
const RESTING = 0.01;

const corner = new Vector();
const front = new Vector();
const edge = new Vector();
const normal = new Vector();
const point = new Vector();
const measured = new Float64Array(16);

/** Whether the triangle would push the other side towards its back. */
export function isBehind(instance: Instance, side: Pointer, manifold: Pointer): boolean {
  return facing(instance, side, manifold) < 0;
}

/**
 * Havok hides an inner edge by turning its contact square to the motion. On an edge that runs aslant the contact then
 * leans to the side, and a ball seems sunk and hops. For a body that rests on the face's own plane, this takes that.
 */
export function flatten(instance: Instance, side: Pointer, other: Pointer, manifold: Pointer): void {
  if (!(instance.u8[manifold + at.MANIFOLD_FLAGS] & at.IS_SMOOTHED)) return;
  const { f32 } = instance;
  const radius = f32[(instance.word(other + at.SIDE_LEAF) + at.SHAPE_RADIUS) >> 2];
  const gaps = (manifold + at.MANIFOLD_GAPS) >> 2;
  const points = (manifold + at.MANIFOLD_POINTS) >> 2;
  const cosine = facing(instance, side, manifold);
  if (Math.abs(cosine) < NEARLY_FLAT) return;
  front.scale(Math.sign(cosine));
  let narrowest = Infinity;
  let narrowestNow = Infinity;
  for (let i = 0; i < 4; i++) {
    // Points are on the triangle. This finds the one inside the other shape, which its radius surrounds.
    point.load(f32, points + 4 * i).addScaled(normal, radius + f32[gaps + i]);
    const gap = edge.copy(point).sub(corner).dot(front) - radius;
    point.addScaled(front, -radius - gap).store(measured, 4 * i);
    measured[4 * i + 3] = gap;
    narrowest = Math.min(narrowest, gap);
    narrowestNow = Math.min(narrowestNow, f32[gaps + i]);
  }
  if (!(narrowest > narrowestNow && narrowest < RESTING)) return;
  for (let i = 0; i < 4; i++) {
    point.load(measured, 4 * i).store(f32, points + 4 * i);
    f32[gaps + i] = measured[4 * i + 3];
  }
  front.store(f32, (manifold + at.MANIFOLD_NORMAL) >> 2);
}

/** Loads `corner`, `front` and `normal` in world axes, and returns the cosine between the last two. */
function facing(instance: Instance, side: Pointer, manifold: Pointer): number {
  const { f32 } = instance;
  const corners = (instance.word(side + at.SIDE_LEAF) + at.TRIANGLE_CORNERS) >> 2;
  const matrix = instance.word(side + at.SIDE_MATRIX) >> 2;
  corner.load(f32, corners);
  front.load(f32, corners + 3).sub(corner);
  front.cross(edge.load(f32, corners + 6).sub(corner));
  turn(f32, matrix, front).normalize();
  turn(f32, matrix, corner).add(edge.load(f32, matrix + 12));
  return front.dot(normal.load(f32, (manifold + at.MANIFOLD_NORMAL) >> 2));
}

function turn(f32: Float32Array, matrix: number, vector: Vector): Vector {
  const { x, y, z } = vector;
  vector.load(f32, matrix).scale(x);
  return vector.addScaled(edge.load(f32, matrix + 4), y).addScaled(edge.load(f32, matrix + 8), z);
}
