import {
  COMBINE_MODES,
  type DriverSettings,
  type PartDef,
  type PartTable,
  type StateRegistry,
  storedFriction,
} from '@anyphys/core/driver';
import { ALL_GROUPS, type Filter, groupsOf } from './filter.js';
import type { Handles } from './handles.js';
import type { Instance } from './instance.js';
import type { Removals } from './removals.js';
import { Rollers } from './rollers.js';
import type { Shapes } from './shapes.js';

const MASS_FROM_DENSITY = 0;
const PAIRS_WITH_A_DYNAMIC_BODY = 15;
/** Always on: a pair that began unreported would send no stop when it is dropped. */
const COLLISION_EVENTS = 1;
/** About what a collider and its first contact take. */
const BYTES_PER_PART = 3000;

/** A part that has no collider yet. `body` is a handle, which tells if the body has gone meanwhile. */
interface PendingPart {
  readonly part: PartDef;
  readonly body: number;
}

/** A part is one collider. It is made just before the next step, so that all new ones can be made in the best order. */
export class Parts implements PartTable {
  readonly rollers: Rollers;
  readonly #bodies: Handles;
  readonly #colliders: Handles;
  readonly #shapes: Shapes;
  readonly #removals: Removals;
  readonly #instance: Instance;
  readonly #filter: Filter;
  readonly #settings: DriverSettings;
  /** Room for the optional handle that `createCollider` returns. */
  readonly #returned: number;
  /** All are by part id. */
  readonly #state = {
    pending: new Map<number, PendingPart>(),
    onDynamicBody: [] as boolean[],
  };

  constructor(
    state: StateRegistry,
    instance: Instance,
    bodies: Handles,
    colliders: Handles,
    shapes: Shapes,
    filter: Filter,
    removals: Removals,
    settings: DriverSettings,
  ) {
    state.register(this.#state);
    this.rollers = new Rollers(state, instance, bodies);
    this.#instance = instance;
    this.#bodies = bodies;
    this.#colliders = colliders;
    this.#shapes = shapes;
    this.#filter = filter;
    this.#removals = removals;
    this.#settings = settings;
    this.#returned = instance.api.__wbindgen_export3(16, 8);
  }

  add(part: PartDef): void {
    this.checkRoom(1);
    this.queue(part);
  }

  /** Throws unless a body with this many more parts will fit. */
  checkRoom(count: number): void {
    this.#instance.heap.checkRoom((this.#state.pending.size + count) * BYTES_PER_PART);
  }

  queue(part: PartDef): void {
    this.#state.pending.set(part.id, { part, body: this.#bodies.byId[part.body] });
  }

  refilter(part: PartDef): void {
    if (this.#state.pending.has(part.id)) this.queue(part);
    else this.#filter.change(this.#colliders.byId[part.id], part, this.#bodies.byId[part.body]);
  }

  remove(part: PartDef): void {
    const { id } = part;
    this.rollers.remove(part);
    if (!this.#state.pending.delete(id)) this.#removals.addCollider(this.#colliders.byId[id]);
  }

  isOnDynamicBody(id: number): boolean {
    return this.#state.onDynamicBody[id];
  }

  /**
   * Makes the colliders, those of dynamic bodies first. For each new pair Rapier searches all the pairs of the earlier
   * collider, so a floor made before a crowd takes time that grows with the square of the crowd.
   */
  beforeStep(): void {
    const { api, bodies, heap } = this.#instance;
    const { pending, onDynamicBody } = this.#state;
    heap.reserve(pending.size * BYTES_PER_PART);
    if (pending.size === 0) return;
    const others: PendingPart[] = [];
    for (const entry of pending.values()) {
      if (this.#removals.hasBody(entry.body) || !api.rawrigidbodyset_contains(bodies, entry.body)) continue;
      const dynamic = !!api.rawrigidbodyset_rbIsDynamic(bodies, entry.body);
      onDynamicBody[entry.part.id] = dynamic;
      if (dynamic) this.#create(entry);
      else others.push(entry);
    }
    for (const entry of others) this.#create(entry);
    pending.clear();
  }

  #create({ part, body }: PendingPart): void {
    const instance = this.#instance;
    const { zero } = instance;
    const { frictionCombine, restitutionCombine } = this.#settings;
    instance.api.rawcolliderset_createCollider(
      this.#returned,
      instance.colliders,
      /* enabled */ true,
      this.#shapes.addressOf(part.shape),
      instance.vector(part.pose.position),
      instance.rotation(part.pose.rotation),
      MASS_FROM_DENSITY,
      /* mass */ 0,
      /* centre of mass */ zero,
      /* inertia */ zero,
      /* its frame */ instance.identity,
      /* density */ 0,
      storedFriction(part.material.friction, this.#settings),
      part.material.restitution,
      COMBINE_MODES[frictionCombine],
      COMBINE_MODES[restitutionCombine],
      /* sensor */ false,
      groupsOf(part.filter),
      /* solver groups */ ALL_GROUPS,
      PAIRS_WITH_A_DYNAMIC_BODY,
      /* hooks */ 0,
      COLLISION_EVENTS,
      /* force event threshold */ 0,
      /* skin */ 0,
      /* has a parent */ true,
      body,
      instance.bodies,
    );
    const handle = instance.heap.view.getFloat64(this.#returned + 8, true);
    this.#colliders.set(part.id, handle);
    this.#filter.add(handle, part, body);
    if (this.#state.onDynamicBody[part.id]) this.rollers.add(part, handle, body);
  }
}
