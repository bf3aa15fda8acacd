import { PhysicsError, type Vec3, type Vec3Like } from '@anyphys/core';
import type { CharacterDesc } from './types.js';

const KEYS: readonly string[] = [
  'radius',
  'height',
  'position',
  'up',
  'stepHeight',
  'maxSlope',
  'snapDistance',
  'mass',
  'layer',
  'collidesWith',
  'group',
] satisfies (keyof CharacterDesc)[];

/** The core refuses larger numbers. */
const LARGEST = 1e15;

export function expected(field: string, requirement: string, value: unknown): never {
  const shown =
    Object(value) === value
      ? Array.isArray(value)
        ? 'that list'
        : `that ${typeof value}`
      : String(value).slice(0, 40);
  throw new PhysicsError('invalid-argument', `${field} must be ${requirement}, not ${shown}`);
}

/** The capsule, position and filter are left for the core to check. */
export function checkDesc(desc: CharacterDesc): void {
  if (typeof desc !== 'object' || desc === null) expected('desc', 'an object', desc);
  for (const key in desc) if (!KEYS.includes(key)) expected('each key of desc', `one of ${KEYS.join(', ')}`, key);
  for (const key of ['stepHeight', 'snapDistance', 'mass', 'maxSlope'] as const) {
    const value = desc[key];
    const [most, range] =
      key === 'maxSlope' ? [Math.PI / 2, 'from 0 to π/2 radians'] : [LARGEST, 'finite, and 0 or more'];
    if (value !== undefined && !(typeof value === 'number' && value >= 0 && value <= most)) expected(key, range, value);
  }
}

/** In 2D its z is dropped. */
export function readVector(value: Vec3Like, field: string, dimensions: 2 | 3): Vec3 {
  const isList = typeof value === 'object' && value !== null && !('x' in value);
  if (isList ? value.length !== 2 && value.length !== 3 : typeof value !== 'object' || value === null) {
    expected(field, '{ x, y, z } or [x, y, z]', value);
  }
  const [x, y, z = 0] = 'x' in value ? [value.x, value.y, value.z] : [value[0], value[1], value[2]];
  for (const [axis, part] of [x, y, z].entries()) {
    if (!(typeof part === 'number' && Math.abs(part) <= LARGEST))
      expected(`${field}.${'xyz'[axis]}`, 'a finite number', part);
  }
  return { x, y, z: dimensions === 2 ? 0 : z };
}
