import type { ContactOutput, ImpulseTable } from '@anyphys/core/driver';
import { NOBODY } from './actors.js';
import type { Instance, Pointer } from './instance.js';
import * as at from './layout.js';
import type { Parts } from './parts.js';
import type { World } from './world.js';

const STARTED = 1;
const FINISHED = 4;
/** Every dynamic body has this from the start, since changing it would drop the body's contacts. */
export const EVENT_MASK = STARTED | FINISHED;

/**
 * Lists a step's events. A contact starts with its first impulse, and Havok has an event for each of its points.
 * Those that finish wait for `endContacts`.
 */
export function readContacts(instance: Instance, world: World, parts: Parts, output: ContactOutput): void {
  const { hk, result } = instance;
  let isFirstPoint = true;
  let isListed = false;
  while (hk.HP_World_GetNextCollisionEvent(world.id, result) === 0) {
    const { u32, f32 } = instance;
    const event: Pointer = u32[result >> 2];
    const sideA = (event + at.EVENT_SIDE_A) >> 2;
    const sideB = (event + at.EVENT_SIDE_B) >> 2;
    const isStart = u32[event >> 2] === STARTED;
    if (isFirstPoint) {
      const indexA = world.indexOf(u32[sideA]);
      const indexB = world.indexOf(u32[sideB]);
      const keyA = u32[sideA + at.EVENT_KEY / 4];
      const keyB = u32[sideB + at.EVENT_KEY / 4];
      const a = isStart ? parts.find(indexA, keyA) : parts.findOld(indexA, keyA);
      const b = isStart ? parts.find(indexB, keyB) : parts.findOld(indexB, keyB);
      const isKnown = a !== NOBODY && b !== NOBODY;
      isListed = isKnown && isStart;
      if (isListed) output.begin(a, b);
      else if (isKnown && world.isDynamic(indexA)) parts.state.idle.push(a, b);
      else if (isKnown) parts.state.idle.push(b, a);
    }
    isFirstPoint = (u32[(event + at.EVENT_POINTS_LEFT) >> 2] | 0) <= 0;
    if (!isListed) continue;
    const point = sideB + at.EVENT_POSITION / 4;
    const normal = sideA + at.EVENT_NORMAL / 4;
    output.addPoint(f32[point], f32[point + 1], f32[point + 2]);
    output.setNormal(f32[normal], f32[normal + 1], f32[normal + 2]);
  }
}

let part = 0;
let other = 0;
let isNear = false;

function isSought(a: number, b: number): boolean {
  const isSame = a === part ? b === other : a === other && b === part;
  isNear ||= isSame;
  return isSame;
}

/**
 * Havok finishes a contact with its last impulse, and the core would then measure it in every step until it parts. So
 * an end waits until the two are no longer near, or have begun again.
 */
export function endContacts({ state: { idle, defs } }: Parts, impulses: ImpulseTable, output: ContactOutput): void {
  let kept = 0;
  for (let i = 0; i < idle.length && output.reporting === 'on'; i += 2) {
    part = idle[i];
    other = idle[i + 1];
    isNear = false;
    if (impulses.sum(defs[part]?.body ?? 0, isSought) > 0 || !isNear) output.end(part, other);
    else {
      idle[kept++] = part;
      idle[kept++] = other;
    }
  }
  idle.length = kept;
}
