import { Bounds } from '../../base/math/bounds.js';
import type { Transform } from '../../base/math/transform.js';
import type { CookedShape } from '../shapes/cooked.js';
import { Convex, FIRST_PART, Part } from './convex.js';

const convex = new Convex();
const part = new Part();
const pieceBounds = new Bounds();

/** The smallest axis-aligned box around a placed shape. */
export function shapeBounds(shape: CookedShape, pose: Transform, out: Bounds): Bounds {
  convex.place(shape, FIRST_PART, pose).bounds(out);
  for (part.piece = 1; part.piece < shape.pieces.length; part.piece++) {
    out.merge(convex.place(shape, part, pose).bounds(pieceBounds));
  }
  return out;
}
