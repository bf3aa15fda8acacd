import type { StepOutput } from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';
import type { Tables } from './context.js';

/** Stands for the body of a static or kinematic shape. */
export const GROUND = -1;

/** A pair of boxes that touch takes 2 kB, and twice this many must fit the memory, since a retry can double them. */
const DEFAULT_MAX_PAIRS = 400_000;
/** The solver counts a dynamic body's contacts and joints in 16 bits, and writes out of bounds when that wraps. */
const MAX_PAIRS_OF_A_BODY = 60_000;
/** Ample for a PxSimulationStatistics, which the binding cannot construct. */
const STATISTICS_SIZE = 4096;

/**
 * PhysX would make pairs of shapes until its memory ran out, in the middle of a step. So past `maxContacts`, pairs of
 * dynamic bodies are put off until there is room. Those with the ground are not, so that nothing falls through it.
 */
export class PairBudget {
  readonly #binding: Binding;
  readonly #tables: Tables;
  readonly #maxPairs: number;
  readonly #statistics: Pointer;
  #isBodyFull = false;

  constructor(binding: Binding, tables: Tables, maxPairs = DEFAULT_MAX_PAIRS) {
    this.#binding = binding;
    this.#tables = tables;
    this.#maxPairs = maxPairs;
    this.#statistics = binding.allocate(STATISTICS_SIZE);
  }

  /** Counts a new pair between two bodies, if there is room for it. */
  admit(a: number, b: number): boolean {
    const tables = this.#tables;
    if (tables.pairs >= this.#maxPairs && a !== GROUND && b !== GROUND) {
      tables.toRefilter.add(a);
      return false;
    }
    if (!this.#count(a) || !this.#count(b)) return false;
    tables.pairs++;
    return true;
  }

  /** Before a step, has PhysX offer again every pair of the bodies that were marked. */
  retry(): void {
    const { px } = this.#binding;
    const tables = this.#tables;
    this.#isBodyFull = false;
    if (tables.toRefilter.size === 0 || tables.pairs >= this.#maxPairs) return;
    for (const id of tables.toRefilter) {
      const actor = tables.actors[id];
      for (let index = px.PxRigidActor_getNbShapes_0(actor) - 1; index >= 0; index--) {
        const shape = px.SupportFunctions_PxActor_getShape_2(actor, index);
        px.PxShape_setSimulationFilterData_1(shape, px.PxShape_getSimulationFilterData_0(shape));
      }
      tables.pairsOf[id] = 0;
    }
    tables.toRefilter.clear();
    tables.pairs = 0;
  }

  /** After a step. */
  settle(scene: Pointer, output: StepOutput): void {
    const { px } = this.#binding;
    const tables = this.#tables;
    px.PxScene_getSimulationStatistics_1(scene, this.#statistics);
    tables.pairs = px.PxSimulationStatistics_get_nbDiscreteContactPairsTotal_0(this.#statistics);
    output.overflowed = this.#isBodyFull || (tables.toRefilter.size > 0 && tables.pairs >= this.#maxPairs);
  }

  /** PhysX does not say when a pair ends, so the count only rises. Halfway to the limit, it is taken afresh. */
  #count(body: number): boolean {
    if (body === GROUND) return true;
    const { pairsOf, toRefilter } = this.#tables;
    const count = ++pairsOf[body];
    if (count > MAX_PAIRS_OF_A_BODY / 2) toRefilter.add(body);
    if (count > MAX_PAIRS_OF_A_BODY) this.#isBodyFull = true;
    return count <= MAX_PAIRS_OF_A_BODY;
  }
}
