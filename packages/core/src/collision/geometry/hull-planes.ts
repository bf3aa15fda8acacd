import { Vector } from '../../base/math/vector.js';
import type { HullForm } from '../shapes/cooked.js';

const cache = new WeakMap<HullForm, Float64Array>();

/** Four numbers for each triangle of a hull, or each edge in 2D: its outward unit normal and its offset along that. */
export function hullPlanes(hull: HullForm): Float64Array {
  return cache.get(hull) ?? findPlanes(hull);
}

function findPlanes(hull: HullForm): Float64Array {
  const { vertices, indices } = hull;
  const planar = indices.length === 0;
  const count = (planar ? vertices : indices).length / 3;
  const planes = new Float64Array(4 * count);
  const corner = new Vector();
  const normal = new Vector();
  const side = new Vector(0, 0, 1);
  for (let face = 0; face < count; face++) {
    corner.load(vertices, 3 * (planar ? face : indices[3 * face]));
    normal.load(vertices, 3 * (planar ? (face + 1) % count : indices[3 * face + 1])).sub(corner);
    if (!planar) side.load(vertices, 3 * indices[3 * face + 2]).sub(corner);
    normal.cross(side).normalize();
    normal.store(planes, 4 * face);
    planes[4 * face + 3] = normal.dot(corner);
  }
  cache.set(hull, planes);
  return planes;
}
