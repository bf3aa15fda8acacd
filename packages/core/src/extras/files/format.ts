export const FORMAT = 'anyphys-scene';
export const VERSION = 1;

/** In bytes, or in characters for text. */
export const MAX_FILE_SIZE = 128 * 2 ** 20;
/** Objects, lists and strings together, keys included. They cost far more memory than their text does. */
export const MAX_FILE_NODES = 5_000_000;
/** Leaves room for the deepest compound, which takes three levels for each of its own. */
export const MAX_FILE_DEPTH = 128;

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
