import { PhysicsError } from '../../base/errors.js';

export const FORMAT = 'anyphys-scene';
/** The version that is written. Every earlier one is read too. */
export const VERSION = 2;

/** In bytes, or in characters for text. */
export const MAX_FILE_SIZE = 128 * (1 << 20);
/** Objects, lists and strings together, keys included. They cost far more memory than their text does. */
export const MAX_FILE_NODES = 5_000_000;
/** Leaves room for the deepest compound, which takes three levels for each of its own. */
export const MAX_FILE_DEPTH = 128;

/** Counts without building anything, so that refusing a file takes no memory. */
export function hasTooManyNodes(text: string): boolean {
  if (text.length <= MAX_FILE_NODES) return false;
  const marks = /[[{"]/g;
  let count = 0;
  // A string has two quotes.
  while (count <= MAX_FILE_NODES && marks.test(text)) count += text[marks.lastIndex - 1] === '"' ? 0.5 : 1;
  return count > MAX_FILE_NODES;
}

export function refuseToSave(): never {
  const limits = `${MAX_FILE_SIZE / (1 << 20)} MiB or ${MAX_FILE_NODES} objects, lists and strings`;
  throw new PhysicsError('capacity', `scene needs over ${limits}: save it in parts with filter, or trim its userData`);
}

/** The keys and indices that lead to a value in a file. */
export type Path = readonly (string | number)[];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}

/** Keeps `__proto__` as a key like any other, which assignment would not. */
export function mapValues(record: object, change: (value: unknown, key: string) => unknown): Record<string, unknown> {
  const entries = Object.entries(record).map(([key, value]) => [key, change(value, key)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Assigns a key, even `__proto__`. */
export function setOwn(record: object, key: string, value: unknown): void {
  if (key !== '__proto__') (record as Record<string, unknown>)[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}
