import type { DriverSettings } from '../collision/driver/driver.js';

/** Whether a scene combines friction as √(ab) and restitution as the larger, which is all that some engines can do. */
export function hasDefaultCombineRules({ frictionCombine, restitutionCombine }: DriverSettings): boolean {
  return frictionCombine === 'geometric' && restitutionCombine === 'max';
}

/** The usual numbering of an engine's combine modes. They lack √(ab), which is the product of two `storedFriction`s. */
export const COMBINE_MODES = {
  /** (a + b) / 2 */
  average: 0,
  /** The smaller. */
  min: 1,
  /** a × b */
  multiply: 2,
  /** The same mode as `multiply`, used on square roots. */
  geometric: 2,
  /** The larger. */
  max: 3,
} as const;

/** The friction to give a part on an engine that uses `COMBINE_MODES`. */
export function storedFriction(friction: number, { frictionCombine }: DriverSettings): number {
  return frictionCombine === 'geometric' ? Math.sqrt(friction) : friction;
}
