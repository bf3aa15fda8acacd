import { invalid } from '../../base/checks/values.js';
import { readVector } from '../../base/checks/vectors.js';
import { Vector } from '../../base/math/vector.js';
import type { SurfaceForm } from './cooked.js';
import { toTriples } from './points.js';
import { scaledMeshOf } from './scaled-mesh.js';
import type { PhysicsShape } from './types.js';

type SurfaceShape = Extract<PhysicsShape, { type: 'triangleMesh' | 'heightfield' | 'chain' }>;

const forms = new WeakMap<SurfaceShape, SurfaceForm>();
/** The scaled copies of a mesh share its indices. */
const packedIndices = new WeakMap<ArrayLike<number>, Uint32Array>();

/** The form of a checked shape. It is kept, because a factory builds it to learn whether anything is left. */
export function surfaceOf(shape: SurfaceShape, at: string): SurfaceForm {
  const form = forms.get(shape) ?? buildSurface(shape, at);
  forms.set(shape, form);
  return form;
}

function buildSurface(shape: SurfaceShape, at: string): SurfaceForm {
  if (shape.type === 'heightfield') return buildGrid(shape);
  if (shape.type === 'triangleMesh') {
    const vertices = scaledMeshOf(shape)?.readVertices() ?? new Float64Array(shape.vertices);
    const packed = packedIndices.get(shape.indices) ?? new Uint32Array(shape.indices);
    packedIndices.set(shape.indices, packed);
    const numbers: number[] = [];
    const indices = dropDegenerate(vertices, packed, numbers);
    if (indices.length === 0) invalid(`${at}vertices`, 'make no triangle with an area');
    return { type: 'surface', vertices, indices, oneSided: shape.oneSided, ...(indices !== packed && { numbers }) };
  }
  const { loop = false } = shape;
  const given = shape.points.map((point) => readVector(point, at, 2));
  const points = dropRepeats(given, loop);
  const least = loop ? 3 : 2;
  if (points.length < least) invalid(`${at}points`, `must hold at least ${least} different points`);
  const segments = points.length - (loop ? 0 : 1);
  const indices = Uint32Array.from({ length: 2 * segments }, (_, end) => ((end + 1) >> 1) % points.length);
  // Of a point and its repeats, the last one starts the edge.
  const numbers = [...given.keys()].filter((edge) => !given[edge + 1] || !isRepeat(given[edge + 1], given[edge]));
  return { type: 'surface', vertices: new Float64Array(toTriples(points)), indices, numbers, loop };
}

function buildGrid({ heights, rows, columns, size }: Extract<PhysicsShape, { type: 'heightfield' }>): SurfaceForm {
  const vertices = new Float64Array(3 * rows * columns);
  const indices = new Uint32Array(6 * (rows - 1) * (columns - 1));
  const point = new Vector();
  for (let row = 0, here = 0, end = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, here++) {
      point.set((column / (columns - 1) - 0.5) * size.x, heights[here], (row / (rows - 1) - 0.5) * size.z);
      point.store(vertices, 3 * here);
      if (row === 0 || column === 0) continue;
      // The cell of which this is the last corner.
      const above = here - columns;
      indices.set([above - 1, here - 1, above, above, here - 1, here], end);
      end += 6;
    }
  }
  return { type: 'surface', vertices, indices, oneSided: true, grid: { rows, columns } };
}

/** Keeps the triangles that have a normal, and lists their `numbers`. If that is all, it returns the same typed array. */
export function dropDegenerate(
  vertices: ArrayLike<number>,
  indices: ArrayLike<number>,
  numbers?: number[],
): Uint32Array {
  const kept = new Uint32Array(indices);
  const [a, ab, ac] = [new Vector(), new Vector(), new Vector()];
  let end = 0;
  for (let at = 0; at < kept.length; at += 3) {
    a.load(vertices, 3 * kept[at]);
    ab.load(vertices, 3 * kept[at + 1]).sub(a);
    ac.load(vertices, 3 * kept[at + 2]).sub(a);
    const least = 1e-8 * (ab.dot(ab) + ac.dot(ac));
    if (ab.cross(ac).length() <= least) continue;
    numbers?.push(at / 3);
    for (let corner = 0; corner < 3; corner++) kept[end++] = kept[at + corner];
  }
  return end === kept.length && indices instanceof Uint32Array ? indices : kept.slice(0, end);
}

/** Keeps the points of a chain that differ from the one before. */
export function dropRepeats(points: readonly Vector[], loop: boolean): Vector[] {
  const kept = points.filter((point, index) => index === 0 || !isRepeat(point, points[index - 1]));
  return loop && kept.length > 1 && isRepeat(kept[0], kept[kept.length - 1]) ? kept.slice(0, -1) : kept;
}

/** Allows for rounding, as when a circle is traced from 0 to 2π. */
function isRepeat(a: Vector, b: Vector): boolean {
  return a.clone().sub(b).length() <= 1e-12 * a.length();
}
