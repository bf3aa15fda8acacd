import { checkKeys } from '../../base/checks/names.js';
import { checkInteger, checkObject, checkPositive, expected, invalid, isArrayLike } from '../../base/checks/values.js';
import { readDirection, readVector } from '../../base/checks/vectors.js';
import type { Vec3 } from '../../base/math/types.js';
import { readPoints, type TilesShape } from '../../collision/shapes/check.js';
import { checkLimit } from '../../collision/shapes/limits.js';
import { decompose } from '../../collision/shapes/polygon.js';
import type { TileDesc } from '../../collision/shapes/types.js';

const { freeze } = Object;

/** 8,400 × 2,400 fits. */
const MAX_CELLS = 25_000_000;
const MAX_SIDE = 65_536;
const MAX_KINDS = 65_536;
/** An outline is cut into fewer convex pieces than it has points. */
export const MAX_POINTS = 16;
const MAX_VALUE = 0xffffffff;
/** How far outside its cell a point may be, in cells. An editor's outlines are drawn by eye. */
const OVERHANG = 0.1;

const TILE_KEYS = /* @__PURE__ */ new Set(['polygon', 'oneWay']);

type Size = Pick<Vec3, 'x' | 'y'>;

/** A deeply frozen copy. `at` is the path of its fields. */
export function checkTiles(shape: TilesShape, at: string): TilesShape {
  const { cells } = shape;
  const columns = checkInteger(shape.columns, `${at}columns`, 1, MAX_SIDE);
  if (!isArrayLike(cells) || isArrayLike(cells[0]) || cells.length === 0 || cells.length % columns)
    expected(`${at}cells`, `a flat list of whole rows, ${columns} numbers each`, cells);
  checkLimit(cells.length, MAX_CELLS, `${at}cells`, 'cells');
  checkLimit(cells.length / columns, MAX_SIDE, `${at}cells`, 'rows');
  const size = readSize(shape.size, `${at}size`);
  const values: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    const value = cells[cell];
    values.push(isValue(value) ? value : checkValue(value, `${at}cells[${cell}]`));
  }
  const tiles = shape.tiles === undefined ? undefined : readTiles(shape.tiles, `${at}tiles`, size);
  return { type: 'tiles', cells: freeze(values), columns, size, ...(tiles && { tiles }) };
}

export function checkValue(value: unknown, field: string): number {
  if (value === -1) invalid(field, "is -1, but 0 is empty: add 1 to each value of Tiled's CSV export, or use its JSON");
  return checkInteger(value, field, 0, MAX_VALUE);
}

function isValue(value: unknown): boolean {
  return typeof value === 'number' && value >>> 0 === value;
}

function readSize(size: unknown, field: string): Size {
  if (typeof size !== 'object') return freeze({ x: checkPositive(size, field), y: size as number });
  const { x, y } = readVector(size, field, 2);
  return freeze({ x: checkPositive(x, `${field}.x`), y: checkPositive(y, `${field}.y`) });
}

function readTiles(tiles: Record<number, TileDesc>, field: string, size: Size): Record<number, TileDesc> {
  if (checkObject(tiles, field) instanceof Map) expected(field, 'a plain object, as from Object.fromEntries', tiles);
  const entries = Object.entries(tiles);
  checkLimit(entries.length, MAX_KINDS, field, 'tiles');
  const checked = entries.map(([key, tile]) => {
    const value = Number(key);
    if (!value || !isValue(value)) expected(field, 'keyed by values of cells, from 1 up', key);
    return [value, readTile(tile, `${field}[${value}]`, size)];
  });
  return freeze(Object.fromEntries(checked));
}

function readTile(tile: TileDesc, field: string, size: Size): TileDesc {
  const { polygon, oneWay } = checkKeys(tile, field, TILE_KEYS);
  const side = oneWay === undefined ? undefined : readDirection(oneWay, `${field}.oneWay`, 2);
  return freeze({
    ...(polygon !== undefined && { polygon: readOutline(polygon, `${field}.polygon`, size) }),
    ...(side && { oneWay: freeze({ x: side.x, y: side.y }) }),
  });
}

function readOutline(polygon: NonNullable<TileDesc['polygon']>, field: string, size: Size): readonly Size[] {
  const points = readPoints(polygon, field, MAX_POINTS);
  if (points.length === 0) return freeze([]);
  const units = `give game units from the cell's corner, up to [${size.x}, ${size.y}]`;
  for (const [index, point] of points.entries()) {
    const furthest = Math.max(Math.abs(point.x / size.x - 0.5), Math.abs(point.y / size.y - 0.5));
    if (furthest > 0.5 + OVERHANG) invalid(`${field}[${index}]`, `is outside its cell: ${units}`);
    point.set(Math.min(Math.max(point.x, 0), size.x), Math.min(Math.max(point.y, 0), size.y), 0);
  }
  if (Math.min(size.x, size.y) >= 8 && points.every(({ x, y }) => x <= 1 && y <= 1))
    invalid(field, `is a speck, as if in fractions of a cell: ${units}`);
  decompose(points, field);
  return freeze(points.map(({ x, y }) => freeze({ x, y })));
}
