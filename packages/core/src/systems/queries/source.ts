import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import type { ColliderIndex } from '../../services/broad-phase/collider-index.js';

export type ColliderSearch = Pick<ColliderIndex, 'found' | 'query' | 'cast'>;

/** What queries search: the broad phase, or a view of the past. */
export interface QuerySource {
  readonly solids: ColliderSearch;
  readonly sensors: ColliderSearch;
  /** Defaults to those that the body has now. */
  collidersOf?(body: BodyRecord): readonly ColliderRecord[];
}
