import type { DriverHost, PartDef, PartFilter } from '@anyphys/core/driver';
import { type Handles, slotOf } from './handles.js';
import type { Instance } from './instance.js';

export const ALL_GROUPS = -1;
const ASK = 1;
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

  constructor(instance: Instance, colliders: Handles, host: DriverHost) {
    this.#instance = instance;
    instance.imports.filter = (partA, partB, bodyA, bodyB) =>
      !(instance.isAsleep(bodyA) && instance.isAsleep(bodyB)) &&
      host.shouldCollide(colliders.idBySlot[partA], colliders.idBySlot[partB]);
  }

  /** For a collider made for the coming step. `body` is a handle. */
  add(collider: number, part: PartDef, body: number): void {
    const { api, colliders } = this.#instance;
    let hooks = this.#hooksOf(part, body);
    // A new collider is tested even if it is at rest. The hook puts that off until one of the pair is awake.
    if (!part.filter.ask && this.#instance.isAsleep(slotOf(body))) {
      hooks |= ASK;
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
    for (const collider of this.#hookedForOneStep) {
      const hooks = api.rawcolliderset_coActiveHooks(colliders, collider);
      api.rawcolliderset_coSetActiveHooks(colliders, collider, hooks & ~ASK);
    }
    this.#hookedForOneStep.length = 0;
  }

  /** Has the next step test again every pair of the body with this handle. */
  retestBody(body: number): void {
    for (const collider of this.#instance.collidersOf(body)) this.#retest(collider);
  }

  /** A pair at rest keeps its contacts, unfiltered, until one of its colliders is marked as changed. */
  #retest(collider: number): void {
    const { api, colliders } = this.#instance;
    api.rawcolliderset_coSetSolverGroups(colliders, collider, 0);
    api.rawcolliderset_coSetSolverGroups(colliders, collider, ALL_GROUPS);
  }

  /** A kinematic body meets sleepers as it moves, so its contacts are made afresh in each step. */
  #hooksOf({ filter }: PartDef, body: number): number {
    const { api, bodies } = this.#instance;
    return (filter.ask ? ASK : 0) | (api.rawrigidbodyset_rbIsKinematic(bodies, body) ? NEVER_REUSE : 0);
  }
}

export function groupsOf({ member, accepts }: PartFilter): number {
  return (member << 16) | accepts;
}
