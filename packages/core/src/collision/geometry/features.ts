// The numbers by which a game knows the parts of its shapes.

import type { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { CookedShape, PartKey, SurfaceForm } from '../shapes/cooked.js';

const local = new Vector();

/** The compound's child or the tile map's cell, or -1. `point` is on the part, in world space. */
export function childOf({ pieces, tiles }: CookedShape, { piece }: PartKey, pose: Transform, point: Vector): number {
  return tiles ? tiles.cellAt(piece, pose.toLocal(local.copy(point))) : pieces[piece].child;
}

/** The surface's triangle or edge, or -1. */
export function triangleOf({ pieces, dimensions }: CookedShape, { piece, at }: PartKey): number {
  return at < 0 ? -1 : ((pieces[piece].form as SurfaceForm).numbers?.[at / dimensions] ?? at / dimensions);
}
