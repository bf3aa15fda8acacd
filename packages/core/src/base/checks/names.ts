import { checkObject, describe, invalid } from './values.js';

export function checkChoice<T extends string | number>(value: unknown, field: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  invalid(field, `cannot be ${describe(value)}: ${suggest(value, choices)}`);
}

/** Refuses a desc with a key that is not known, since a misspelt option would otherwise do nothing. */
export function checkKeys<T>(desc: T, field: string, known: ReadonlySet<string>): T {
  for (const key in checkObject(desc, field)) {
    if (!known.has(key)) invalid(field, `has an unknown key ${describe(key)}: ${suggest(key, [...known])}`);
  }
  return desc;
}

/** The likely fix for a wrong name: the nearest choice, or else all of them. */
export function suggest(value: unknown, choices: readonly (string | number)[]): string {
  if (typeof value === 'string' && value.length < 64) {
    const distances = choices.map((choice) => editDistance(value.toLowerCase(), String(choice).toLowerCase()));
    const least = Math.min(...distances);
    if (least <= Math.min(2, value.length / 2)) return `did you mean ${describe(choices[distances.indexOf(least)])}?`;
  }
  return `use one of ${choices.join(', ')}`;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + +(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}
