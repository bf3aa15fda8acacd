import { checkKeys } from '../base/checks/names.js';
import { checkBoolean, checkFunction, optional } from '../base/checks/values.js';
import { NONE } from '../bodies/record.js';
import type { PhysicsBody } from '../bodies/types.js';
import type { ColliderRecord } from '../colliders/record.js';
import { readLayers } from '../layers/layer-manager.js';
import type { World } from '../scene/world.js';
import type { QueryFilter } from './types.js';

/** The keys of a query's argument: those of every filter, and its own. */
export function queryKeys(...own: string[]): ReadonlySet<string> {
  return new Set(['layers', 'exclude', 'sensors', 'predicate', ...own]);
}

/** A `QueryFilter` that was checked. Its predicate is for the caller to run, once no tree is being walked. */
export class Sieve {
  sensors = false;
  predicate: QueryFilter['predicate'];
  #layers = -1;
  #excludedOne: PhysicsBody | undefined;
  #excluded: readonly PhysicsBody[] = NONE;

  read(world: World, filter: QueryFilter, keys: ReadonlySet<string>): this {
    world.check();
    const { layers, exclude, sensors, predicate } = checkKeys(filter, 'query', keys);
    this.#layers = layers === undefined ? -1 : readLayers(world.layerTable, layers, 'layers');
    this.sensors = optional(sensors, 'sensors', checkBoolean, false);
    this.predicate = predicate === undefined ? undefined : checkFunction(predicate, 'predicate');
    this.#excluded = Array.isArray(exclude) ? exclude : NONE;
    this.#excludedOne =
      exclude === undefined || Array.isArray(exclude) ? undefined : world.bodyOf(exclude, 'exclude').handle;
    for (const body of this.#excluded) world.bodyOf(body, 'exclude');
    return this;
  }

  admits({ props, body }: ColliderRecord): boolean {
    // A collider on no layer at all is still found by a query that names none.
    if (this.#layers !== -1 && (props.filter.layer & this.#layers) === 0) return false;
    return body.handle !== this.#excludedOne && (this.#excluded.length === 0 || !this.#excluded.includes(body.handle));
  }
}

/** Whether the predicate takes a collider that is still there both before and after it is asked. */
export function passes(collider: ColliderRecord, predicate: QueryFilter['predicate']): boolean {
  return !predicate || (collider.isPresent() && !!predicate(collider.handle) && collider.isPresent());
}
