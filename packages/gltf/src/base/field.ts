import { PhysicsError, type PhysicsErrorCode, type Quat } from '@anyphys/core';

/** The largest number that a scene accepts. */
const LARGEST = 1e15;

/** Quotes text from a file for a message: shortened, and with line breaks escaped. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 120 ? `${text.slice(0, 120)}…` : text);
}

/** The message of something that was thrown, on one line. */
export function reasonOf(cause: unknown): string {
  return (cause instanceof Error ? cause.message : String(cause)).replace(/[\s\p{Cc}]+/gu, ' ');
}

function describe(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === 'object' ? 'an object' : String(value);
}

/**
 * A value in a file's JSON, and the path to it, such as `nodes[4].mesh`. Each method checks the value's type, and throws
 * an error that names the path. A method that is given no fallback requires a value.
 */
export class Field {
  readonly #value: unknown;
  readonly path: string;

  constructor(value: unknown, path = '') {
    // Some exporters write null for what they mean to leave out.
    this.#value = value ?? undefined;
    this.path = path;
  }

  get exists(): boolean {
    return this.#value !== undefined;
  }

  /** This field, or undefined if it is missing, for use with `?.` and `??`. */
  get given(): Field | undefined {
    return this.exists ? this : undefined;
  }

  /** Every member of a missing object is missing too. */
  get(key: string): Field {
    const value = this.#value;
    if (this.exists && (typeof value !== 'object' || Array.isArray(value))) this.expected('an object');
    return new Field((value as Record<string, unknown> | undefined)?.[key], this.path ? `${this.path}.${key}` : key);
  }

  extension(name: string): Field {
    return this.get('extensions').get(name);
  }

  /** A missing list is empty. */
  items(): Field[] {
    return this.#list().map((_, index) => this.item(index));
  }

  item(index: number): Field {
    return new Field(this.#list()[index], `${this.path}[${index}]`);
  }

  /** Reads an index into `list`. */
  indexIn(list: Field): number {
    const { length } = list.#list();
    const index = this.integer();
    if (index >= length) {
      this.fail(`is ${index}, but ${list.path} ${length === 0 ? 'is empty' : `ends at index ${length - 1}`}`);
    }
    return index;
  }

  /** Reads an index, and gives the item of `list` that it points to. */
  lookUp(list: Field): Field {
    return list.item(this.indexIn(list));
  }

  number(fallback?: number): number {
    const value = this.#value ?? fallback;
    return typeof value === 'number' && Math.abs(value) <= LARGEST ? value : this.expected('a number within ±1e15');
  }

  nonNegative(fallback?: number): number {
    const value = this.number(fallback);
    return value >= 0 ? value : this.expected('0 or more');
  }

  integer(fallback?: number): number {
    const value = (this.#value ?? fallback) as number;
    return Number.isSafeInteger(value) && value >= 0 ? value : this.expected('a whole number, 0 or more');
  }

  numbers(length: number, fallback?: readonly number[]): readonly number[] {
    if (!this.exists && fallback) return fallback;
    if (!Array.isArray(this.#value) || this.#value.length !== length) this.expected(`a list of ${length} numbers`);
    return this.items().map((item) => item.number());
  }

  /** Normalised, and by default no rotation. */
  quaternion(): Quat {
    const parts = this.numbers(4, [0, 0, 0, 1]);
    const length = Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0));
    if (length < 1e-9) this.fail('is all zeros: write [0, 0, 0, 1] for no rotation');
    const [x, y, z, w] = parts.map((part) => part / length);
    return { x, y, z, w };
  }

  /** False if it is missing. */
  flag(): boolean {
    const value = this.#value ?? false;
    return typeof value === 'boolean' ? value : this.expected('true or false');
  }

  string(): string {
    return typeof this.#value === 'string' ? this.#value : this.expected('a string');
  }

  choice<const T>(choices: readonly T[], fallback?: T): T {
    const value = (this.#value ?? fallback) as T;
    return choices.includes(value) ? value : this.expected(choices.map(describe).join(' or '));
  }

  expected(what: string): never {
    this.fail(`must be ${what}, ${this.exists ? `not ${describe(this.#value)}` : 'but is missing'}`);
  }

  fail(problem: string, code: PhysicsErrorCode = 'invalid-file', options?: { cause: unknown }): never {
    throw new PhysicsError(code, `${this.path || 'the file'} ${problem}`, options);
  }

  #list(): readonly unknown[] {
    const value = this.#value ?? [];
    return Array.isArray(value) ? value : this.expected('a list');
  }
}
