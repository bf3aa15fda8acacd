// Small helpers for writing descs as people would.
import type { Quat, Vec3 } from './types.js';

export function listVector({ x, y, z }: Readonly<Vec3>, dimensions: 2 | 3): number[] {
  return [x + 0, y + 0, z + 0].slice(0, dimensions);
}

/** Undefined for no rotation. */
export function listRotation({ x, y, z, w }: Readonly<Quat>): number[] | undefined {
  return x === 0 && y === 0 && z === 0 ? undefined : [x + 0, y + 0, z + 0, w + 0];
}

export function unless<T>(value: T, fallback: T): T | undefined {
  return value === fallback ? undefined : value;
}

export function withoutBlanks<T extends object>(desc: T): T {
  return Object.fromEntries(Object.entries(desc).filter(([, value]) => value !== undefined)) as T;
}
