import { type ShapeDef, type ShapeGeometry, type ShapeTable, Transform } from '@anyphys/core/driver';
import type { Pointer } from './binding.js';
import type { Context } from './context.js';
import { Cooking, measureHeights } from './cooking.js';

const offset = new Transform();

/** Turns the pose of the core's geometry into that of PhysX's, in place. */
export function placeGeometry(geometry: ShapeGeometry, pose: Transform): void {
  if (geometry.type === 'capsule') {
    // Theirs lies along X.
    offset.position.set(0, 0, 0);
    offset.rotation.setAngle(Math.PI / 2);
  } else if (geometry.type === 'heightfield') {
    // Theirs starts at a corner, and its heights are stored from their middle.
    offset.position.set(-geometry.sizeX / 2, measureHeights(geometry).middle, -geometry.sizeZ / 2);
    offset.rotation.setAngle(0);
  } else return;
  pose.append(offset);
}

export class Shapes implements ShapeTable {
  readonly #context: Context;
  readonly #cooking: Cooking;

  constructor(context: Context) {
    this.#context = context;
    this.#cooking = new Cooking(context);
  }

  add({ id, geometry }: ShapeDef): void {
    const { tables } = this.#context;
    const mesh = this.#cooking.cook(geometry);
    tables.meshes[id] = mesh;
    tables.geometries[id] = this.#describe(geometry, mesh);
  }

  remove({ id }: ShapeDef): void {
    const { binding, px, tables } = this.#context;
    binding.free(tables.geometries[id]);
    if (tables.meshes[id]) px.PxBase_release_0(tables.meshes[id]);
  }

  #describe(geometry: ShapeGeometry, mesh: Pointer): Pointer {
    const { binding, px } = this.#context;
    switch (geometry.type) {
      case 'box':
        return px.PxBoxGeometry_PxBoxGeometry_3(geometry.halfSize.x, geometry.halfSize.y, geometry.halfSize.z);
      case 'sphere':
        return px.PxSphereGeometry_PxSphereGeometry_1(geometry.radius);
      case 'capsule':
        return px.PxCapsuleGeometry_PxCapsuleGeometry_2(geometry.radius, geometry.halfHeight);
      case 'cylinder':
      case 'hull':
        return px.PxConvexMeshGeometry_PxConvexMeshGeometry_1(mesh);
      case 'heightfield': {
        const { rows, columns, sizeX, sizeZ } = geometry;
        const { unit } = measureHeights(geometry);
        const flags = binding.words(0);
        return px.PxHeightFieldGeometry_PxHeightFieldGeometry_5(
          mesh,
          flags,
          unit,
          sizeX / (columns - 1),
          sizeZ / (rows - 1),
        );
      }
      default:
        return px.PxTriangleMeshGeometry_PxTriangleMeshGeometry_1(mesh);
    }
  }
}
