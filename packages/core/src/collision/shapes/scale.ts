import { checkNumber, expected, invalid } from '../../base/checks/values.js';
import { readPose, readVector } from '../../base/checks/vectors.js';
import { cos, sin } from '../../base/math/elementary.js';
import type { Vec3 } from '../../base/math/types.js';
import { Vector } from '../../base/math/vector.js';
import { toPoints, toTriples } from './points.js';
import { flipTriangles, scaleMesh } from './scaled-mesh.js';
import { surfaceOf } from './surfaces.js';
import type { CompoundChild, PhysicsShape } from './types.js';

/** A linear map, as the places where it takes the X, Y and Z axes. Inside a rotated child, a scale is a shear. */
type Stretch = readonly Vector[];

/** Reads one number or a vector. Without a z, depth grows as width does. */
export function readScale(scale: unknown, field: string): Vector {
  if (typeof scale === 'number') checkNumber(scale, field);
  const factors = readVector(typeof scale === 'number' ? [scale, scale, scale] : scale, field, 3);
  if (typeof scale === 'object' && ((scale as Vec3).z ?? (scale as number[])[2]) === undefined) {
    factors.z = Math.abs(factors.x);
  }
  if (!(factors.x && factors.y && factors.z)) expected(field, 'other than 0 on every axis', scale);
  return factors;
}

/** A checked shape, scaled along its axes. The result is a literal that has yet to be checked. */
export function scaleShape(shape: PhysicsShape, { x, y, z }: Vector): PhysicsShape {
  return stretchShape(shape, [new Vector(x, 0, 0), new Vector(0, y, 0), new Vector(0, 0, z)]);
}

function apply([a, b, c]: Stretch, { x, y, z }: Vector): Vector {
  return a.clone().scale(x).addScaled(b, y).addScaled(c, z);
}

function stretchShape(shape: PhysicsShape, stretch: Stretch): PhysicsShape {
  const [a, b, c] = stretch;
  const [x, y, z] = stretch.map((axis) => axis.length());
  const same = (first: number, second: number): boolean => Math.abs(first - second) <= 1e-6 * first;
  const isAligned = [a.y / x, a.z / x, b.x / y, b.z / y, c.x / z, c.y / z].every((lean) => Math.abs(lean) < 1e-6);
  const move = (points: readonly Vector[]): number[] => toTriples(points.map((point) => apply(stretch, point)));
  const { type } = shape;
  if (isAligned && (type === 'convexMesh' || type === 'triangleMesh'))
    return scaleMesh(shape, { x: a.x, y: b.y, z: c.z });
  switch (type) {
    case 'box': {
      const size = readVector(shape.size, 'size', 3);
      if (isAligned) return { type, size: [size.x * x, size.y * y, size.z * z] };
      const corner = (_: unknown, bits: number): Vector =>
        new Vector(bits & 1 ? size.x : -size.x, bits & 2 ? size.y : -size.y, bits & 4 ? size.z : -size.z).scale(0.5);
      return { type: 'convexMesh', vertices: move(Array.from({ length: 8 }, corner)) };
    }
    case 'sphere':
    case 'capsule':
    case 'cylinder': {
      const height = type === 'sphere' ? 0 : shape.height;
      if (isAligned && same(x, z) && (type === 'cylinder' || same(x, y))) {
        const radius = shape.radius * x;
        return type === 'sphere' ? { type, radius } : { type, radius, height: height * y };
      }
      return { type: 'convexMesh', vertices: move(roundPoints(shape.radius, height, type !== 'cylinder')) };
    }
    case 'convexMesh':
      return { type, vertices: move(toPoints(shape.vertices)) };
    case 'chain':
      return { ...shape, points: shape.points.map((point) => apply(stretch, readVector(point, 'points', 2))) };
    case 'tiles':
      return invalid('shape', 'is a tile map, which cannot be scaled: give it another size');
    case 'compound':
      return { type, children: shape.children.map((child) => stretchChild(child, stretch)) };
  }
  // A mirrored heightfield would split its cells the other way, so only a mesh can stand for it.
  if (type === 'heightfield' && isAligned && Math.min(a.x, b.y, c.z) > 0) {
    const heights = Array.from(shape.heights, (height) => height * y);
    return { ...shape, heights, size: { x: shape.size.x * x, z: shape.size.z * z } };
  }
  const { vertices, indices, oneSided } = surfaceOf(shape, '');
  const isMirrored = a.clone().cross(b).dot(c) < 0;
  return {
    type: 'triangleMesh',
    vertices: move(toPoints(vertices)),
    indices: isMirrored ? flipTriangles(indices) : indices,
    oneSided,
  };
}

function stretchChild(child: CompoundChild, stretch: Stretch): CompoundChild {
  const { position, rotation } = readPose(child.offset, child.rotation, 'offset', 3);
  // Mirroring the rotation too leaves no shear behind, so a flipped capsule is still a capsule.
  const [x, y, z] = [stretch[0].x, stretch[1].y, stretch[2].z].map((factor) => (factor < 0 ? -1 : 1));
  const mirrored = rotation.clone().set(rotation.x * y * z, rotation.y * x * z, rotation.z * x * y, rotation.w);
  const inner = toPoints([1, 0, 0, 0, 1, 0, 0, 0, 1]).map((axis) =>
    apply(stretch, axis.rotate(rotation)).unrotate(mirrored),
  );
  return {
    shape: stretchShape(child.shape, inner),
    offset: child.offset && apply(stretch, position),
    rotation: child.rotation && mirrored,
  };
}

/** Rings about Y that reach the shape's full extent on each axis, with few enough corners for every engine. */
function roundPoints(radius: number, height: number, hasCaps: boolean): Vector[] {
  const points: Vector[] = [];
  const sides = hasCaps ? 16 : 32;
  for (let ring = 0; ring < (hasCaps ? 5 : 1); ring++) {
    const y = height / 2 + radius * sin((ring * Math.PI) / 8);
    const reach = radius * cos((ring * Math.PI) / 8);
    for (let side = 0; side < (ring < 4 ? sides : 1); side++) {
      const angle = (2 * Math.PI * side) / sides;
      for (const sign of [1, -1]) points.push(new Vector(reach * cos(angle), sign * y, reach * sin(angle)));
    }
  }
  return points;
}
