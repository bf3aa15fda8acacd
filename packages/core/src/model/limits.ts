import { PhysicsError } from '../base/errors.js';
import type { Vector } from '../base/math/vector.js';
import type { CookedShape } from '../collision/shapes/cooked.js';
import { FURTHEST, type SceneContext } from './context.js';

/** The default of `maxBodies`, and the most that it can be. */
export const MAX_BODIES = 1e6;
/** In metres. */
const SMALLEST = 1e-4;

export function refuseBody(maxBodies: number): never {
  const fix = maxBodies < MAX_BODIES ? 'raise that setting' : 'merge static bodies, or split the scene';
  throw new PhysicsError('capacity', `maxBodies is ${maxBodies}, and the scene is full: ${fix}`);
}

export function checkReach({ reach, unitsPerMeter }: SceneContext, point: Vector, field: string): Vector {
  const { x, y, z } = point;
  if (Math.sqrt(x * x + y * y + z * z) > reach * unitsPerMeter) tooExtreme(field, `is over ${reach} m from the origin`);
  return point;
}

export function checkSize({ radius }: CookedShape, unitsPerMeter: number, field: string): void {
  const meters = radius / unitsPerMeter;
  if (meters > FURTHEST || meters < SMALLEST)
    tooExtreme(field, `has a radius of ${meters} m, outside ${SMALLEST} to ${FURTHEST}`);
}

function tooExtreme(field: string, problem: string): never {
  throw new PhysicsError('capacity', `${field} ${problem}: check unitsPerMeter`);
}
