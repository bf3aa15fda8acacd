import type { PhysicsShape } from '@anyphys/core';
import type { Frame } from '@anyphys/inspector/internal';
import { type BufferGeometry, Matrix4, Quaternion, Vector3 } from 'three';
import * as flat from './flat-geometry.js';
import * as solid from './geometry.js';

/** A part of a shape. All pieces with the same key are instances of one geometry. */
export interface Piece {
  readonly key: string;
  readonly makeGeometry: () => BufferGeometry;
  /** Places and scales the geometry in the shape's frame. */
  readonly matrix: Matrix4;
}

/** In metres. */
const CHAIN_WIDTH = 0.1;
/** A hull with more coordinates than this is not worth comparing with others to share a geometry. */
const MAX_HULL_KEY_LENGTH = 300;

let uniqueKeys = 0;

/** In a frame's shapes, every vector and rotation is an array. */
type Numbers = readonly number[];

export function piecesOf(shape: PhysicsShape, space: Pick<Frame, 'dimensions' | 'unitsPerMeter'>): Piece[] {
  const isFlat = space.dimensions === 2;
  const one = (key: string, makeGeometry: Piece['makeGeometry'], x = 1, y = x, z = x): Piece[] => [
    { key, makeGeometry, matrix: new Matrix4().makeScale(x, y, isFlat ? 1 : z) },
  ];
  switch (shape.type) {
    case 'box':
      return one('box', isFlat ? flat.unitSquare : solid.unitBox, ...(shape.size as [number, number, number]));
    case 'sphere':
      return one('sphere', isFlat ? () => flat.stadium(0) : solid.unitSphere, shape.radius);
    case 'capsule': {
      const height = Number((shape.height / shape.radius).toPrecision(3));
      return one(`capsule ${height}`, () => (isFlat ? flat.stadium : solid.capsule)(height), shape.radius);
    }
    case 'cylinder':
      return one('cylinder', solid.unitCylinder, shape.radius, shape.height);
    case 'convexMesh': {
      const { vertices } = shape;
      const key = vertices.length > MAX_HULL_KEY_LENGTH ? uniqueKeys++ : Array.from(vertices);
      return one(`hull ${key}`, () => (isFlat ? flat.polygon : solid.hull)(vertices));
    }
    case 'triangleMesh':
      return one(`mesh ${uniqueKeys++}`, () => solid.triangles(shape.vertices, shape.indices));
    case 'heightfield':
      return one(`mesh ${uniqueKeys++}`, () => solid.terrain(shape));
    case 'chain': {
      const points = shape.points as Numbers[];
      const ends = shape.loop ? [...points.slice(1), points[0]] : points.slice(1);
      return ends.map((end, index) => bar(points[index], end, CHAIN_WIDTH * space.unitsPerMeter));
    }
    // A frame has a tile map as a compound.
    case 'tiles':
      return [];
    case 'compound':
      return shape.children.flatMap((child) => {
        const pose = poseMatrix([...(child.offset as Numbers), ...(child.rotation as Numbers)], isFlat);
        return piecesOf(child.shape, space).map((piece) => ({ ...piece, matrix: piece.matrix.premultiply(pose) }));
      });
  }
}

/** Of a position and a quaternion. A 2D scene drops z and any tilt. */
export function poseMatrix([x, y, z, qx, qy, qz, qw]: Numbers, isFlat: boolean): Matrix4 {
  const depth = isFlat ? 0 : 1;
  const rotation = new Quaternion(qx * depth, qy * depth, qz, qw).normalize();
  return new Matrix4().makeRotationFromQuaternion(rotation).setPosition(x, y, z * depth);
}

function bar([x1, y1]: Numbers, [x2, y2]: Numbers, width: number): Piece {
  const matrix = new Matrix4()
    .makeRotationZ(Math.atan2(y2 - y1, x2 - x1))
    .scale(new Vector3(Math.hypot(x2 - x1, y2 - y1), width, 1))
    .setPosition((x1 + x2) / 2, (y1 + y2) / 2, 0);
  return { key: 'box', makeGeometry: flat.unitSquare, matrix };
}
