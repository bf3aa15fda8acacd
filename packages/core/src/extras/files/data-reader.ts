import { describe, invalid } from '../../base/checks/values.js';
import { isPlainObject } from '../plain-data.js';
import { SPECIAL_NUMBERS, TAG, TYPED_ARRAYS } from './data-format.js';
import { isRecord, setOwn } from './format.js';

/** Gives the handle that a file's `value` stands for, or undefined if `kind` is no kind of handle. */
type FindHandle = (kind: string, value: unknown, field: string) => object | undefined;

/** Reads what `DataWriter` wrote, into values that share nothing with the file. Nothing here recurses. */
export class DataReader {
  /** Undefined for version 1, where all data stands for itself. */
  readonly #shared: readonly unknown[] | undefined;
  readonly #findHandle: FindHandle;
  readonly #sharedValues = new Map<number, unknown>();
  /** A parsed file may be any object, even one with a cycle. */
  readonly #copies = new Map<object, unknown>();
  readonly #queue: (() => void)[] = [];
  #field = '';

  constructor(shared: readonly unknown[] | undefined, findHandle: FindHandle) {
    this.#shared = shared;
    this.#findHandle = findHandle;
  }

  read(json: unknown, field: string): unknown {
    this.#field = field;
    const value = this.#begin(json);
    for (let i = 0; i < this.#queue.length; i++) this.#queue[i]();
    this.#queue.length = 0;
    this.#copies.clear();
    return value;
  }

  /** Returns the value, and queues the reading of what it holds. */
  #begin(json: unknown): unknown {
    if (typeof json !== 'object' || json === null || !(Array.isArray(json) || isPlainObject(json))) return json;
    if (!this.#copies.has(json)) {
      const { [TAG]: kind, value } = json as Record<string, unknown>;
      this.#copies.set(json, this.#shared && kind !== undefined ? this.#untag(kind, value) : this.#copy(json));
    }
    return this.#copies.get(json);
  }

  #copy(json: object): object {
    const copy = Array.isArray(json) ? [] : {};
    return this.#later(copy, Object.entries(json), ([key, item]) => setOwn(copy, key, this.#begin(item)));
  }

  #later<T, Item>(container: T, items: readonly Item[], add: (item: Item) => void): T {
    this.#queue.push(() => items.forEach(add));
    return container;
  }

  #untag(kind: unknown, value: unknown): unknown {
    const list: unknown[] | undefined = Array.isArray(value) ? value : undefined;
    if (kind === 'undefined') return undefined;
    if (kind === 'Number' && SPECIAL_NUMBERS.has(value)) return SPECIAL_NUMBERS.get(value);
    if (kind === 'BigInt' && isBigInt(value)) return BigInt(value);
    if (kind === 'Date' && (value === null || isDate(value))) return new Date(value ?? NaN);
    if (kind === 'Object' && isRecord(value)) return this.#copy(value);
    if (kind === 'ref' && Number.isInteger(value)) return this.#follow(value as number);
    if (kind === 'Set' && list) {
      const set = new Set();
      return this.#later(set, list, (item) => set.add(this.#begin(item)));
    }
    if (kind === 'Map' && list?.every(isPair)) {
      const map = new Map();
      return this.#later(map, list, ([key, item]) => map.set(this.#begin(key), this.#begin(item)));
    }
    const result = this.#findHandle(kind as string, value, this.#field) ?? (list && readList(kind, list));
    return result ?? this.#refuse(`a ${describe(kind)} of ${describe(value)}`);
  }

  #follow(index: number): unknown {
    const json = this.#shared?.[index];
    if (json === undefined || (isRecord(json) && json[TAG] === 'ref')) this.#refuse(`a "ref" to data[${index}]`);
    if (!this.#sharedValues.has(index)) this.#sharedValues.set(index, this.#begin(json));
    return this.#sharedValues.get(index);
  }

  #refuse(what: string): never {
    invalid(this.#field, `holds ${what}, which cannot be read: check each "${TAG}" against the manual`);
  }
}

function readList(kind: unknown, list: unknown[]): object | undefined {
  if (kind === 'RegExp') return isPair(list) ? readRegExp(`${list[0]}`, `${list[1]}`) : undefined;
  if (kind === 'BigInt64Array' || kind === 'BigUint64Array') {
    return list.every(isBigInt) ? new TYPED_ARRAYS[kind](list.map(BigInt)) : undefined;
  }
  const numbers = list.map((item) => SPECIAL_NUMBERS.get(item) ?? item);
  if (!numbers.every((item) => typeof item === 'number')) return undefined;
  if (kind === 'ArrayBuffer') return new Uint8Array(numbers).buffer;
  if (kind === 'DataView') return new DataView(new Uint8Array(numbers).buffer);
  const isTyped = typeof kind === 'string' && Object.hasOwn(TYPED_ARRAYS, kind);
  return isTyped ? new TYPED_ARRAYS[kind as 'Float64Array'](numbers) : undefined;
}

function readRegExp(source: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

function isPair(value: unknown): value is [unknown, unknown] {
  return Array.isArray(value) && value.length === 2;
}

function isBigInt(value: unknown): value is string {
  return typeof value === 'string' && /^-?\d+$/.test(value);
}

function isDate(value: unknown): value is string {
  return typeof value === 'string' && !Number.isNaN(Date.parse(value));
}
