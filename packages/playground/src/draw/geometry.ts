import type { PhysicsShape } from '@anyphys/core';
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
} from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';

// A material draws a line wherever u or v is 0 or 1. That outlines a box, and shows a ball's spin by its seam.

export const unitBox = (): BufferGeometry => new BoxGeometry();
export const unitSphere = (): BufferGeometry => new SphereGeometry(1, 20, 12);
export const unitCylinder = (): BufferGeometry => new CylinderGeometry(1, 1, 1, 28);
/** Of radius 1. */
export const capsule = (height: number): BufferGeometry => withoutLines(new CapsuleGeometry(1, height, 5, 14));

export function hull(vertices: ArrayLike<number>): BufferGeometry {
  const points = Array.from({ length: vertices.length / 3 }, (_, i) => new Vector3().fromArray(vertices, 3 * i));
  return withoutLines(new ConvexGeometry(points));
}

export function triangles(vertices: ArrayLike<number>, indices: ArrayLike<number>): BufferGeometry {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(vertices), 3));
  return faceted(geometry.setIndex(new BufferAttribute(new Uint32Array(indices), 1)));
}

/** Three's plane splits its cells along the same diagonal as the engines do. */
export function terrain({ heights, rows, columns, size }: PhysicsShape & { type: 'heightfield' }): BufferGeometry {
  const geometry = new PlaneGeometry(size.x, size.z, columns - 1, rows - 1).rotateX(-Math.PI / 2);
  for (let i = 0; i < rows * columns; i++) geometry.attributes.position.setY(i, heights[i]);
  return faceted(geometry);
}

function faceted(geometry: BufferGeometry): BufferGeometry {
  const separate = geometry.toNonIndexed();
  separate.computeVertexNormals();
  return withoutLines(separate);
}

function withoutLines(geometry: BufferGeometry): BufferGeometry {
  const uv = new Float32Array(2 * geometry.attributes.position.count).fill(0.5);
  return geometry.setAttribute('uv', new BufferAttribute(uv, 2));
}
