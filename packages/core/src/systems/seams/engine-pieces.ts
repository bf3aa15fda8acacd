import type { ShapeGeometry } from '../../collision/driver/defs.js';
import { cookShape } from '../../collision/shapes/cook.js';
import type { CookedShape, Form } from '../../collision/shapes/cooked.js';
import type { EngineShape } from '../../services/engine/shape-cache.js';

const cache = new WeakMap<EngineShape, CookedShape>();

/** A solid shape in game units, with a piece for each part that the engine has. Each part can catch on a seam. */
export function enginePieces(shape: EngineShape, unitsPerMeter: number): CookedShape {
  const { source, pieces } = shape;
  if (pieces.length === source.pieces.length) return source;
  let split = cache.get(shape);
  if (!split) {
    split = {
      ...source,
      pieces: pieces.map(({ def, pose: inMeters, piece }) => {
        const pose = inMeters.clone();
        pose.position.scale(unitsPerMeter);
        try {
          return { form: formOf(def.geometry, unitsPerMeter, source), pose, child: -1 };
        } catch {
          // A sliver that is too flat to be a shape by itself.
          return source.pieces[piece];
        }
      }),
    };
    cache.set(shape, split);
  }
  return split;
}

function formOf(geometry: ShapeGeometry, scale: number, { dimensions }: CookedShape): Form {
  let literal: unknown;
  if (geometry.type === 'box') {
    const { x, y, z } = geometry.halfSize;
    literal = { type: 'box', size: [x, y, z].map((half) => 2 * half * scale) };
  } else if ('radius' in geometry) {
    const { type, radius } = geometry;
    literal = { type, radius: radius * scale, ...(type !== 'sphere' && { height: 2 * geometry.halfHeight * scale }) };
  } else {
    const numbers =
      geometry.type === 'polygon'
        ? [...geometry.points].flatMap((value, at) => (at % 2 ? [value, 0] : value))
        : [...(geometry as { vertices: Float32Array }).vertices];
    literal = { type: 'convexMesh', vertices: numbers.map((value) => value * scale) };
  }
  return cookShape(literal, dimensions, 'shape').pieces[0].form;
}
