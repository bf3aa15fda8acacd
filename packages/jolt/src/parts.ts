import type { PartDef, PartTable, StateRegistry } from '@anyphys/core/driver';
import type { Filter } from './filter.js';
import { childBits, clearEntry, type Records } from './records.js';
import type { Shapes } from './shapes.js';

/** Jolt has one shape for a whole body. So changes to parts are queued, and the body is rebuilt once a step. */
export class Parts implements PartTable {
  readonly #records: Records;
  readonly #shapes: Shapes;
  readonly #filter: Filter;
  readonly #state = {
    /** The bodies to build again before the next step, and the ids of the parts that each will have. */
    rebuilds: new Map<number, Set<number>>(),
    /** How many parts that is in all. */
    partsToBuild: 0,
    /** The parts removed since the last step. */
    removed: new Set<number>(),
  };

  constructor(state: StateRegistry, records: Records, shapes: Shapes, filter: Filter) {
    state.register(this.#state);
    this.#records = records;
    this.#shapes = shapes;
    this.#filter = filter;
  }

  add(part: PartDef): void {
    const { parts } = this.#records;
    const ids = this.queueRebuild(part.body);
    // The other parts need checking again only if the child index now takes one more bit of their sub-shape ids.
    const others = childBits(ids.size + 1) > childBits(ids.size) ? [...ids].map((id) => parts[id]) : [];
    this.checkFit([...others, part], ids.size + 1);
    parts[part.id] = part;
    this.#state.partsToBuild++;
    ids.add(part.id);
  }

  refilter(part: PartDef): void {
    this.#records.parts[part.id] = part;
    this.#filter.markDirty(part.body);
  }

  remove(part: PartDef): void {
    this.queueRebuild(part.body).delete(part.id);
    this.#state.partsToBuild--;
    this.#forget(part.id);
  }

  /** Forgets all of a body's parts, and any changes to them that Jolt has not seen. */
  removeAll(body: number): void {
    const state = this.#state;
    const changed = state.rebuilds.get(body);
    for (const id of changed ?? this.#records.bodies[body].parts) this.#forget(id);
    state.partsToBuild -= changed?.size ?? 0;
    state.rebuilds.delete(body);
    this.#filter.forget(body);
  }

  /** Throws unless Jolt can make these children of a body that has `count` in all. */
  checkFit(parts: readonly PartDef[], count = parts.length): void {
    this.#shapes.checkFit(parts, count, this.#state.partsToBuild);
  }

  /** Returns the ids of the parts that the body will have. */
  queueRebuild(body: number): Set<number> {
    const state = this.#state;
    let ids = state.rebuilds.get(body);
    if (!ids) {
      ids = new Set(this.#records.bodies[body].parts);
      state.rebuilds.set(body, ids);
      state.partsToBuild += ids.size;
    }
    return ids;
  }

  /** Empties the queue of bodies to build again. Undefined if there are none. */
  takeRebuilds(): ReadonlyMap<number, ReadonlySet<number>> | undefined {
    const state = this.#state;
    const { rebuilds } = state;
    if (rebuilds.size === 0) return undefined;
    state.rebuilds = new Map();
    state.partsToBuild = 0;
    return rebuilds;
  }

  /** Whether the part with this id was removed since the last step. A new one may have taken the id. */
  wasRemoved(id: number): boolean {
    const { removed } = this.#state;
    return removed.size > 0 && removed.has(id);
  }

  afterStep(): void {
    if (this.#state.removed.size > 0) this.#state.removed.clear();
  }

  #forget(id: number): void {
    clearEntry(this.#records.parts, id);
    this.#state.removed.add(id);
  }
}
