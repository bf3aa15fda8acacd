import { PhysicsError } from '../errors.js';

/** A short, single-line picture of any value, for an error message. */
export function describe(value: unknown, depth = 0): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (!isArrayLike(value)) return 'an object';
  if (depth > 0 || value.length > 4) return `a list of ${value.length}`;
  return `[${Array.from(value, (item) => describe(item, 1)).join(', ')}]`;
}

/** Every `invalid-argument` message starts with its field, so a caller can put a path in front. */
export function invalid(field: string, problem: string): never {
  throw new PhysicsError('invalid-argument', `${field} ${problem}`);
}

export function expected(field: string, requirement: string, value: unknown): never {
  invalid(field, `must be ${requirement}, not ${describe(value)}`);
}

/** Runs `check`, and puts `path` in front of the field that its error names. */
export function within<T>(path: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (error instanceof PhysicsError) error.message = `${path}.${error.message}`;
    throw error;
  }
}

export function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  return typeof value === 'object' && value !== null && Number.isInteger((value as ArrayLike<unknown>).length);
}

/** Engines compute in 32-bit floats, where products of larger numbers overflow. */
export const LARGEST = 1e15;

export function checkNumber(value: unknown, field: string): number {
  if (typeof value === 'number' && Math.abs(value) <= LARGEST) return value;
  expected(field, Number.isFinite(value) ? `within ±${LARGEST.toExponential()}` : 'a finite number', value);
}

export function checkPositive(value: unknown, field: string): number {
  return checkNumber(value, field) > 0 ? (value as number) : expected(field, 'above 0', value);
}

export function checkNonNegative(value: unknown, field: string): number {
  return checkNumber(value, field) >= 0 ? (value as number) : expected(field, '0 or more', value);
}

/** Engines take a smaller mass for none at all, and stop colliding the body. */
export function checkMass(value: unknown, field: string): number {
  return checkPositive(value, field) >= 1 / LARGEST ? (value as number) : expected(field, 'at least 1e-15', value);
}

export function checkDensity(value: unknown, field: string): number {
  return checkNonNegative(value, field) && checkMass(value, field);
}

/** For a cap or a reach, where Infinity means none. */
export function checkCap(value: unknown, field: string): number {
  return typeof value === 'number' && value >= 0 ? value : expected(field, '0 or more, or Infinity', value);
}

export function checkRange(value: unknown, field: string, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  expected(field, `from ${min} to ${max}`, value);
}

export function checkFraction(value: unknown, field: string): number {
  return checkRange(value, field, 0, 1);
}

export function checkInteger(value: unknown, field: string, min: number, max: number): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return value as number;
  expected(field, `a whole number from ${min} to ${max}`, value);
}

export function checkBoolean(value: unknown, field: string): boolean {
  return typeof value === 'boolean' ? value : expected(field, 'true or false', value);
}

export function checkString(value: unknown, field: string): string {
  return typeof value === 'string' ? value : expected(field, 'a string', value);
}

export function checkFunction<T>(value: T, field: string): T {
  return typeof value === 'function' ? value : expected(field, 'a function', value);
}

export function checkArray<T>(value: readonly T[], field: string): readonly T[] {
  return Array.isArray(value) ? value : expected(field, 'an array', value);
}

export function checkObject<T>(value: T, field: string): T {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isObject ? value : expected(field, 'an object', value);
}

/** Checks a value that may be left out. */
export function optional<T, F>(value: unknown, field: string, check: (value: never, field: string) => T, fallback: F) {
  return value === undefined ? fallback : check(value as never, field);
}
