import type { Vec3 } from '@anyphys/core';
import { add, dot, normalize, sub } from '@anyphys/core/math';
import type { CapsuleQueries } from './queries.js';
import { castDown, type Path, walk } from './slide.js';
import { findStepTop } from './support.js';
import type { Support } from './types.js';

/** Walks. If that is blocked, tries up, forward and down again, and takes whichever path goes further. */
export function walkWithStepUp(queries: CapsuleQueries, start: Vec3, motion: Vec3, ground: Support): Path {
  const { up, skin, stepHeight } = queries;
  const level = walk(queries, start, motion);
  if (level.obstacles.length === 0 || stepHeight === 0) return level;

  // Steps are measured from the contact point, which is above the capsule's bottom while it rolls over an edge.
  const highest = dot(ground.point, up) + stepHeight + skin / 10;
  const lift = Math.max(0, highest + skin - (dot(start, up) - queries.halfHeight));
  const raised = queries.cast(start, up, lift)?.distance ?? lift;
  const over = walk(queries, add(start, up, raised), motion);
  if (dot(sub(over.end, level.end), normalize(motion)) < skin / 1000) return level;
  const landing = castDown(queries, over.end, raised);
  if (!landing) return { ...over, end: add(over.end, up, -raised) };
  const top = landing.support && (findStepTop(queries, landing.hit) ?? landing.support);
  return top && dot(top.point, up) <= highest ? { ...over, end: landing.end } : level;
}
