import { isPlainObject } from '../plain-data.js';
import { TAG, TYPED_ARRAYS } from './data-format.js';
import { MAX_FILE_DEPTH, MAX_FILE_SIZE, refuseToSave, setOwn } from './format.js';

/** Leaves room for the levels above a collider's `userData`, and for those of a Map's entry. */
const MAX_DEPTH = MAX_FILE_DEPTH - 16;

/** Where an object was first written, and its place in `shared` once it has one. */
interface Written {
  readonly parent: object;
  readonly key: string;
  index?: number;
}

/**
 * Writes a game's data as JSON. What is not data, such as a function or an instance of a class, is left out, and its
 * siblings stay. An object that is met twice, or lies too deep, moves to `shared`. Nothing here recurses, so a long
 * linked list is safe.
 */
export class DataWriter {
  readonly shared: unknown[] = [];
  readonly #describeHandle: (value: object) => [kind: string, value: unknown] | undefined;
  readonly #written = new Map<object, Written>();
  readonly #queue: (() => void)[] = [];
  #count = 0;

  constructor(describeHandle: (value: object) => [kind: string, value: unknown] | undefined) {
    this.#describeHandle = describeHandle;
  }

  /** Sets `owner[key]`, or leaves it unset. The writer may change it again, so `owner` must not be copied yet. */
  write(owner: object, key: string, value: unknown): void {
    if (this.#isData(value)) this.#put(owner, key, value, 0);
    for (let i = 0; i < this.#queue.length; i++) this.#queue[i]();
    this.#queue.length = 0;
  }

  #isData(value: unknown): boolean {
    if (typeof value !== 'object')
      return value !== undefined && typeof value !== 'function' && typeof value !== 'symbol';
    return value === null || kindOf(value) !== undefined || this.#describeHandle(value) !== undefined;
  }

  #put(parent: object, key: string, value: unknown, depth: number): void {
    this.#reserve(1);
    const kind = typeof value === 'object' && value !== null ? kindOf(value) : undefined;
    if (!kind) {
      setOwn(parent, key, this.#writeLeaf(value));
      return;
    }
    const earlier = this.#written.get(value as object);
    const written = earlier ?? { parent, key };
    const isTooDeep = depth > MAX_DEPTH;
    if (!earlier) {
      this.#written.set(value as object, written);
      setOwn(parent, key, this.#begin(value as object, kind, isTooDeep ? 0 : depth));
    }
    if (earlier || isTooDeep) setOwn(parent, key, this.#share(written));
  }

  #writeLeaf(value: unknown): unknown {
    if (!this.#isData(value)) return { [TAG]: 'undefined' };
    if (typeof value === 'bigint') return tagged('BigInt', spell(value));
    if (typeof value === 'number' && !isJsonNumber(value)) return tagged('Number', spell(value));
    const handle = typeof value === 'object' && value !== null && this.#describeHandle(value);
    return handle ? tagged(...handle) : value;
  }

  #share(written: Written): object {
    const { parent, key } = written;
    if (written.index === undefined) {
      written.index = this.shared.push((parent as Record<string, unknown>)[key]) - 1;
      setOwn(parent, key, tagged('ref', written.index));
    }
    return tagged('ref', written.index);
  }

  /** Returns the JSON for an object, and queues the writing of what it holds. */
  #begin(value: object, kind: string, depth: number): object {
    const later = <T extends object>(json: T, fill: (json: T) => void): T => {
      this.#queue.push(() => fill(json));
      return json;
    };
    const list = (items: ArrayLike<unknown>, levels: number): unknown[] =>
      later([], (json) => {
        this.#reserve(items.length);
        for (let i = 0; i < items.length; i++) this.#put(json, `${i}`, items[i], depth + levels);
      });
    switch (kind) {
      case 'Array':
        return list(value as unknown[], 1);
      case 'Object': {
        const entries = Object.entries(value).filter(([, item]) => this.#isData(item));
        const record = later({}, (json) => {
          for (const [key, item] of entries) this.#put(json, key, item, depth + (TAG in value ? 2 : 1));
        });
        return TAG in value ? tagged(kind, record) : record;
      }
      case 'Set':
        return tagged(kind, list([...(value as Set<unknown>)].filter(this.#isData, this), 2));
      case 'Map': {
        const entries = [...(value as Map<unknown, unknown>)].filter((entry) => entry.every(this.#isData, this));
        return tagged(
          kind,
          entries.map((entry) => list(entry, 3)),
        );
      }
      case 'Date':
        return tagged(kind, (value as Date).toJSON());
      case 'RegExp':
        return tagged(kind, [(value as RegExp).source, (value as RegExp).flags]);
      default:
        return tagged(kind, this.#writeNumbers(value, kind));
    }
  }

  #writeNumbers(value: object, kind: string): unknown[] {
    const { buffer = value, byteOffset, byteLength } = value as DataView;
    const numbers = kind in TYPED_ARRAYS ? value : new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);
    this.#reserve((numbers as Uint8Array).length);
    return Array.from(numbers as ArrayLike<number | bigint>, (item) => (isJsonNumber(item) ? item : spell(item)));
  }

  /** Stops data that is endless or vast before it takes all the memory. */
  #reserve(items: number): void {
    this.#count += items;
    if (this.#count > MAX_FILE_SIZE / 2) refuseToSave();
  }
}

/** Undefined for an object that is not data. */
function kindOf(value: object): string | undefined {
  if (Array.isArray(value)) return 'Array';
  if (isPlainObject(value)) return 'Object';
  const name = Object.prototype.toString.call(value).slice(8, -1);
  if (name in TYPED_ARRAYS || ['Date', 'Map', 'Set', 'RegExp', 'ArrayBuffer', 'DataView'].includes(name)) return name;
  return isVector(value) ? 'Object' : undefined;
}

/** A math library's vector is data, though it has a class. It comes back as a plain object, which the API also takes. */
function isVector(value: object): boolean {
  return (
    /^x,y(,z(,w)?)?$/.test(Object.keys(value).join()) && Object.values(value).every((item) => typeof item === 'number')
  );
}

function isJsonNumber(value: unknown): boolean {
  return Number.isFinite(value) && !Object.is(value, -0);
}

function spell(value: number | bigint): string {
  return Object.is(value, -0) ? '-0' : `${value}`;
}

function tagged(kind: string, value: unknown): object {
  return { [TAG]: kind, value };
}
