import { MAX_FILE_DEPTH, mapValues } from './format.js';

/** A collider's `userData` starts five levels into a file. */
const MAX_DEPTH = MAX_FILE_DEPTH - 5;

/** A deep copy, or undefined if JSON would change any part of it, as it would a class instance, a cycle or NaN. */
export function copyUserData(userData: unknown): unknown {
  try {
    return copy(userData, 1);
  } catch {
    return undefined;
  }
}

function copy(value: unknown, depth: number): unknown {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (Number.isFinite(value)) return (value as number) + 0;
  if (typeof value === 'object' && depth <= MAX_DEPTH) {
    if (Array.isArray(value)) return Array.from(value, (item) => copy(item, depth + 1));
    // A plain object from another realm has another prototype, but nothing lies behind that one either.
    const prototype = Object.getPrototypeOf(value);
    if (prototype === null || Object.getPrototypeOf(prototype) === null) {
      return mapValues(value, (item) => (item === undefined ? item : copy(item, depth + 1)));
    }
  }
  throw new TypeError('not JSON');
}
