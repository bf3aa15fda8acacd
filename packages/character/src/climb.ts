import type { Vec3 } from '@anyphys/core';
import { add, dot, normalize, sub } from '@anyphys/core/math';
import { type Footing, treadBeyond } from './footing.js';
import type { Senses } from './senses.js';
import { drop, type Path, walk } from './slide.js';

/** Walks, and goes up, over and down again if that gets it further. */
export function walkOrClimb(senses: Senses, start: Vec3, motion: Vec3, ground: Footing): Path {
  const { up, skin, stepHeight } = senses;
  const level = walk(senses, start, motion);
  if (level.obstacles.length === 0 || stepHeight === 0) return level;

  // Steps are measured from what it stands on, which is above its sole while it rounds an edge.
  const highest = dot(ground.point, up) + stepHeight + skin / 10;
  const lift = Math.max(0, highest + skin - (dot(start, up) - senses.halfHeight));
  const raised = senses.cast(start, up, lift)?.distance ?? lift;
  const over = walk(senses, add(start, up, raised), motion);
  if (dot(sub(over.end, level.end), normalize(motion)) < skin / 1000) return level;
  const landing = drop(senses, over.end, raised);
  if (!landing) return { ...over, end: add(over.end, up, -raised) };
  const top = landing.footing && (treadBeyond(senses, landing.hit) ?? landing.footing);
  return top && dot(top.point, up) <= highest ? { ...over, end: landing.end } : level;
}
