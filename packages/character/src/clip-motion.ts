import type { Vec3 } from '@anyphys/core';
import { cross, dot, length, normalize, projectOnPlane, scale } from '@anyphys/core/math';

/** The longest part of `motion` that enters none of the planes. It runs along one plane or a crease, or is zero. */
export function clipMotion(motion: Vec3, normals: readonly Vec3[]): Vec3 {
  let best = { x: 0, y: 0, z: 0 };
  const consider = (way: Vec3) => {
    if (length(way) > length(best) && !normals.some((normal) => leadsInto(way, normal))) best = way;
  };
  for (const [index, normal] of normals.entries()) {
    consider(projectOnPlane(motion, normal));
    for (const other of normals.slice(0, index)) {
      const crease = normalize(cross(normal, other));
      consider(scale(crease, dot(motion, crease)));
    }
  }
  return best;
}

/** As strict as a shape cast, or the next one would stop at once on the same plane. */
function leadsInto(motion: Vec3, normal: Vec3): boolean {
  return dot(motion, normal) < -1e-11 * length(motion);
}
