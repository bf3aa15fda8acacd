// A scaled copy of a mesh refers to the original, so that a level with a thousand rocks of different sizes holds one
// rock, and saves one. To a game it is an ordinary shape, whose `vertices` are worked out if they are ever read.
import type { Vec3 } from '../../base/math/types.js';
import type { HullForm } from './cooked.js';
import { isFlat } from './hull.js';
import type { PhysicsShape } from './types.js';

export type MeshShape = Extract<PhysicsShape, { type: 'convexMesh' | 'triangleMesh' }>;

/** Its methods are here, and not in the code that cooks shapes, so that only a game that scales downloads them. */
export class ScaledMesh {
  /** Checked, and not itself a scaled copy. */
  readonly original: MeshShape;
  readonly scale: Readonly<Vec3>;

  constructor(original: MeshShape, scale: Readonly<Vec3>) {
    this.original = original;
    this.scale = scale;
  }

  /** A new array. Unlike the shape's `vertices`, it is not kept. */
  readVertices(): Float64Array {
    return scalePoints(this.original.vertices, this.scale);
  }

  /** Scaling keeps a hull's corners and faces, so they are the original's. Undefined if either of the two is flat. */
  scaleHull(hullOf: (original: MeshShape) => HullForm): HullForm | undefined {
    if (isFlat(this.original.vertices)) return undefined;
    const { vertices: corners, indices } = hullOf(this.original);
    const vertices = scalePoints(corners, this.scale);
    if (isFlat(vertices)) return undefined;
    return { type: 'hull', vertices, indices: isMirror(this.scale) ? indices.toReversed() : indices };
  }
}

const copies = new WeakMap<PhysicsShape, ScaledMesh>();
const mirroredIndices = new WeakMap<MeshShape, readonly number[]>();

/** Undefined for any shape that `scaleMesh` did not make. */
export function scaledMeshOf(shape: PhysicsShape): ScaledMesh | undefined {
  return copies.get(shape);
}

/** A frozen copy of a checked mesh, which needs no check of its own. */
export function scaleMesh(mesh: MeshShape, { x, y, z }: Readonly<Vec3>): MeshShape {
  const { original, scale: before } = copies.get(mesh) ?? { original: mesh, scale: { x: 1, y: 1, z: 1 } };
  const scale = { x: x * before.x, y: y * before.y, z: z * before.z };
  if (scale.x === 1 && scale.y === 1 && scale.z === 1) return original;
  let vertices: readonly number[] | undefined;
  const copy = Object.freeze({
    ...original,
    get vertices() {
      vertices ??= Object.freeze(Array.from(scalePoints(original.vertices, scale)));
      return vertices;
    },
    ...(original.type === 'triangleMesh' && { indices: isMirror(scale) ? mirrorIndices(original) : original.indices }),
  }) as MeshShape;
  copies.set(copy, new ScaledMesh(original, scale));
  return copy;
}

function scalePoints(points: ArrayLike<number>, { x, y, z }: Readonly<Vec3>): Float64Array {
  const factors = [x, y, z];
  const scaled = new Float64Array(points.length);
  // Adding 0 turns -0 into 0.
  for (let at = 0; at < scaled.length; at++) scaled[at] = points[at] * factors[at % 3] + 0;
  return scaled;
}

function isMirror({ x, y, z }: Readonly<Vec3>): boolean {
  return x * y * z < 0;
}

/** Winds each triangle the other way. They stay in order, since hits give their numbers. */
export function flipTriangles(indices: ArrayLike<number>): number[] {
  return Array.from(indices, (_, at) => indices[at + 2 - 2 * (at % 3)]);
}

/** Flipped, so that each triangle keeps its front. */
function mirrorIndices(mesh: MeshShape & { indices: ArrayLike<number> }): readonly number[] {
  const indices = mirroredIndices.get(mesh) ?? Object.freeze(flipTriangles(mesh.indices));
  mirroredIndices.set(mesh, indices);
  return indices;
}
