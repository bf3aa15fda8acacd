import type { DriverSettings, PartDef, PartTable } from '@anyphys/core/driver';
import { ALL_GROUPS, type Filter, groupsOf } from './filter.js';
import type { Instance } from './instance.js';
import { Removals } from './removals.js';
import type { Tables, WaitingPart } from './tables.js';

/** Rapier has no geometric mean, so friction is then stored as its square root and multiplied. */
const COMBINE_RULES = { average: 0, min: 1, multiply: 2, geometric: 2, max: 3 };
const MASS_FROM_DENSITY = 0;
const PAIRS_WITH_A_DYNAMIC_BODY = 15;
/** Always on: a pair that began unreported would send no stop when it is dropped. */
const COLLISION_EVENTS = 1;
/** About what a collider and its first contact take. */
const BYTES_PER_PART = 3000;

export class Parts implements PartTable {
  readonly removals: Removals;
  readonly #tables: Tables;
  readonly #instance: Instance;
  readonly #filter: Filter;
  readonly #settings: DriverSettings;
  /** Room for the optional handle that `createCollider` returns. */
  readonly #returned: number;

  constructor(instance: Instance, tables: Tables, filter: Filter, settings: DriverSettings) {
    this.#instance = instance;
    this.#tables = tables;
    this.#filter = filter;
    this.removals = new Removals(instance, tables);
    this.#settings = settings;
    this.#returned = instance.api.__wbindgen_export3(16, 8);
  }

  add(part: PartDef): void {
    this.checkRoom(1);
    this.queue(part);
  }

  /** Throws unless a body with this many more parts will fit. */
  checkRoom(count: number): void {
    this.#instance.heap.checkRoom((this.#tables.waiting.size + count) * BYTES_PER_PART);
  }

  queue(part: PartDef): void {
    this.#tables.waiting.set(part.id, { part, body: this.#tables.bodies.byId[part.body] });
  }

  refilter(part: PartDef): void {
    const { parts, bodies, waiting } = this.#tables;
    if (waiting.has(part.id)) this.queue(part);
    else this.#filter.change(parts.byId[part.id], part, bodies.byId[part.body]);
  }

  remove({ id }: PartDef): void {
    if (!this.#tables.waiting.delete(id)) this.removals.addCollider(this.#tables.parts.byId[id]);
  }

  /**
   * Makes the colliders, those of dynamic bodies first. For each new pair Rapier searches all the pairs of the earlier
   * collider, so a floor made before a crowd takes time that grows with the square of the crowd.
   */
  beforeStep(): void {
    const { api, bodies, heap } = this.#instance;
    const { waiting, onDynamicBody, leavingBodies } = this.#tables;
    heap.reserve(waiting.size * BYTES_PER_PART);
    if (waiting.size === 0) return;
    const others: WaitingPart[] = [];
    for (const entry of waiting.values()) {
      if (leavingBodies.has(entry.body) || !api.rawrigidbodyset_contains(bodies, entry.body)) continue;
      const dynamic = !!api.rawrigidbodyset_rbIsDynamic(bodies, entry.body);
      onDynamicBody[entry.part.id] = dynamic;
      if (dynamic) this.#create(entry);
      else others.push(entry);
    }
    for (const entry of others) this.#create(entry);
    waiting.clear();
  }

  #create({ part, body }: WaitingPart): void {
    const instance = this.#instance;
    const { zero } = instance;
    const { frictionCombine, restitutionCombine } = this.#settings;
    instance.api.rawcolliderset_createCollider(
      this.#returned,
      instance.colliders,
      /* enabled */ true,
      this.#tables.shapes[part.shape.id],
      instance.vector(part.pose.position),
      instance.rotation(part.pose.rotation),
      MASS_FROM_DENSITY,
      /* mass */ 0,
      /* centre of mass */ zero,
      /* inertia */ zero,
      /* its frame */ instance.identity,
      /* density */ 0,
      frictionCombine === 'geometric' ? Math.sqrt(part.friction) : part.friction,
      part.restitution,
      COMBINE_RULES[frictionCombine],
      COMBINE_RULES[restitutionCombine],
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
    this.#tables.parts.set(part.id, handle);
    this.#filter.admit(handle, part, body);
  }
}
