import { checkKeys } from '../../base/checks/names.js';
import { expected } from '../../base/checks/values.js';
import type { Vec3Like } from '../../base/math/types.js';
import { listPieces } from '../../collision/geometry/part-tree.js';
import { checkShape, type TilesShape, tileSupport } from '../../collision/shapes/check.js';
import { cookShape } from '../../collision/shapes/cook.js';
import type { HullForm } from '../../collision/shapes/cooked.js';
import type { CompoundChild, PhysicsShape, TileDesc } from '../../collision/shapes/types.js';
import { checkTiles } from './check.js';
import { cookTiles } from './tile-map.js';

/** What `Shapes.tiles` takes beside the cells. */
export interface TilesOptions {
  /** How many cells make a row. */
  columns: number;
  /** Of one cell, in game units: its side, or its width and height. */
  size: number | Vec3Like;
  /** By value: the tiles that are not plain solid cells. */
  tiles?: Readonly<Record<number, TileDesc>>;
}

const OPTIONS = /* @__PURE__ */ new Set(['columns', 'size', 'tiles']);

/**
 * A tile map for 2D scenes. `cells` runs row by row, and 0 is empty. Cell (0, 0) has its corner at the origin, and rows
 * run along +Y.
 */
export function tiles(cells: ArrayLike<number>, options: TilesOptions): PhysicsShape {
  supportTiles();
  return checkShape({ ...checkKeys(options, 'options', OPTIONS), type: 'tiles', cells } as TilesShape, '');
}

/** A tile map as boxes and convex meshes, with neighbours joined. It is for drawing one. */
export function piecesOfTiles(map: PhysicsShape): CompoundChild[] {
  supportTiles();
  const shape = cookShape(map, 2, 'map');
  if (!shape.tiles) expected('map', 'a tile map', shape.types[0]);
  return listPieces(shape).map(({ form, pose }) => ({
    shape:
      form.type === 'box'
        ? { type: 'box', size: [2 * form.halfSize.x, 2 * form.halfSize.y, 1] }
        : { type: 'convexMesh', vertices: [...(form as HullForm).vertices] },
    offset: pose.position.toPlain(),
  }));
}

/** Lets the core read shapes of the type 'tiles'. */
export function supportTiles(): void {
  tileSupport.check = checkTiles;
  tileSupport.cook = cookTiles;
}
