import { type PhysicsShape, Shapes, type Vec3Like } from '@anyphys/core';
import type { BufferGeometry } from 'three';
import { expected } from './checks.js';
import { matchPrimitive } from './primitives.js';
import { hasFlatBounds, simplify, thicken } from './solids.js';
import { readTriangles } from './triangles.js';

/** What `shapeFromGeometry` takes beside the geometry. */
export interface GeometryOptions {
  /**
   * 'auto', the default, is the box, sphere, capsule or cylinder that the geometry stands for, or else its hull. 'box'
   * is its bounding box. 'mesh' is its triangles, for static and kinematic bodies. Except as a mesh, a flat geometry is
   * given a little thickness behind its front face.
   */
  fit?: 'auto' | 'box' | 'hull' | 'mesh';
  /** Scaling a mesh resizes no collider, so give its world scale here. Default 1. */
  scale?: Vec3Like | number;
}

const FITS = ['auto', 'box', 'hull', 'mesh'];

/** A shape for the triangles that a geometry draws, in the geometry's own frame. Morphs and skinning are left out. */
export function shapeFromGeometry(geometry: BufferGeometry, options: GeometryOptions = {}): PhysicsShape {
  if (typeof options !== 'object' || options === null) expected('options', 'an object', options);
  for (const key in options) if (key !== 'fit' && key !== 'scale') expected('each key of options', 'fit or scale', key);
  const { fit = 'auto', scale } = options;
  if (!FITS.includes(fit)) expected('fit', `one of ${FITS.join(', ')}`, fit);
  const shape = fitShape(geometry, fit);
  return scale === undefined ? shape : Shapes.scaled(shape, scale);
}

function fitShape(geometry: BufferGeometry, fit: GeometryOptions['fit']): PhysicsShape {
  const { vertices, indices } = readTriangles(geometry);
  if (fit === 'mesh') return Shapes.triangleMesh(vertices, indices.slice(0, indices.length - (indices.length % 3)));
  if (fit === 'box') return Shapes.boundsOf(hasFlatBounds(vertices) ? thicken(vertices, indices) : vertices);
  const solid = thicken(vertices, indices);
  return (fit === 'auto' && matchPrimitive(geometry, solid)) || Shapes.convexMesh(simplify(solid));
}
