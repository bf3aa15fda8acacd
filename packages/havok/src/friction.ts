import { SlotSet, type StateRegistry, withRoom } from '@anyphys/core/driver';
import type { Instance, Pointer } from './instance.js';
import * as at from './layout.js';
import type { World } from './world.js';

/** A loss below this share of a body's whole impulse is rounding. */
const ROUNDING = 1e-3;
/** In metres. */
const TOUCH = 0.01;

/**
 * Havok limits a contact's friction by its impulses in the step before. Those are lost with a point that ends, so a body
 * would slide further over tiles or triangles than over one box. This hands them to another contact with the level.
 */
export class CarriedFriction {
  readonly #instance: Instance;
  readonly #world: World;
  /** Everything here is by Havok's index of a dynamic body. */
  readonly #state = {
    /** The bodies with impulses to hand on: lost in this step, or in the one before. */
    fresh: new SlotSet(),
    older: new SlotSet(),
    lost: new Float64Array(0),
    /** The bodies on a mesh, and the impulses of their last step there that no contact has yet been seen to keep. */
    onMesh: new SlotSet(),
    unseen: new Float64Array(0),
  };
  /** During a step: a body and a cache for each contact with a mesh. */
  readonly #watched: number[] = [];
  #watchedEnd = 0;

  /** `needsManifolds` must have `visit` called from then on. */
  constructor(state: StateRegistry, instance: Instance, world: World, needsManifolds: () => void) {
    state.register(this.#state);
    this.#instance = instance;
    this.#world = world;
    // Every dynamic body has this modifier, for its events.
    const modifier = instance.word(world.address + at.DEFAULT_MODIFIERS) + at.EVENT_MODIFIER;
    instance.hook(instance.entryOf(modifier, at.MANIFOLD_DESTROYED), 8, false, (report) => {
      return (self, thread, data, a, b, keyA, keyB, cache) => {
        report(self, thread, data, a, b, keyA, keyB, cache);
        if (this.#end(instance.word(a) & at.INDEX_MASK, instance.word(b) & at.INDEX_MASK, cache)) needsManifolds();
      };
    })(true);
  }

  get isPending(): boolean {
    return this.#state.fresh.size + this.#state.older.size > 0;
  }

  /** Call for a manifold that is about to be solved, with the indices of its bodies. */
  visit(a: number, b: number, manifold: Pointer, cache: Pointer): void {
    const isFirst = this.#world.isDynamic(a);
    if (isFirst === this.#world.isDynamic(b)) return;
    const { fresh, older, lost, onMesh, unseen } = this.#state;
    const { f32 } = this.#instance;
    const first = (cache + at.CACHE_IMPULSES) >> 2;
    const body = isFirst ? a : b;
    const touches = this.#world.gapOf(manifold) < TOUCH;
    if (this.#world.hasMesh(isFirst ? b : a)) {
      const impulse = touches ? this.#world.impulseOf(cache) : 0;
      if (onMesh.has(body)) unseen[body] -= impulse;
      // Havok spreads an impulse over four points, even where there are fewer.
      if (!touches || this.#instance.word(manifold) < 4) f32.fill(0, first, first + 4)[first] = impulse;
      this.#watched[this.#watchedEnd++] = body;
      this.#watched[this.#watchedEnd++] = cache;
    }
    if (!touches || !(fresh.has(body) || older.has(body))) return;
    fresh.delete(body);
    older.delete(body);
    f32[first] += lost[body];
  }

  /** Havok drops single points of a mesh's contacts without a word, so there the loss is found by adding up. */
  afterStep(): void {
    const state = this.#state;
    const { onMesh, older, fresh } = state;
    const watched = this.#watched;
    for (let i = 0; i < onMesh.size; i++) {
      const body = onMesh.slots[i];
      if (state.unseen[body] > 0) this.#lose(body, state.unseen[body]);
    }
    onMesh.clear();
    for (let i = 0; i < this.#watchedEnd; i += 2) {
      const body = watched[i];
      state.unseen = withRoom(state.unseen, body + 1);
      if (onMesh.add(body)) state.unseen[body] = 0;
      state.unseen[body] += (1 - ROUNDING) * this.#world.impulseOf(watched[i + 1]);
    }
    this.#watchedEnd = 0;
    older.clear();
    older.addAll(fresh);
    fresh.clear();
  }

  /** For an actor that leaves the world, whose index another may get. */
  forget(index: number): void {
    this.#state.older.delete(index);
    this.#state.onMesh.delete(index);
  }

  #end(a: number, b: number, cache: Pointer): boolean {
    const impulse = this.#world.impulseOf(cache);
    const isFirst = this.#world.isDynamic(a);
    if (!(impulse > 0) || isFirst === this.#world.isDynamic(b) || this.#world.hasMesh(isFirst ? b : a)) return false;
    this.#lose(isFirst ? a : b, impulse);
    return true;
  }

  #lose(body: number, impulse: number): void {
    const state = this.#state;
    state.lost = withRoom(state.lost, body + 1);
    if (state.fresh.add(body)) state.lost[body] = 0;
    state.lost[body] += impulse;
  }
}
