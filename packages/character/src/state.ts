// What of a walker is in snapshots and scene files. Each key of an add-on's state reads and writes the walker itself.

import type { AddOnState } from '@anyphys/core';
import { Body, type BodyRecord, checkBoolean, checkNumber, expected, readVector } from '@anyphys/core/internal';
import type { Vector } from '@anyphys/core/math';
import { MAX_HITS } from './model/hit.js';
import type { Walker } from './model/walker.js';

type KeysOf<T> = { [K in keyof Walker]: Walker[K] extends T ? K : never }[keyof Walker];
type Field = { get(walker: Walker): AddOnState[string]; set(walker: Walker, value: unknown, field: string): void };

const NUMBERS = [
  'stepHeight',
  'snapDistance',
  'maxSlope',
  'mass',
  'jumpSpeed',
  'pushRank',
  'load',
  'stillSteps',
] as const;
const FLAGS = [
  ...(['pushable', 'walks', 'isInFlight', 'isGrounded', 'isDropping', 'isSqueezed', 'hasMoved'] as const),
  ...(['isPlanned', 'isLeaving', 'isAloft', 'wasOnGround', 'hasNewTouches', 'isHasty', 'isLed'] as const),
];
const BODIES = ['lastGround', 'bearer', 'platform', 'ridden', 'chaser'] as const;
/** These go into one list, in this order. */
const VECTORS: readonly KeysOf<Vector>[] = [
  ...(['localUp', 'pace', 'velocity', 'skid', 'place'] as const),
  ...(['origin', 'start', 'end', 'intent', 'foot', 'belt', 'carry'] as const),
];
/** A touch is its collider's place on the body, its child and triangle, whether it is ground, a speed and two vectors. */
const TOUCH = 11;

const FIELDS: Record<string, Field> = {};
for (const key of NUMBERS) {
  FIELDS[key] = {
    get: (walker) => walker[key],
    set: (walker, value, field) => (walker[key] = checkNumber(value, field)),
  };
}
for (const key of FLAGS) {
  FIELDS[key] = {
    get: (walker) => walker[key],
    set: (walker, value, field) => (walker[key] = checkBoolean(value, field)),
  };
}
for (const key of BODIES) {
  FIELDS[key] = {
    get: (walker) => handleOf(walker[key]),
    set: (walker, value) => (walker[key] = Body.recordOf(value)),
  };
}
FIELDS.vectors = {
  get: (walker) => pack(VECTORS.map((key) => walker[key])),
  set(walker, value, field) {
    const list = readList(value, field, 3 * VECTORS.length, 1);
    for (const [i, key] of VECTORS.entries()) unpack(list, 3 * i, walker[key]);
    if (Math.abs(readVector(walker.localUp, field, 3).length() - 1) > 1e-6) expected(field, 'as it was saved', value);
  },
};
FIELDS.pressed = {
  get: ({ pressed, pressedCount }) => pack(pressed.slice(0, pressedCount)),
  set(walker, value, field) {
    const list = readList(value, field, 3, MAX_HITS);
    walker.pressedCount = list.length / 3;
    for (let i = 0; i < walker.pressedCount; i++) unpack(list, 3 * i, walker.pressed[i]);
  },
};
// A state holds bodies only under keys of their own. Each stands for its first collider until `touches` is read.
for (let i = 0; i < MAX_HITS; i++) {
  FIELDS[`touched${i}`] = {
    get({ touches }) {
      const collider = i < touches.count ? touches.items[i].collider : undefined;
      return collider?.disposed ? undefined : collider?.body.handle;
    },
    set: ({ touches }, value) => (touches.items[i].collider = Body.recordOf(value)?.colliders[0]),
  };
}
FIELDS.touches = {
  get({ touches }) {
    const list: number[] = [];
    for (let i = 0; i < touches.count; i++) {
      const { collider, child, triangle, isGround, speed, point, normal } = touches.items[i];
      const place = collider && !collider.disposed ? collider.body.colliders.indexOf(collider) : -1;
      list.push(place, child, triangle, +isGround, speed, point.x, point.y, point.z, normal.x, normal.y, normal.z);
    }
    return list;
  },
  set({ touches }, value, field) {
    const list = readList(value, field, TOUCH, MAX_HITS);
    touches.count = list.length / TOUCH;
    for (const [i, touch] of touches.items.slice(0, touches.count).entries()) {
      const at = i * TOUCH;
      touch.collider = touch.collider?.body.colliders[list[at]];
      touch.child = list[at + 1] | 0;
      touch.triangle = list[at + 2] | 0;
      touch.isGround = list[at + 3] === 1;
      touch.speed = list[at + 4];
      touch.impulse = 0;
      unpack(list, at + 5, touch.point);
      unpack(list, at + 8, touch.normal);
    }
  },
};
FIELDS.ownTouches = {
  get: (walker) => walker.ownTouches,
  set: (walker, value, field) => (walker.ownTouches = Math.max(0, Math.min(MAX_HITS, checkNumber(value, field) | 0))),
};

const WALKER = Symbol();
type Linked = { [WALKER]: Walker };
const ACCESSORS: PropertyDescriptorMap = {};
for (const [key, { get, set }] of Object.entries(FIELDS)) {
  ACCESSORS[key] = {
    enumerable: true,
    get(this: Linked) {
      return get(this[WALKER]);
    },
    set(this: Linked, value: unknown) {
      set(this[WALKER], value, `state.${key}`);
    },
  };
}

export function stateOf(walker: Walker): AddOnState {
  return Object.defineProperties({ [WALKER]: walker }, ACCESSORS);
}

function handleOf(body: BodyRecord | undefined): BodyRecord['handle'] | undefined {
  return body?.disposed ? undefined : body?.handle;
}

function pack(vectors: readonly Vector[]): number[] {
  const list: number[] = [];
  for (const { x, y, z } of vectors) list.push(x, y, z);
  return list;
}

function unpack(list: readonly number[], at: number, out: Vector): void {
  out.set(list[at], list[at + 1], list[at + 2]);
}

/** Up to `most` entries, each of `size` finite numbers. */
function readList(value: unknown, field: string, size: number, most: number): number[] {
  const list = value as number[];
  const count = Array.isArray(value) ? list.length / size : -1;
  if (!Number.isInteger(count) || count < (most === 1 ? 1 : 0) || count > most || !list.every(Number.isFinite))
    expected(field, 'the list of numbers that was saved', value);
  return list;
}
