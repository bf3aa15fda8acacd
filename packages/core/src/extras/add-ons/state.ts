// An add-on's state as a run of numbers, which is what snapshots copy and checksums hash.

import { Body } from '../../api/handles/body.js';
import { checkObject, expected, invalid } from '../../base/checks/values.js';
import type { PhysicsBody } from '../../model/public/handles.js';
import type { AddOnState } from './types.js';

// Each value starts with its kind.
const NOTHING = 0;
const NUMBER = 1;
const BOOLEAN = 2;
const BODY = 3;
const LIST = 4;
const FLOATS = 5;

export interface PackedStates {
  readonly values: number[];
  /** The bodies that `values` gives by id, in order. A disposed body cannot be found by its id. */
  readonly bodies: PhysicsBody[];
}

/** Appends to `out`. `keys` are those that the state had when it was created. */
export function packState(type: string, state: AddOnState, keys: readonly string[], out: PackedStates): void {
  const { values } = out;
  for (const key in state) {
    if (!keys.includes(key))
      invalid(`state.${key}`, `of ${type} is new: set every key in create, if only to undefined`);
  }
  for (const key of keys) {
    const value = state[key];
    if (value === undefined) {
      values.push(NOTHING, 0);
    } else if (typeof value === 'number' || typeof value === 'boolean') {
      values.push(typeof value === 'number' ? NUMBER : BOOLEAN, +value);
    } else if (value instanceof Body) {
      values.push(BODY, value.id);
      out.bodies.push(value);
    } else if (value instanceof Float64Array || (Array.isArray(value) && value.every(isNumber))) {
      values.push(Array.isArray(value) ? LIST : FLOATS, value.length);
      for (let i = 0; i < value.length; i++) values.push(value[i]);
    } else {
      expected(`state.${key}`, `a number, a boolean, a body, a list of numbers or undefined in ${type}`, value);
    }
  }
}

/** Throws unless a snapshot could hold the state. Returns its keys. */
export function checkState(type: string, state: AddOnState): string[] {
  const keys = Object.keys(checkObject(state, 'state'));
  packState(type, state, keys, { values: [], bodies: [] });
  return keys;
}

/** Reads states back in the order that they were packed. Each list is new, since the old one may be in use elsewhere. */
export class StateReader {
  readonly #packed: PackedStates;
  #at = 0;
  #nextBody = 0;

  constructor(packed: PackedStates) {
    this.#packed = packed;
  }

  read(state: AddOnState, keys: readonly string[]): void {
    const { values, bodies } = this.#packed;
    for (const key of keys) {
      const kind = values[this.#at++];
      const value = values[this.#at++];
      if (kind === NOTHING) state[key] = undefined;
      else if (kind === NUMBER) state[key] = value;
      else if (kind === BOOLEAN) state[key] = value === 1;
      else if (kind === BODY) state[key] = bodies[this.#nextBody++];
      else state[key] = this.#readList(kind, value);
    }
  }

  #readList(kind: number, length: number): number[] | Float64Array {
    const list = this.#packed.values.slice(this.#at, this.#at + length);
    this.#at += length;
    return kind === LIST ? list : Float64Array.from(list);
  }
}

function isNumber(value: unknown): boolean {
  return typeof value === 'number';
}
