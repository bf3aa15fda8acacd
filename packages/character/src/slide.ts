import type { PhysicsBody, SceneQueryHit, Vec3 } from '@anyphys/core';
import { add, dot, length, normalize, projectOnPlane, scale } from '@anyphys/core/math';
import { deflect } from './deflect.js';
import { type Footing, findFooting, TOUCHING } from './footing.js';
import type { Senses } from './senses.js';

/** How many surfaces one move may glance off. */
const MAX_GLANCES = 6;
/** A move shorter than this share of the skin is none. */
const NEGLIGIBLE = 1e-4;

export interface Path {
  end: Vec3;
  /** What it ran into that it could not stand on. */
  obstacles: SceneQueryHit[];
}

/** Moves level, following walkable slopes up at the same pace, and treating all else as an upright wall. */
export function walk(senses: Senses, start: Vec3, motion: Vec3, carrier?: PhysicsBody): Path {
  const { up } = senses;
  const obstacles: SceneQueryHit[] = [];
  const walls: Vec3[] = [];
  let end = start;
  let level = motion;
  let left = 1;
  let slope = up;
  for (let glance = 0; glance < MAX_GLANCES && length(level) > NEGLIGIBLE * senses.skin; glance++) {
    const stride = add(level, up, Math.max(0, -dot(level, slope) / dot(up, slope)));
    const hit = senses.cast(end, normalize(stride), length(stride), carrier);
    const share = hit ? hit.distance / length(stride) : 1;
    end = add(end, stride, share);
    if (!hit) break;
    left *= 1 - share;
    level = scale(level, 1 - share);
    if (senses.isWalkable(hit.normal)) {
      slope = hit.normal;
      continue;
    }
    obstacles.push(hit);
    walls.push(normalize(projectOnPlane(hit.normal, up)));
    level = deflect(scale(motion, left), walls);
  }
  return { end, obstacles };
}

/** Moves freely, gliding along surfaces and the creases between them. Going down, it stops where it can stand. */
export function glide(senses: Senses, start: Vec3, motion: Vec3, carrier?: PhysicsBody): Path {
  const obstacles: SceneQueryHit[] = [];
  let end = start;
  let rest = motion;
  let left = 1;
  for (let glance = 0; glance < MAX_GLANCES && length(rest) > NEGLIGIBLE * senses.skin; glance++) {
    const hit = senses.cast(end, normalize(rest), length(rest), carrier);
    const share = hit ? hit.distance / length(rest) : 1;
    end = add(end, rest, share);
    if (!hit || (!carrier && dot(motion, senses.up) < 0 && drop(senses, end, TOUCHING * senses.skin)?.footing)) break;
    obstacles.push(hit);
    left *= 1 - share;
    rest = deflect(
      scale(motion, left),
      obstacles.map(({ normal }) => normal),
    );
  }
  return { end, obstacles };
}

/** Goes straight down to the first thing within `reach`, if there is one. */
export function drop(
  senses: Senses,
  start: Vec3,
  reach: number,
): { end: Vec3; hit: SceneQueryHit; footing?: Footing } | undefined {
  const down = scale(senses.up, -1);
  const hit = senses.cast(start, down, reach);
  if (!hit) return undefined;
  const end = add(start, down, hit.distance);
  return { end, hit, footing: findFooting(senses, end, hit) };
}
