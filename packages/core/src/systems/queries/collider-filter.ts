import { NONE } from '../../model/props.js';
import type { PhysicsBody, QueryFilter } from '../../model/public/handles.js';
import type { ColliderRecord } from '../../model/records.js';

/** A `QueryFilter` that was checked. Its predicate is for the caller to run, once no tree is being traversed. */
export class ColliderFilter {
  /** A signed mask. */
  layers = -1;
  sensors = false;
  predicate: QueryFilter['predicate'];
  /** A single excluded body is kept apart from the list, so that a query with one allocates nothing. */
  excludedBody: PhysicsBody | undefined;
  excluded: readonly PhysicsBody[] = NONE;

  accepts({ props, body }: ColliderRecord): boolean {
    // A collider on no layer at all is still found by a query that names none.
    if (this.layers !== -1 && (props.filter.layer & this.layers) === 0) return false;
    return body.handle !== this.excludedBody && (this.excluded.length === 0 || !this.excluded.includes(body.handle));
  }
}

/** A predicate may dispose or disable the collider, so that is checked both before and after the call. */
export function passesPredicate(collider: ColliderRecord, predicate: QueryFilter['predicate']): boolean {
  return !predicate || (collider.isPresent() && !!predicate(collider.handle) && collider.isPresent());
}
