import type { DriverHost, DriverSettings, PartDef, PartFilter, StateRegistry } from '@anyphys/core/driver';
import { type Handles, slotOf } from './handles.js';
import type { Instance } from './instance.js';
import { FILTER_HOOK, MaterialOverride } from './materials.js';

export const ALL_GROUPS = -1;
/** The hook for sensors, which is never called. Any hook stops Rapier from reusing a pair's contacts. */
const NEVER_REUSE = 2;

/**
 * Decides which pairs collide, and works around a flaw: when a contact starts with no awake dynamic body in it, Rapier
 * wakes the sleeper but leaves the contact out of the solver for as long as it reuses it, which is 5 cm of sinking.
 */
export class Filter {
  /** Colliders that have the filter hook for this step only. */
  readonly #hookedForOneStep: number[] = [];
  readonly #instance: Instance;
  readonly #override: MaterialOverride;
  /** By part id. */
  readonly #state = { asksMaterial: [] as boolean[] };

  constructor(
    state: StateRegistry,
    instance: Instance,
    colliders: Handles,
    settings: DriverSettings,
    host: DriverHost,
  ) {
    const override = new MaterialOverride(instance, settings);
    const hooksAt = (slot: number): number => instance.heap.words[instance.colliderAt(slot) + instance.layout.hooks];
    state.register(this.#state);
    this.#instance = instance;
    this.#override = override;
    instance.imports.filter = (slotA, slotB, bodyA, bodyB) => {
      override.undo();
      // Only the override had hooked this pair.
      if (!((hooksAt(slotA) | hooksAt(slotB)) & FILTER_HOOK)) return true;
      const a = colliders.idBySlot[slotA];
      const b = colliders.idBySlot[slotB];
      if ((instance.isAsleep(bodyA) && instance.isAsleep(bodyB)) || !host.shouldCollide(a, b)) return false;
      const { asksMaterial } = this.#state;
      if (asksMaterial[a] || asksMaterial[b]) {
        const material = host.combineMaterials(a, b);
        override.apply(slotA, material);
        override.apply(slotB, material);
      }
      return true;
    };
  }

  /** For a collider made for the coming step. `body` is a handle. */
  add(collider: number, part: PartDef, body: number): void {
    const { api, colliders } = this.#instance;
    this.#state.asksMaterial[part.id] = part.material.ask;
    let hooks = this.#hooksOf(part, body);
    // A new collider is tested even if it is at rest. The hook puts that off until one of the pair is awake.
    if (!(hooks & FILTER_HOOK) && this.#instance.isAsleep(slotOf(body))) {
      hooks |= FILTER_HOOK;
      this.#hookedForOneStep.push(collider);
    }
    if (hooks) api.rawcolliderset_coSetActiveHooks(colliders, collider, hooks);
  }

  change(collider: number, part: PartDef, body: number): void {
    const { api, colliders } = this.#instance;
    api.rawcolliderset_coSetCollisionGroups(colliders, collider, groupsOf(part.filter));
    api.rawcolliderset_coSetActiveHooks(colliders, collider, this.#hooksOf(part, body));
    this.#retest(collider);
  }

  afterStep(): void {
    const { api, colliders } = this.#instance;
    this.#override.undo();
    for (const collider of this.#hookedForOneStep) {
      const hooks = api.rawcolliderset_coActiveHooks(colliders, collider);
      api.rawcolliderset_coSetActiveHooks(colliders, collider, hooks & ~FILTER_HOOK);
    }
    this.#hookedForOneStep.length = 0;
  }

  /** Makes the next step filter every pair of a body again. `body` is a handle. */
  retestBody(body: number): void {
    for (const collider of this.#instance.collidersOf(body)) this.#retest(collider);
  }

  /** A pair at rest keeps its contacts, unfiltered, until one of its colliders is marked as changed. */
  #retest(collider: number): void {
    const { api, colliders } = this.#instance;
    api.rawcolliderset_coSetSolverGroups(colliders, collider, 0);
    api.rawcolliderset_coSetSolverGroups(colliders, collider, ALL_GROUPS);
  }

  /**
   * A kinematic body meets sleepers as it moves, and a cylinder would roll off a contact that was kept. So theirs are
   * found again in each step.
   */
  #hooksOf({ filter, material, shape }: PartDef, body: number): number {
    const { api, bodies } = this.#instance;
    return (
      (filter.ask || material.ask ? FILTER_HOOK : 0) |
      (shape.geometry.type === 'cylinder' || api.rawrigidbodyset_rbIsKinematic(bodies, body) ? NEVER_REUSE : 0)
    );
  }
}

export function groupsOf({ categoryBits, maskBits }: PartFilter): number {
  return (categoryBits << 16) | maskBits;
}
