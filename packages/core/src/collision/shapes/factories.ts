// The members of `Shapes`. It is a module rather than an object, so that a bundler drops those that a game never calls.

import { checkKeys } from '../../base/checks/names.js';
import { checkPositive, expected, invalid } from '../../base/checks/values.js';
import type { Vec3, Vec3Like } from '../../base/math/types.js';
import { checkShape, readPoints, readTriples } from './check.js';
import { checkSpread } from './hull.js';
import { MAX_POLYGON_POINTS, MAX_VERTICES } from './limits.js';
import { boxAround, toTriples } from './points.js';
import { decompose } from './polygon.js';
import { readScale, scaleShape } from './scale.js';
import { scaledMeshOf } from './scaled-mesh.js';
import { surfaceOf } from './surfaces.js';
import type { CompoundChild, PhysicsShape } from './types.js';

const MESH_OPTIONS = /* @__PURE__ */ new Set(['oneSided']);
const CHAIN_OPTIONS = new Set(['loop']);

// Games ask for the same box or sphere body after body and query after query. Handing back the one they had means
// that it is cooked once, and that the engine builds it once.
const RECENT = 8;
const recentBoxes: { type: 'box'; size: Vec3 }[] = [];
const recentSpheres: { type: 'sphere'; radius: number }[] = [];

function remember<T>(recent: T[], shape: T): T {
  if (recent.unshift(Object.freeze(shape)) > RECENT) recent.pop();
  return shape;
}

function make(literal: PhysicsShape): PhysicsShape {
  const shape = checkShape(literal, '');
  if (scaledMeshOf(shape)) return shape;
  if (shape.type === 'convexMesh') checkSpread(shape.vertices, 'vertices');
  if (shape.type === 'triangleMesh' || shape.type === 'chain') surfaceOf(shape, '');
  return shape;
}

/** Takes full edge lengths. A 2D scene ignores `depth`. */
export function box(width: number, height: number, depth = 1): PhysicsShape {
  for (const shape of recentBoxes) {
    if (shape.size.x === width && shape.size.y === height && shape.size.z === depth) return shape;
  }
  const size = Object.freeze({
    x: checkPositive(width, 'width'),
    y: checkPositive(height, 'height'),
    z: checkPositive(depth, 'depth'),
  });
  return remember(recentBoxes, { type: 'box', size });
}

/** A ball around the origin, or in 2D a disc. */
export function sphere(radius: number): PhysicsShape {
  for (const shape of recentSpheres) if (shape.radius === radius) return shape;
  return remember(recentSpheres, { type: 'sphere', radius: checkPositive(radius, 'radius') });
}

/** The same as `sphere`, which a 2D scene treats as a disc. */
export function circle(radius: number): PhysicsShape {
  return sphere(radius);
}

/** Stands along Y. `height` is the distance between the centres of its caps. */
export function capsule(radius: number, height: number): PhysicsShape {
  return make({ type: 'capsule', radius, height });
}

/** Stands along Y. 3D only. */
export function cylinder(radius: number, height: number): PhysicsShape {
  return make({ type: 'cylinder', radius, height });
}

/** The convex hull of x, y, z triples. A 3D scene refuses points that lie in one plane. */
export function convexMesh(vertices: ArrayLike<number>): PhysicsShape {
  return make({ type: 'convexMesh', vertices });
}

/**
 * A solid for 2D scenes, from an outline that runs either way round and does not cross itself. The result is a
 * convex mesh, or a compound of them if the outline is concave. It has no thickness, so a 3D scene refuses it.
 */
export function polygon(points: readonly Vec3Like[]): PhysicsShape {
  const pieces = decompose(readPoints(points, 'points', MAX_POLYGON_POINTS), 'points');
  const children = pieces.map(
    (piece): CompoundChild => ({ shape: { type: 'convexMesh', vertices: toTriples(piece) } }),
  );
  return children.length === 1 ? checkShape(children[0].shape, '') : compound(children);
}

/**
 * Level geometry for 3D scenes. Without `indices`, each three vertices in turn are a triangle. Both faces are solid, or
 * with `oneSided` only the counter-clockwise one.
 */
export function triangleMesh(
  vertices: ArrayLike<number>,
  indices?: ArrayLike<number>,
  options: { oneSided?: boolean } = {},
): PhysicsShape {
  const { oneSided } = checkKeys(options, 'options', MESH_OPTIONS);
  if (indices !== undefined) return make({ type: 'triangleMesh', vertices, indices, oneSided });
  const count = readTriples(vertices, 'vertices', 3, MAX_VERTICES, 'points').length / 3;
  if (count % 3) expected('vertices', '9 numbers for each triangle when there are no indices', vertices);
  return make({ type: 'triangleMesh', vertices, indices: new Uint32Array(count).map((_, index) => index), oneSided });
}

/** Terrain for 3D scenes. `heights` runs row by row, with columns along X; `size` is the whole width and depth. */
export function heightfield(
  heights: ArrayLike<number>,
  rows: number,
  columns: number,
  size: { x: number; z: number },
): PhysicsShape {
  return make({ type: 'heightfield', heights, rows, columns, size });
}

/** Level geometry for 2D scenes: a line through the points, which `loop` closes. */
export function chain(points: readonly Vec3Like[], options: { loop?: boolean } = {}): PhysicsShape {
  return make({ type: 'chain', points, loop: checkKeys(options, 'options', CHAIN_OPTIONS).loop });
}

/** Several shapes that act as one collider, each with its own `offset` and `rotation`. */
export function compound(children: readonly CompoundChild[]): PhysicsShape {
  return make({ type: 'compound', children });
}

/** The box that just holds x, y, z triples. If it is off the origin, it comes as the only child of a compound. */
export function boundsOf(vertices: ArrayLike<number>): PhysicsShape {
  const { center, size } = boxAround(readTriples(vertices, 'vertices', 2, MAX_VERTICES, 'points'));
  if (!(size.x && size.y)) invalid('vertices', `have no extent along ${size.x ? 'Y' : 'X'}: use a box instead`);
  const shape = make({ type: 'box', size });
  return center.isZero() ? shape : compound([{ shape, offset: center }]);
}

/**
 * A copy scaled about its origin. A negative factor mirrors it, and a mesh keeps its solid side. Without a z, depth
 * grows as width does, so a circle scaled by `[2, 2]` is still a circle. A shape that its own type can no longer
 * describe, such as a squashed sphere or a sheared box, becomes a mesh. Scaled copies of a mesh share its data.
 */
export function scaled(shape: PhysicsShape, scale: Vec3Like | number): PhysicsShape {
  const factors = readScale(scale, 'scale');
  return make(scaleShape(checkShape(shape, 'shape'), factors));
}
