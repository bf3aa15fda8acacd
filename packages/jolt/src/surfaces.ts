import { type HollowGeometry, Quaternion, Vector } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { Instance } from './instance.js';

type Heightfield = Extract<HollowGeometry, { type: 'heightfield' }>;
export type Mesh = Pick<Extract<HollowGeometry, { type: 'mesh' }>, 'vertices' | 'indices'>;

/** The most that building a shape takes, with some to spare. */
const BYTES_PER_SAMPLE = 16;
/** The height that marks a hole: the largest 32-bit float. */
const NO_GROUND = 3.4028234663852886e38;

export function meshSettings(instance: Instance, vertices: Float32Array, indices: Uint32Array): Jolt.ShapeSettings {
  const count = indices.length / 3;
  const settings = new instance.jolt.MeshShapeSettings();
  const { mTriangleVertices: points, mIndexedTriangles: triangles } = settings;
  points.resize(vertices.length / 3);
  instance.floats.set(vertices, instance.at(points.at(0)));
  triangles.resize(count);
  // A triangle is three indices, a material and a word of user data.
  const first = instance.at(triangles.at(0));
  instance.words.fill(0, first, first + 5 * count);
  indices.forEach((index, i) => {
    instance.words[first + 5 * Math.floor(i / 3) + (i % 3)] = index;
  });
  settings.Sanitize();
  return settings;
}

/** The side of a square of two average triangles. */
export function usualEdge({ vertices, indices }: Mesh): number {
  const [a, b, c] = [new Vector(), new Vector(), new Vector()];
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3) {
    a.load(vertices, 3 * indices[at]);
    b.load(vertices, 3 * indices[at + 1]).sub(a);
    c.load(vertices, 3 * indices[at + 2]).sub(a);
    sum += b.cross(c).length();
  }
  return Math.sqrt(sum / (indices.length / 3));
}

export function heightfieldSettings(instance: Instance, field: Heightfield): Jolt.ShapeSettings {
  const { heights, rows, columns, sizeX, sizeZ } = field;
  // Jolt's fields are square, so the rest is filled with holes.
  const side = Math.max(rows, columns, 4);
  instance.checkRoom(BYTES_PER_SAMPLE * side * side);
  const settings = new instance.jolt.HeightFieldShapeSettings();
  settings.mSampleCount = side;
  settings.mBitsPerSample = 16;
  settings.mHeightSamples.resize(side * side);
  const first = instance.at(settings.mHeightSamples.data());
  instance.floats.fill(NO_GROUND, first, first + side * side);
  // Jolt splits a cell along the other diagonal. So lay the samples out a quarter turn away, and turn the shape back.
  heights.forEach((height, i) => {
    instance.floats[first + (i % columns) * side + rows - 1 - Math.floor(i / columns)] = height;
  });
  settings.mOffset = instance.vec3(new Vector(-sizeZ / 2, 0, -sizeX / 2));
  settings.mScale = instance.vec3(new Vector(sizeZ / (rows - 1), 1, sizeX / (columns - 1)));
  const turn = instance.quat(new Quaternion().setTurn(new Vector(0, Math.PI / 2, 0)));
  return new instance.jolt.RotatedTranslatedShapeSettings(instance.vec3(new Vector()), turn, settings);
}

/** A long, narrow field is smaller as a mesh than as a square. */
export function isStrip({ rows, columns }: Heightfield): boolean {
  return Math.max(rows, columns) > 16 * Math.min(rows, columns);
}
