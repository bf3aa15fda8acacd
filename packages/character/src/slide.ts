import type { PhysicsBody, SceneQueryHit, Vec3 } from '@anyphys/core';
import { add, dot, length, normalize, projectOnPlane, scale } from '@anyphys/core/math';
import { clipMotion } from './clip-motion.js';
import type { CapsuleQueries } from './queries.js';
import { CONTACT_GAP, findSupport } from './support.js';
import type { Support } from './types.js';

/** How many surfaces one move may slide along. */
const MAX_SLIDES = 6;
/** A move shorter than this fraction of the skin width is ignored. */
const NEGLIGIBLE = 1e-4;

export interface Path {
  end: Vec3;
  /** The hits that were too steep to stand on. */
  obstacles: SceneQueryHit[];
}

/** Moves horizontally. It climbs walkable slopes at the same horizontal speed, and treats steeper ones as walls. */
export function walk(queries: CapsuleQueries, start: Vec3, motion: Vec3, platform?: PhysicsBody): Path {
  const { up } = queries;
  const obstacles: SceneQueryHit[] = [];
  const walls: Vec3[] = [];
  let end = start;
  let level = motion;
  let remaining = 1;
  let slope = up;
  for (let iteration = 0; iteration < MAX_SLIDES && length(level) > NEGLIGIBLE * queries.skin; iteration++) {
    const stride = add(level, up, Math.max(0, -dot(level, slope) / dot(up, slope)));
    const hit = queries.cast(end, normalize(stride), length(stride), platform);
    const fraction = hit ? hit.distance / length(stride) : 1;
    end = add(end, stride, fraction);
    if (!hit) break;
    remaining *= 1 - fraction;
    level = scale(level, 1 - fraction);
    if (queries.isWalkable(hit.normal)) {
      slope = hit.normal;
      continue;
    }
    obstacles.push(hit);
    walls.push(normalize(projectOnPlane(hit.normal, up)));
    level = clipMotion(scale(motion, remaining), walls);
  }
  return { end, obstacles };
}

/** Collide and slide: moves along surfaces and the creases between them. Going down, it stops on ground. */
export function slide(queries: CapsuleQueries, start: Vec3, motion: Vec3, platform?: PhysicsBody): Path {
  const obstacles: SceneQueryHit[] = [];
  let end = start;
  let rest = motion;
  let remaining = 1;
  for (let iteration = 0; iteration < MAX_SLIDES && length(rest) > NEGLIGIBLE * queries.skin; iteration++) {
    const hit = queries.cast(end, normalize(rest), length(rest), platform);
    const fraction = hit ? hit.distance / length(rest) : 1;
    end = add(end, rest, fraction);
    if (
      !hit ||
      (!platform && dot(motion, queries.up) < 0 && castDown(queries, end, CONTACT_GAP * queries.skin)?.support)
    )
      break;
    obstacles.push(hit);
    remaining *= 1 - fraction;
    rest = clipMotion(
      scale(motion, remaining),
      obstacles.map(({ normal }) => normal),
    );
  }
  return { end, obstacles };
}

/** Casts the capsule straight down, and gives the first hit within `reach`. */
export function castDown(
  queries: CapsuleQueries,
  start: Vec3,
  reach: number,
): { end: Vec3; hit: SceneQueryHit; support?: Support } | undefined {
  const down = scale(queries.up, -1);
  const hit = queries.cast(start, down, reach);
  if (!hit) return undefined;
  const end = add(start, down, hit.distance);
  return { end, hit, support: findSupport(queries, end, hit) };
}
