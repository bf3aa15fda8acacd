import type { StateRegistry, StepOutput } from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';

/** Stands for the body of a static or kinematic shape. */
export const GROUND = -1;

/** What a pair of boxes that touch takes. */
const BYTES_PER_PAIR = 2000;
/** Twice this many fit the memory, as they must since a retry can double them. More are made while it has room. */
const SURE_PAIRS = 400_000;
/** Of the memory's 2 GB. The rest is for arrays that double. */
const USABLE_BYTES = 1.75 * (1 << 30);
/** The solver counts a dynamic body's contacts and joints in 16 bits, and writes out of bounds when that wraps. */
const MAX_PAIRS_OF_A_BODY = 60_000;
/** Ample for a PxSimulationStatistics, which the binding cannot construct. */
const STATISTICS_SIZE = 4096;

/**
 * PhysX would make pairs of shapes until its memory ran out, in the middle of a step. So past what the memory holds, or
 * past `maxContacts`, pairs of dynamic bodies are put off until there is room. Those with the ground are not, so that
 * nothing falls through it.
 */
export class PairBudget {
  readonly #binding: Binding;
  readonly #maxPairs: number;
  readonly #statistics: Pointer;
  readonly #state = {
    /** How many pairs of shapes the last step simulated, plus those found since. */
    pairs: 0,
    /** By body id: an upper bound on its number of pairs. */
    pairsOf: [] as number[],
    /** The bodies with a pair that there was no room for, or whose pairs are due to be counted again. */
    toRefilter: new Set<number>(),
  };
  /** How many more pairs this step may make beyond `SURE_PAIRS`. */
  #room = 0;
  #isBodyFull = false;

  constructor(state: StateRegistry, binding: Binding, maxPairs = Infinity) {
    state.register(this.#state);
    this.#binding = binding;
    this.#maxPairs = maxPairs;
    this.#statistics = binding.allocate(STATISTICS_SIZE);
  }

  /** Call for a body that is new or is removed. */
  resetBody(id: number): void {
    this.#state.pairsOf[id] = 0;
    this.#state.toRefilter.delete(id);
  }

  /** Counts a new pair between two bodies, if there is room for it. */
  tryAdd(a: number, b: number): boolean {
    const state = this.#state;
    if (this.#isFull() && a !== GROUND && b !== GROUND) {
      state.toRefilter.add(a);
      return false;
    }
    if (!this.#count(a) || !this.#count(b)) return false;
    state.pairs++;
    this.#room--;
    return true;
  }

  /** Before a step, makes PhysX filter every pair of the marked bodies again. */
  retry(actors: readonly Pointer[]): void {
    const { px, gauge } = this.#binding;
    const state = this.#state;
    this.#isBodyFull = false;
    this.#room = (USABLE_BYTES - gauge.top()) / BYTES_PER_PAIR;
    if (state.toRefilter.size === 0 || this.#isFull()) return;
    for (const id of state.toRefilter) {
      const actor = actors[id];
      for (let index = px.PxRigidActor_getNbShapes_0(actor) - 1; index >= 0; index--) {
        const shape = px.SupportFunctions_PxActor_getShape_2(actor, index);
        px.PxShape_setSimulationFilterData_1(shape, px.PxShape_getSimulationFilterData_0(shape));
      }
      state.pairsOf[id] = 0;
    }
    state.toRefilter.clear();
    if (state.pairs < SURE_PAIRS) state.pairs = 0;
  }

  afterStep(scene: Pointer, output: StepOutput): void {
    const { px } = this.#binding;
    const state = this.#state;
    px.PxScene_getSimulationStatistics_1(scene, this.#statistics);
    state.pairs = px.PxSimulationStatistics_get_nbDiscreteContactPairsTotal_0(this.#statistics);
    output.overflowed = this.#isBodyFull || (state.toRefilter.size > 0 && this.#isFull());
  }

  #isFull(): boolean {
    const { pairs } = this.#state;
    return pairs >= this.#maxPairs || (pairs >= SURE_PAIRS && this.#room <= 0);
  }

  /** PhysX does not say when a pair ends, so the count only rises. Halfway to the limit, the body is recounted. */
  #count(body: number): boolean {
    if (body === GROUND) return true;
    const { pairsOf, toRefilter } = this.#state;
    const count = ++pairsOf[body];
    if (count > MAX_PAIRS_OF_A_BODY / 2) toRefilter.add(body);
    if (count > MAX_PAIRS_OF_A_BODY) this.#isBodyFull = true;
    return count <= MAX_PAIRS_OF_A_BODY;
  }
}
