import { checkInteger } from '../base/checks/values.js';
import { type LayerTable, readLayers } from './layer-manager.js';
import type { FilterDesc } from './public/layers.js';

/** The masks are signed 32-bit integers. */
export interface Filter {
  readonly layer: number;
  readonly collidesWith: number;
  readonly group: number;
}

export const DEFAULT_FILTER: Filter = { layer: 1, collidesWith: -1, group: 0 };
export const FILTER_KEYS = ['layer', 'collidesWith', 'group'];

/** Gives `base` itself when the desc changes nothing. */
export function readFilter(table: LayerTable, { layer, collidesWith, group }: FilterDesc, base: Filter): Filter {
  if (layer === undefined && collidesWith === undefined && group === undefined) return base;
  const filter = {
    layer: layer === undefined ? base.layer : readLayers(table, layer, 'layer'),
    collidesWith: collidesWith === undefined ? base.collidesWith : readLayers(table, collidesWith, 'collidesWith'),
    group: group === undefined ? base.group : checkInteger(group, 'group', -0x8000_0000, 0x7fff_ffff) | 0,
  };
  return sameFilter(filter, base) ? base : filter;
}

export function sameFilter(a: Filter, b: Filter): boolean {
  return a.layer === b.layer && a.collidesWith === b.collidesWith && a.group === b.group;
}

export function filtersCollide(table: LayerTable, a: Filter, b: Filter): boolean {
  if (a.group !== 0 && a.group === b.group) return a.group > 0;
  const layersOfB = b.layer & a.collidesWith;
  for (let layersOfA = a.layer & b.collidesWith; layersOfA !== 0; layersOfA &= layersOfA - 1) {
    if (table.state.rows[31 - Math.clz32(layersOfA & -layersOfA)] & layersOfB) return true;
  }
  return false;
}
