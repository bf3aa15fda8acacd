import { type ContactOutput, type StateRegistry, Vector } from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';
import { type Filter, TOUCH_FOUND, TOUCH_LOST } from './filter.js';
import { PAIR_EVENTS, PAIR_FLAGS, PAIR_SIZE, POINT_NORMAL, POINT_SEPARATION, POINT_SIZE, USER_DATA } from './layout.js';
import { SilentPairs } from './silent-pairs.js';

const EITHER_SHAPE_REMOVED = 0b11;
const MAX_POINTS = 8;
/** In metres. A point whose gap exceeds the smallest by more than this is left out. */
const POINT_TOLERANCE = 0.005;

const vector = new Vector();

/** Lists the contacts that PhysX's event listener hears of, in `fetchResults`. */
export class Contacts {
  readonly #binding: Binding;
  readonly #silent: SilentPairs;
  /** The pairs of parts that PhysX reported in a 'starting' step. */
  readonly #reported = new Set<string>();
  readonly #filter: Filter;
  readonly #points: Pointer;
  /** Set while a step reports contacts. */
  #output: ContactOutput | undefined;

  constructor(state: StateRegistry, binding: Binding, scene: Pointer, filter: Filter) {
    const { px } = binding;
    this.#binding = binding;
    this.#silent = new SilentPairs(state, binding, scene);
    this.#filter = filter;
    this.#points = binding.allocate(MAX_POINTS * POINT_SIZE);
    const listener = px.PxSimulationEventCallbackImpl_PxSimulationEventCallbackImpl_0();
    binding.implement(listener, (at, signature) => {
      // Of the listener's methods only `onContact(header, pairs, count)` has a fourth value, counting the listener.
      if (binding.u8[signature + 3] && this.#output) {
        this.#deliver(this.#output, binding.u32[at + 1], binding.u32[at + 2]);
      }
      return 0;
    });
    px.PxScene_setSimulationEventCallback_1(scene, listener);
  }

  beforeStep(output: ContactOutput): void {
    const on = output.reporting !== 'off';
    this.#filter.reportsContacts = on;
    this.#output = on ? output : undefined;
  }

  afterStep(output: ContactOutput): void {
    this.#silent.afterStep(output, this.#reported);
    if (this.#reported.size > 0) this.#reported.clear();
  }

  #deliver(output: ContactOutput, pairs: Pointer, count: number): void {
    const { u8, u32 } = this.#binding;
    for (let pair = pairs; pair < pairs + count * PAIR_SIZE; pair += PAIR_SIZE) {
      if (u8[pair + PAIR_FLAGS] & EITHER_SHAPE_REMOVED) continue;
      const first = u32[(u32[pair >> 2] + USER_DATA) >> 2];
      const second = u32[(u32[(pair >> 2) + 1] + USER_DATA) >> 2];
      const events = u8[pair + PAIR_EVENTS];
      // PhysX's normals point from the second shape to the first.
      if (events & TOUCH_FOUND) {
        output.begin(second, first);
        if (output.reporting === 'starting') this.#reported.add(`${first},${second}`);
        this.#readManifold(output, pair);
      }
      if (events & TOUCH_LOST && output.reporting === 'on') output.end(second, first);
    }
  }

  /** Lists the deepest points, and the normal at the very deepest. */
  #readManifold(output: ContactOutput, pair: Pointer): void {
    const binding = this.#binding;
    const { px } = binding;
    const count = px.PxContactPair_extractContacts_2(pair, this.#points, MAX_POINTS);
    if (count === 0) return;
    const { f32 } = binding;
    const start = this.#points >> 2;
    const stride = POINT_SIZE >> 2;
    const end = start + count * stride;
    const gap = POINT_SEPARATION >> 2;
    let nearest = start;
    for (let at = start; at < end; at += stride) if (f32[at + gap] < f32[nearest + gap]) nearest = at;

    for (let at = start; at < end; at += stride) {
      if (f32[at + gap] <= f32[nearest + gap] + POINT_TOLERANCE) output.addPoint(f32[at], f32[at + 1], f32[at + 2]);
    }
    vector.load(f32, nearest + (POINT_NORMAL >> 2));
    output.setNormal(vector.x, vector.y, vector.z);
  }
}
