import type { PhysicsShape } from '@anyphys/core';
import { cos, sin } from '@anyphys/core/math';
import { type Field, quote } from '../base/field.js';
import { type Matrix, ONES, scalesOf, transformPoints, XYZ } from '../base/transforms.js';
import type { Warn } from '../base/warnings.js';
import { hullOf, SMALLEST } from './hulls.js';

/** The slab that stands in for an infinite plane, in metres. */
const PLANE_WIDTH = 1000;
const PLANE_DEPTH = 10;

/** A circle about the Y axis. */
type Ring = readonly [y: number, radius: number];

/**
 * A shape of KHR_implicit_shapes under a node's scale, of which the extension ignores the signs. Undefined if nothing
 * is left of it. With `mustBeSolid`, it is never a triangle mesh.
 */
export function implicitShape(json: Field, given: Matrix, mustBeSolid: boolean, warn: Warn): PhysicsShape | undefined {
  const stretch = given.map((value, at) => (at < 12 && given[5 * (at >> 2)] < 0 ? -value : value));
  const type = json.get('type').string();
  switch (type) {
    case 'box':
      return box(json.get(type), stretch, warn);
    case 'plane':
      return plane(json.get(type), stretch, mustBeSolid, warn);
    case 'sphere': {
      const radius = json.get(type).get('radius').nonNegative(0.5);
      return round(type, [0, radius], [0, radius], stretch, warn);
    }
    case 'capsule':
    case 'cylinder': {
      const sizes = json.get(type);
      const half = sizes.get('height').nonNegative(0.5) / 2;
      const radius = (key: string): number => sizes.get(key).nonNegative(0.25);
      return round(type, [-half, radius('radiusBottom')], [half, radius('radiusTop')], stretch, warn);
    }
    default:
      warn(`shapes of type ${quote(type)} are not read`);
      return undefined;
  }
}

/** The scale along each axis, unless there is shear. */
function factorsOf(stretch: Matrix): number[] | undefined {
  const factors = scalesOf(stretch);
  return factors.every((factor, axis) => factor - stretch[5 * axis] <= 1e-8 * factor) ? factors : undefined;
}

function isSame(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-4 * Math.max(a, b);
}

function box(json: Field, stretch: Matrix, warn: Warn): PhysicsShape | undefined {
  const edges = json.get('size').numbers(3, ONES);
  if (Math.min(...edges) < 0) json.get('size').fail('must not be negative');
  const size = factorsOf(stretch)?.map((factor, axis) => factor * edges[axis]);
  if (size && Math.min(...size) >= SMALLEST) return { type: 'box', size };
  const corner = (_: unknown, bits: number): number[] => XYZ.map((axis) => (((bits >> axis) & 1) - 0.5) * edges[axis]);
  return hullOf(transformPoints(stretch, Array.from({ length: 8 }, corner).flat()), warn);
}

function round(
  type: 'sphere' | 'capsule' | 'cylinder',
  bottom: Ring,
  top: Ring,
  stretch: Matrix,
  warn: Warn,
): PhysicsShape | undefined {
  const [x, y, z] = factorsOf(stretch) ?? [];
  const isTapered = !isSame(bottom[1], top[1]);
  if (!isTapered && isSame(x, z) && (type === 'cylinder' || isSame(x, y))) {
    const radius = top[1] * x;
    const height = 2 * top[0] * y;
    if (radius < SMALLEST) return undefined;
    if (type !== 'sphere' && height >= SMALLEST) return { type, radius, height };
    if (type !== 'cylinder') return { type: 'sphere', radius };
  }
  const points = type === 'cylinder' ? lathe([bottom, top], 32) : lathe([bottom, top].flatMap(ringsOfBall), 16);
  const hull = hullOf(transformPoints(stretch, points), warn);
  if (hull) warn(`its ${isTapered ? 'tapered' : 'stretched'} ${type} is approximated by a convex hull`);
  return hull;
}

function ringsOfBall([y, radius]: Ring): Ring[] {
  return Array.from({ length: 9 }, (_, ring) => {
    const angle = (ring * Math.PI) / 8;
    return [y + radius * cos(angle), ring % 8 === 0 ? 0 : radius * sin(angle)];
  });
}

function lathe(rings: readonly Ring[], sides: number): number[] {
  return rings.flatMap(([y, radius]) =>
    Array.from({ length: radius > 0 ? sides : 1 }, (_, side) => {
      const angle = (2 * Math.PI * side) / sides;
      return [radius * cos(angle), y, radius * sin(angle)];
    }).flat(),
  );
}

function plane(json: Field, stretch: Matrix, mustBeSolid: boolean, warn: Warn): PhysicsShape | undefined {
  const factors = scalesOf(stretch);
  if (factors[0] === 0 || factors[2] === 0) return undefined;
  const sizes = ['sizeX', 'sizeZ'].map((key) => json.get(key).given?.nonNegative());
  const isDoubleSided = json.get('doubleSided').flag();
  const [x, z] = sizes.map((size, side) => (size ?? PLANE_WIDTH / factors[2 * side]) / 2);
  if (sizes.includes(undefined)) warn(`its endless plane is cut to ${PLANE_WIDTH} m across`);
  // A thick box, unlike a thin surface, keeps fast bodies from tunnelling.
  if (sizes.every((size) => size === undefined) && !isDoubleSided && factorsOf(stretch)) {
    const slab = { type: 'box', size: [PLANE_WIDTH, PLANE_DEPTH, PLANE_WIDTH] } as const;
    return { type: 'compound', children: [{ shape: slab, offset: [0, -PLANE_DEPTH / 2, 0] }] };
  }
  const vertices = transformPoints(stretch, [-x, 0, -z, -x, 0, z, x, 0, z, x, 0, -z]);
  if (mustBeSolid) return hullOf(vertices, warn);
  if (Math.min(x * factors[0], z * factors[2]) < SMALLEST) return undefined;
  return { type: 'triangleMesh', vertices, indices: [0, 1, 2, 0, 2, 3], oneSided: !isDoubleSided };
}
