import type { Vec3 } from '@anyphys/core';
import type { PartDef, ShapeGeometry } from '@anyphys/core/driver';
import type { Instance, Pointer } from './instance.js';
import * as at from './layout.js';

/** In metres: Havok's own, and none for what is not dynamic, as it leaves a groove between tiles. */
const BOX_ROUNDING = 0.015;
const TILE_ROUNDING = 0;
/** The most, as a share of half the least side. */
const ROUNDED_SHARE = 0.05;
const ORIGIN = [0, 0, 0, 0, 0, 0, 1];

export function isMesh({ shape: { geometry } }: PartDef): boolean {
  return geometry.type === 'mesh' || geometry.type === 'twoSidedMesh' || geometry.type === 'heightfield';
}

/** At the peak of building a mesh. */
const BYTES_PER_TRIANGLE = 320;

/** About the most that `buildShape` allocates, where that is much. */
export function bytesToBuild(geometry: ShapeGeometry): number {
  if (geometry.type === 'heightfield') return 4 * geometry.heights.byteLength;
  return geometry.type === 'mesh' || geometry.type === 'twoSidedMesh'
    ? (BYTES_PER_TRIANGLE * geometry.indices.length) / 3
    : 0;
}

/** Replaces the method that reads the four heights of a cell. Havok's own is right only for a square heightfield. */
export function readHeightsByRow(instance: Instance): void {
  instance.hook(instance.word(at.READ_CELL_METHOD), 6, false, () => (self, x, z, heights, tag, isFlipped) => {
    const { u16, u32, f32 } = instance;
    const columns = instance.word(self + at.HEIGHTS_COLUMNS);
    const rows = instance.word(self + at.HEIGHTS_ROWS);
    const samples = instance.word(self + at.HEIGHTS_SAMPLES) >> 2;
    for (let corner = 0; corner < 4; corner++) {
      const column = Math.max(0, Math.min(x + (corner & 1), columns - 1));
      const row = Math.max(0, Math.min(z + (corner >> 1), rows - 1));
      f32[(heights >> 2) + corner] = f32[samples + row * columns + column];
    }
    u16[tag >> 1] = 0xffff;
    u32[isFlipped >> 2] = 0;
  })(true);
}

/** Builds a new shape. */
export function buildShape(instance: Instance, geometry: ShapeGeometry, isDynamic: boolean): Pointer {
  if (geometry.type !== 'box') return instance.created(create(instance, geometry));
  return buildBox(instance, geometry.halfSize, isDynamic ? BOX_ROUNDING : TILE_ROUNDING);
}

/** Havok rounds the edges of any box alike, so a die would roll like a ball. A thin one is built larger, then pared. */
function buildBox(instance: Instance, { x, y, z }: Readonly<Vec3>, most: number): Pointer {
  const rounding = Math.min(most, ROUNDED_SHARE * Math.min(x, y, z));
  const origin = instance.floats(ORIGIN, 2);
  const size = instance.floats([x, y, z].map((half) => 2 * (half + BOX_ROUNDING - rounding)));
  const box = instance.created(instance.hk.HP_Shape_CreateBox(origin, origin + 12, size, instance.result));
  instance.f32[(instance.word(box + at.SHAPE_OF_ID) + at.SHAPE_RADIUS) >> 2] = rounding;
  return box;
}

function create(instance: Instance, geometry: ShapeGeometry): number | undefined {
  const { hk, result } = instance;
  const origin = instance.floats(ORIGIN, 2);
  switch (geometry.type) {
    case 'sphere':
      return hk.HP_Shape_CreateSphere(origin, geometry.radius, result);
    case 'capsule':
    case 'cylinder': {
      const ends = instance.floats([0, -geometry.halfHeight, 0, 0, geometry.halfHeight, 0]);
      const call = geometry.type === 'capsule' ? hk.HP_Shape_CreateCapsule : hk.HP_Shape_CreateCylinder;
      return call(ends, ends + 12, geometry.radius, result);
    }
    case 'hull':
      return withCopy(instance, geometry.vertices, (vertices) =>
        hk.HP_Shape_CreateConvexHull(vertices, geometry.vertices.length / 3, result),
      );
    case 'mesh':
    case 'twoSidedMesh':
      return withCopy(instance, geometry.vertices, (vertices) =>
        withCopy(instance, geometry.indices, (indices) =>
          hk.HP_Shape_CreateMesh(vertices, geometry.vertices.length / 3, indices, geometry.indices.length / 3, result),
        ),
      );
    case 'heightfield': {
      const { heights, rows, columns, sizeX, sizeZ } = geometry;
      const scale = instance.floats([sizeX / (columns - 1), 1, sizeZ / (rows - 1)]);
      return withCopy(instance, heights, (samples) =>
        hk.HP_Shape_CreateHeightField(columns, rows, scale, samples, result),
      );
    }
    default:
      return undefined;
  }
}

function withCopy(instance: Instance, data: Float32Array | Uint32Array, use: (copy: Pointer) => number): number {
  const copy = instance.hk.malloc(data.byteLength);
  instance.u8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), copy);
  const status = use(copy);
  instance.hk.free(copy);
  return status;
}
