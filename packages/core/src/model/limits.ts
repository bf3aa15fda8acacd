import { PhysicsError } from '../base/errors.js';
import type { Vector } from '../base/math/vector.js';
import type { CookedShape } from '../collision/shapes/cooked.js';
import type { SceneContext } from './context.js';

/** In metres. Engines lose millimetres beyond 10 km; far beyond this their broad phases break. */
const FURTHEST = 1e7;
const SMALLEST = 1e-4;

export function checkReach(context: SceneContext, point: Vector, field: string): Vector {
  if (point.length() > FURTHEST * context.unitsPerMeter) tooExtreme(field, `is over ${FURTHEST} m from the origin`);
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
