import type { HollowGeometry } from '../collision/driver/defs.js';
import { surfaceOf } from '../collision/shapes/surfaces.js';

/** The same surface as a mesh, for a heightfield that an engine would store badly. */
export function heightfieldToMesh(
  field: Extract<HollowGeometry, { type: 'heightfield' }>,
): Extract<HollowGeometry, { type: 'mesh' }> {
  const { vertices, indices } = surfaceOf({ ...field, size: { x: field.sizeX, z: field.sizeZ } }, '');
  return { type: 'mesh', vertices: new Float32Array(vertices), indices };
}
