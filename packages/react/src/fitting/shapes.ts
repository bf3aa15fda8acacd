import { type BodyType, type PhysicsShape, Shapes } from '@anyphys/core';
import { type GeometryOptions, shapeFromGeometry } from '@anyphys/three';
import {
  type BufferAttribute,
  BufferGeometry,
  Float32BufferAttribute,
  type InstancedBufferGeometry,
  Matrix4,
  Quaternion,
  Vector3,
} from 'three';
import type { Fit } from '../props.js';
import { isNear } from './frames.js';
import { type Fitted, sharedWithTwins } from './twins.js';

/** 'level' is 'auto' for a static body: triangles, unless the geometry is one of three's primitives. */
export type Method = NonNullable<GeometryOptions['fit']> | 'level';

/** What a collider is made from. */
export type Source = { readonly shape: PhysicsShape } | { readonly geometry: BufferGeometry; readonly method: Method };

export interface PlacedShape {
  readonly shape: PhysicsShape;
  readonly offset: Vector3;
  readonly rotation: Quaternion;
}

/** A modelled room fills its bounding box as a box does, so only these are taken for solids in a level. */
const PRIMITIVES = /^(Box|Sphere|Capsule|Cylinder|Plane)Geometry$/;
/** A scale that differs from another by less is the same: a glTF file's are 32-bit floats. */
const ROUNDING = 1e-6;

const fitted = new WeakMap<BufferGeometry, { version: number; shapes: Fitted }>();

export function methodOf(fit: Exclude<Fit, 'none'>, type: BodyType | undefined, isSolid3d: boolean): Method {
  return fit === 'auto' && type === 'static' && isSolid3d ? 'level' : fit;
}

/** Text and thick lines are meshes too, but their vertices are not what is drawn. */
export function hasTriangles(geometry: BufferGeometry | undefined): geometry is BufferGeometry {
  if (!geometry || (geometry as InstancedBufferGeometry).isInstancedBufferGeometry) return false;
  return geometry.attributes.position?.count >= 3;
}

/** Changes when the vertices are replaced or marked with `needsUpdate`. */
export function versionOf({ attributes: { position } }: BufferGeometry): number {
  if (!position) return -1;
  const { id = 0, version } = ('data' in position ? position.data : position) as BufferAttribute;
  return id * 65536 + version;
}

/** The shape in its own frame. Meshes with the same geometry share one. */
export function shapeOf(source: Source): PhysicsShape {
  if ('shape' in source) return source.shape;
  const { geometry, method } = source;
  const version = versionOf(geometry);
  const known = fitted.get(geometry);
  const shapes = known?.version === version ? known.shapes : sharedWithTwins(geometry);
  const shape = shapes.get(method) ?? fitShape(geometry, method);
  fitted.set(geometry, { version, shapes: shapes.set(method, shape) });
  return shape;
}

function fitShape(geometry: BufferGeometry, method: Method): PhysicsShape {
  if (method !== 'level') return shapeFromGeometry(geometry, { fit: method });
  const solid = PRIMITIVES.test(geometry.type) ? shapeFromGeometry(geometry) : undefined;
  return solid && solid.type !== 'convexMesh' ? solid : shapeFromGeometry(geometry, { fit: 'mesh' });
}

/** The shape and pose that put a source where a matrix does. */
export function placeShape(source: Source, matrix: Matrix4, dimensions: 2 | 3): PlacedShape {
  const [offset, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  matrix.decompose(offset, rotation, scale);
  const isTilted = dimensions === 2 && Math.abs(rotation.x) + Math.abs(rotation.y) > ROUNDING;
  const isSheared = !isNear(matrix, new Matrix4().compose(offset, rotation.normalize(), scale), 10 * ROUNDING);
  if ('geometry' in source && (isTilted || isSheared)) {
    return { shape: bake(source.geometry, source.method, matrix), offset, rotation: rotation.identity() };
  }
  // Rounding must not make a crate's edge 0.9999999999999998.
  const factors = scale.toArray().map((factor) => +factor.toPrecision(12));
  const shape = shapeOf(source);
  const isUnscaled = factors.every((factor) => Math.abs(factor - 1) < ROUNDING);
  return { shape: isUnscaled ? shape : Shapes.scaled(shape, factors), offset, rotation };
}

/** No pose and scale can stand for the matrix, so the vertices go through it. */
function bake(geometry: BufferGeometry, method: Method, matrix: Matrix4): PhysicsShape {
  const { position } = geometry.attributes;
  const linear = matrix.clone().setPosition(0, 0, 0);
  const point = new Vector3();
  const vertices = new Float32BufferAttribute(3 * position.count, 3);
  for (let i = 0; i < position.count; i++) {
    vertices.setXYZ(i, ...point.fromBufferAttribute(position, i).applyMatrix4(linear).toArray());
  }
  const moved = new BufferGeometry().setAttribute('position', vertices).setIndex(geometry.index);
  moved.drawRange = geometry.drawRange;
  return fitShape(moved, method);
}
