import { readVector } from '../../base/checks/vectors.js';
import { Vector } from '../../base/math/vector.js';
import type { TilesShape } from '../../collision/shapes/check.js';
import type { HullForm } from '../../collision/shapes/cooked.js';
import { boxAround, toTriples } from '../../collision/shapes/points.js';
import { decompose } from '../../collision/shapes/polygon.js';
import type { TileDesc } from '../../collision/shapes/types.js';

/** The geometry of a tile, from the corner of its cell. Values with equal geometry share one. */
export interface Kind {
  /** Set if it is an upright rectangle. */
  readonly box: { readonly center: Vector; readonly size: Vector } | undefined;
  /** Its convex pieces if it is not. */
  readonly hulls: readonly HullForm[];
  readonly oneWay: Vector | undefined;
  /** Whether it joins its like in a row, and in a column. One with both fills its cell, and is solid from every side. */
  readonly joinsAcross: boolean;
  readonly joinsUp: boolean;
}

/** Gives the kind of any value, or undefined if its cell is empty. */
export function kindsOf({ size, tiles = {} }: TilesShape): (value: number) => Kind | undefined {
  const distinct = new Map<string, Kind>();
  const intern = (tile: TileDesc): Kind | undefined => {
    if (tile.polygon?.length === 0) return undefined;
    const kind = toKind(tile, size);
    const key = JSON.stringify(kind);
    if (!distinct.has(key)) distinct.set(key, kind);
    return distinct.get(key);
  };
  const solid = intern({});
  const byValue = new Map(Object.entries(tiles).map(([value, tile]) => [Number(value), intern(tile)]));
  return (value) => (value === 0 ? undefined : byValue.has(value) ? byValue.get(value) : solid);
}

function toKind({ polygon, oneWay: side }: TileDesc, { x, y }: TilesShape['size']): Kind {
  const oneWay = side && readVector(side, 'oneWay', 2);
  const outlines = polygon
    ? decompose(
        polygon.map((point) => readVector(point, 'polygon', 2)),
        'polygon',
      )
    : [[new Vector(), new Vector(x, 0), new Vector(x, y), new Vector(0, y)]];
  const [corners] = outlines;
  const isUpright = (corner: Vector, at: number): boolean =>
    corner.x === corners[(at + 1) % 4].x || corner.y === corners[(at + 1) % 4].y;
  const isBox = outlines.length === 1 && corners.length === 4 && corners.every(isUpright);
  const box = isBox ? boxAround(toTriples(corners)) : undefined;
  return {
    box,
    hulls: (box ? [] : outlines).map((outline) => ({
      type: 'hull',
      vertices: new Float64Array(toTriples(outline)),
      indices: new Uint32Array(),
    })),
    oneWay,
    joinsAcross: box?.size.x === x && !oneWay?.x,
    joinsUp: box?.size.y === y && !oneWay?.y,
  };
}
