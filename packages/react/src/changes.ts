// Finding out which props have changed. A literal such as `[0, 1, 0]` is a new object in each render, so values count.
import { dequal } from 'dequal';

/** The game's own data may be large or circular, so it is the same only if it is the same object. */
export function changedKeys<T extends object, K extends keyof T>(before: T, after: T, keys: readonly K[]): K[] {
  return keys.filter((key) => (key === 'userData' ? before[key] !== after[key] : !dequal(before[key], after[key])));
}

/** Leaves out those that are undefined. */
export function pick<T extends object, K extends keyof T>(props: T, keys: readonly K[]): Pick<T, K> {
  const picked = {} as Pick<T, K>;
  for (const key of keys) if (props[key] !== undefined) picked[key] = props[key];
  return picked;
}

export function keysOf<T extends object>(table: T): (keyof T)[] {
  return Object.keys(table) as (keyof T)[];
}

/** Sets each property whose prop has changed. One whose prop is gone goes back to its default. */
export function assignChanged<T extends object>(target: object, before: T, after: T, defaults: Partial<T>): void {
  for (const key of changedKeys(before, after, keysOf(defaults))) {
    Object.assign(target, { [key]: after[key] === undefined ? defaults[key] : after[key] });
  }
}
