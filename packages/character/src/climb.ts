import type { Vec3 } from '@anyphys/core';
import type { Footing, Senses } from './senses.js';
import { drop, type Path, walk } from './slide.js';
import { add, dot, length, normalize, scale, sub } from './vectors.js';

/** Shares of the radius to stride, when a shorter stride ends on a step's bevel. */
const BEVEL_STRIDES = [0, 0.25, 0.5];

/** Walks, and goes up, over and down again if that gets it further. */
export function walkOrClimb(senses: Senses, start: Vec3, motion: Vec3, ground: Footing, stepHeight: number): Path {
  const { up, skin } = senses;
  const level = walk(senses, start, motion);
  if (level.obstacles.length === 0 || stepHeight === 0) return level;

  // Steps are measured from what it stands on, which is above its sole while it rounds an edge.
  const highest = dot(ground.point, up) + stepHeight + skin / 10;
  const lift = highest + skin - (dot(start, up) - senses.halfHeight);
  const raised = senses.cast(start, up, lift)?.distance ?? lift;
  const heading = normalize(motion);
  for (const share of BEVEL_STRIDES) {
    if (share && share * senses.radius <= length(motion)) continue;
    const over = walk(senses, add(start, up, raised), share ? scale(heading, share * senses.radius) : motion);
    if (dot(sub(over.end, level.end), heading) < skin / 1000) break;
    const landing = drop(senses, over.end, raised);
    if (!landing) return share ? level : { ...over, end: add(over.end, up, -raised) };
    if (landing.footing) return dot(landing.footing.point, up) <= highest ? { ...over, end: landing.end } : level;
  }
  return level;
}
