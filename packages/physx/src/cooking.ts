import { PhysicsError } from '@anyphys/core';
import type { ShapeGeometry } from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';

type Heightfield = Extract<ShapeGeometry, { type: 'heightfield' }>;

const COMPUTE_HULL = 1 << 1;
const SHIFT_TO_ORIGIN = 1 << 8;

/** Faces flatter than this are merged. PhysX's default would merge a small prism's sides. */
const PLANE_TOLERANCE = 1e-5;

/** PhysX stores a height as a 16-bit multiple of a unit, which may not be less than this many metres. */
const MIN_HEIGHT_UNIT = 1e-6;
const HEIGHT_STEPS = 65_534;

export function measureHeights({ heights }: Heightfield): { middle: number; unit: number } {
  let low = Infinity;
  let high = -Infinity;
  for (const height of heights) {
    low = Math.min(low, height);
    high = Math.max(high, height);
  }
  return { middle: (low + high) / 2, unit: Math.max((high - low) / HEIGHT_STEPS, MIN_HEIGHT_UNIT) };
}

/** The most memory that cooking takes. A hull needs too little to count. */
function peakBytes(geometry: ShapeGeometry): number {
  if (geometry.type === 'mesh') return 64 * geometry.indices.length + 8 * geometry.vertices.length;
  return geometry.type === 'heightfield' ? 12 * geometry.heights.length : 0;
}

/** Builds the meshes that hulls, triangle meshes and heightfields refer to. */
export class Cooking {
  readonly #binding: Binding;
  readonly #params: Pointer;

  constructor(binding: Binding, physics: Pointer) {
    const { px } = binding;
    this.#binding = binding;
    this.#params = px.PxCookingParams_PxCookingParams_1(px.PxPhysics_getTolerancesScale_0(physics));
    px.PxCookingParams_set_planeTolerance_1(this.#params, PLANE_TOLERANCE);
    px.PxCookingParams_set_suppressTriangleMeshRemapTable_1(this.#params, true);
  }

  /** Returns 0 for geometry that needs no mesh. */
  cook(geometry: ShapeGeometry): Pointer {
    const temporaries: Pointer[] = [];
    this.#binding.reserve(peakBytes(geometry));
    try {
      let mesh: Pointer;
      if (geometry.type === 'hull') mesh = this.#hull(geometry.vertices, temporaries);
      else if (geometry.type === 'mesh') mesh = this.#mesh(geometry.vertices, geometry.indices, temporaries);
      else if (geometry.type === 'heightfield') mesh = this.#heightfield(geometry, temporaries);
      else return 0;
      if (mesh) return mesh;
      throw new PhysicsError('capacity', `PhysX cannot build this ${geometry.type}. Make it larger or simpler.`);
    } finally {
      for (const pointer of temporaries) this.#binding.free(pointer);
    }
  }

  #hull(vertices: Float32Array, temporaries: Pointer[]): Pointer {
    const binding = this.#binding;
    const { px } = binding;
    const desc = px.PxConvexMeshDesc_PxConvexMeshDesc_0();
    temporaries.push(desc);
    this.#setTriples(px.PxConvexMeshDesc_get_points_0(desc), vertices, temporaries);
    px.PxConvexMeshDesc_set_flags_1(desc, binding.words(COMPUTE_HULL | SHIFT_TO_ORIGIN));
    return px.PxTopLevelFunctions_CreateConvexMesh_2(this.#params, desc);
  }

  #mesh(vertices: Float32Array, indices: Uint32Array, temporaries: Pointer[]): Pointer {
    const { px } = this.#binding;
    const desc = px.PxTriangleMeshDesc_PxTriangleMeshDesc_0();
    temporaries.push(desc);
    this.#setTriples(px.PxTriangleMeshDesc_get_points_0(desc), vertices, temporaries);
    this.#setTriples(px.PxTriangleMeshDesc_get_triangles_0(desc), indices, temporaries);
    return px.PxTopLevelFunctions_CreateTriangleMesh_2(this.#params, desc);
  }

  /** PhysX's rows run along X, so the grid is transposed. Its cells split the core's way by default. */
  #heightfield(field: Heightfield, temporaries: Pointer[]): Pointer {
    const binding = this.#binding;
    const { px } = binding;
    const { heights, rows, columns } = field;
    const { middle, unit } = measureHeights(field);
    // A sample is a height, then two bytes that name the materials of its triangles.
    const samples = new Int16Array(2 * heights.length);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        samples[2 * (column * rows + row)] = Math.round((heights[row * columns + column] - middle) / unit);
      }
    }
    const data = binding.upload(samples);
    const desc = px.PxHeightFieldDesc_PxHeightFieldDesc_0();
    temporaries.push(data, desc);
    px.PxHeightFieldDesc_set_nbRows_1(desc, columns);
    px.PxHeightFieldDesc_set_nbColumns_1(desc, rows);
    px.PxStridedData_set_data_1(px.PxHeightFieldDesc_get_samples_0(desc), data);
    px.PxStridedData_set_stride_1(px.PxHeightFieldDesc_get_samples_0(desc), 4);
    return px.PxTopLevelFunctions_CreateHeightField_1(desc);
  }

  #setTriples(boundedData: Pointer, values: Float32Array | Uint32Array, temporaries: Pointer[]): void {
    const binding = this.#binding;
    const { px } = binding;
    const data = binding.upload(values);
    temporaries.push(data);
    px.PxBoundedData_set_data_1(boundedData, data);
    px.PxBoundedData_set_stride_1(boundedData, 12);
    px.PxBoundedData_set_count_1(boundedData, values.length / 3);
  }
}
