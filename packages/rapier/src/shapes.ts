import { PhysicsError } from '@anyphys/core';
import type { ShapeDef, ShapeGeometry, ShapeTable, StateRegistry } from '@anyphys/core/driver';
import type { Instance } from './instance.js';

// These stop bodies from catching on the edges between triangles, and leave only the front face solid. Without the
// mesh's second flag, ORIENTED, a small fast body is swept against each triangle that it slides on to, and held back.
const SMOOTH_MESH = 144 | 8;
const BOTH_FACES = 512;
const SMOOTH_HEIGHTFIELD = 1;

export class Shapes implements ShapeTable {
  readonly #instance: Instance;
  readonly #state = { addresses: [] as number[] };

  constructor(state: StateRegistry, instance: Instance) {
    state.register(this.#state);
    this.#instance = instance;
  }

  add({ id, geometry }: ShapeDef): void {
    this.#instance.heap.checkRoom(bytesToBuild(geometry));
    const address = this.#build(geometry);
    if (!address) throw new PhysicsError('unsupported', `Rapier cannot build this ${geometry.type}: simplify it`);
    this.#state.addresses[id] = address;
  }

  remove({ id }: ShapeDef): void {
    this.#instance.api.__wbg_rawshape_free(this.#state.addresses[id], false);
  }

  addressOf({ id }: ShapeDef): number {
    return this.#state.addresses[id];
  }

  #build(geometry: ShapeGeometry): number {
    const { api, heap } = this.#instance;
    switch (geometry.type) {
      case 'box':
        return api.rawshape_cuboid(geometry.halfSize.x, geometry.halfSize.y, geometry.halfSize.z);
      case 'sphere':
        return api.rawshape_ball(geometry.radius);
      case 'capsule':
      case 'cylinder':
        return api[`rawshape_${geometry.type}`](geometry.halfHeight, geometry.radius);
      case 'hull': {
        const { vertices, indices } = geometry;
        const address = api.rawshape_convexHull(heap.upload(vertices), vertices.length);
        if (address || !indices) return address;
        // Rapier takes a long, narrow hull for a line, unless it is given the faces.
        return api.rawshape_convexMesh(heap.upload(vertices), vertices.length, heap.upload(indices), indices.length);
      }
      case 'mesh':
      case 'twoSidedMesh': {
        const { vertices, indices } = geometry;
        return api.rawshape_trimesh(
          heap.upload(vertices),
          vertices.length,
          heap.upload(indices),
          indices.length,
          SMOOTH_MESH | (geometry.type === 'mesh' ? 0 : BOTH_FACES),
        );
      }
      case 'heightfield': {
        const { heights, rows, columns } = geometry;
        const byColumn = heights.map((_, i) => heights[(i % rows) * columns + Math.floor(i / rows)]);
        const size = this.#instance.vector({ x: geometry.sizeX, y: 1, z: geometry.sizeZ });
        const address = heap.upload(byColumn);
        return api.rawshape_heightfield(rows - 1, columns - 1, address, heights.length, size, SMOOTH_HEIGHTFIELD);
      }
      default:
        return 0;
    }
  }
}

/** A mesh keeps about half of this. */
function bytesToBuild(geometry: ShapeGeometry): number {
  if (geometry.type === 'hull') return 200 * geometry.vertices.length;
  if ('indices' in geometry) return 90 * geometry.indices.length + 2 * geometry.vertices.byteLength;
  return geometry.type === 'heightfield' ? 12 * geometry.heights.length : 0;
}
