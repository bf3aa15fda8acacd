import { checkKeys } from '../../base/checks/names.js';
import { checkBoolean, checkFunction, optional } from '../../base/checks/values.js';
import type { SceneContext } from '../../model/context.js';
import { readLayers } from '../../model/layer-manager.js';
import { NONE } from '../../model/props.js';
import type { QueryFilter } from '../../model/public/handles.js';
import type { ColliderFilter } from '../../systems/queries/collider-filter.js';
import { bodyOf } from '../handles/lookup.js';

/** The keys of a query's argument: those of every filter, and its own. */
export function queryKeys(...own: string[]): ReadonlySet<string> {
  return new Set(['layers', 'exclude', 'sensors', 'predicate', ...own]);
}

export function readQueryFilter(
  context: SceneContext,
  query: QueryFilter,
  keys: ReadonlySet<string>,
  out: ColliderFilter,
): void {
  context.check();
  const { layers, exclude, sensors, predicate } = checkKeys(query, 'query', keys);
  const isList = Array.isArray(exclude);
  out.layers = layers === undefined ? -1 : readLayers(context.layers, layers, 'layers');
  out.sensors = optional(sensors, 'sensors', checkBoolean, false);
  out.predicate = predicate === undefined ? undefined : checkFunction(predicate, 'predicate');
  out.excluded = isList ? exclude : NONE;
  out.excludedBody = exclude === undefined || isList ? undefined : bodyOf(context, exclude, 'exclude').handle;
  for (const body of out.excluded) bodyOf(context, body, 'exclude');
}
