import { PhysicsError, type PhysicsShape, Shapes } from '@anyphys/core';
import { checkInteger, checkKeys, cookShape, invalid, type SurfaceForm } from '@anyphys/core/internal';

/** How closely `decompose` follows the mesh. */
export interface DecomposeOptions {
  /** From 1 to 1,024. More fit better, and cost more in each step. Default 32. */
  maxHulls?: number;
  /** Of each hull, from 8 to 255. Default 32. */
  maxCorners?: number;
  /** How many voxels the mesh is measured with, from 10,000 to 10,000,000. A finer gap needs more. Default 100,000. */
  resolution?: number;
}

const KEYS = new Set(['maxHulls', 'maxCorners', 'resolution']);

/**
 * Cuts a triangle mesh into a compound of hulls, which a dynamic body can have and which keeps its holes. It holds the
 * thread for some seconds. The result is plain data, so a game can save it and ship without this package.
 */
export async function decompose(mesh: PhysicsShape, options: DecomposeOptions = {}): Promise<PhysicsShape> {
  const { maxHulls = 32, maxCorners = 32, resolution = 100_000 } = checkKeys(options, 'options', KEYS);
  const { types, pieces } = cookShape(mesh, 3, 'mesh');
  if (types[0] !== 'triangleMesh') invalid('mesh', `is a ${types[0]}: give a triangle mesh`);
  const { vertices, indices } = pieces[0].form as SurfaceForm;
  const settings = {
    maxHulls: checkInteger(maxHulls, 'maxHulls', 1, 1024),
    maxVerticesPerHull: checkInteger(maxCorners, 'maxCorners', 8, 255),
    voxelResolution: checkInteger(resolution, 'resolution', 10_000, 10_000_000),
    // A flood would leak in through a hole, and leave only a shell.
    fillMode: isClosed(vertices, indices) ? ('flood' as const) : ('raycast' as const),
  };
  const { findHulls } = await import('./vendor/vhacd.js');
  const children = (await findHulls(vertices, indices, settings)).flatMap(toChild);
  if (children.length === 0) invalid('mesh', 'is flat: give it some thickness, or use a box');
  return Shapes.compound(children);
}

/** Nothing for a sliver that a scene would refuse. */
function toChild(corners: Float64Array): { shape: PhysicsShape }[] {
  try {
    // Seven digits are all that an engine keeps, and they halve the size of a file.
    const shape = Shapes.convexMesh(Array.from(corners, (value) => Number(value.toPrecision(7))));
    cookShape(shape, 3, 'hull');
    return [{ shape }];
  } catch (error) {
    if (error instanceof PhysicsError) return [];
    throw error;
  }
}

/** Whether each edge has an even number of triangles. It goes by places, since exporters repeat the vertices of a seam. */
function isClosed(vertices: Float64Array, indices: Uint32Array): boolean {
  const open = new Set<string>();
  const size = vertices.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const placeOf = (at: number): string =>
    vertices
      .subarray(3 * indices[at], 3 * indices[at] + 3)
      .map((value) => Math.round((1e6 * value) / size))
      .join();
  for (let at = 0; at < indices.length; at++) {
    const edge = [placeOf(at), placeOf(at % 3 === 2 ? at - 2 : at + 1)].sort().join(' ');
    if (!open.delete(edge)) open.add(edge);
  }
  return open.size === 0;
}
