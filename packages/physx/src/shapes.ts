import {
  type ShapeDef,
  type ShapeGeometry,
  type ShapeTable,
  type StateRegistry,
  Transform,
} from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';
import { Cooking, measureHeights } from './cooking.js';

const offset = new Transform();

/** Turns the pose of the core's geometry into that of PhysX's, in place. */
export function placeGeometry(geometry: ShapeGeometry, pose: Transform): void {
  if (geometry.type === 'capsule') {
    // PhysX's capsule lies along X.
    offset.position.set(0, 0, 0);
    offset.rotation.setAngle(Math.PI / 2);
  } else if (geometry.type === 'heightfield') {
    // PhysX's heightfield starts at a corner, and its heights are stored from their middle.
    offset.position.set(-geometry.sizeX / 2, measureHeights(geometry).middle, -geometry.sizeZ / 2);
    offset.rotation.setAngle(0);
  } else return;
  pose.append(offset);
}

export class Shapes implements ShapeTable {
  readonly #binding: Binding;
  readonly #cooking: Cooking;
  /** By shape id. `meshes` has what a geometry was cooked into, or 0. */
  readonly #state = { geometries: [] as Pointer[], meshes: [] as Pointer[] };

  constructor(state: StateRegistry, binding: Binding, physics: Pointer) {
    state.register(this.#state);
    this.#binding = binding;
    this.#cooking = new Cooking(binding, physics);
  }

  add({ id, geometry }: ShapeDef): void {
    const mesh = this.#cooking.cook(geometry);
    this.#state.meshes[id] = mesh;
    this.#state.geometries[id] = this.#describe(geometry, mesh);
  }

  remove({ id }: ShapeDef): void {
    const binding = this.#binding;
    const { px } = binding;
    binding.free(this.#state.geometries[id]);
    if (this.#state.meshes[id]) px.PxBase_release_0(this.#state.meshes[id]);
  }

  geometryOf({ id }: ShapeDef): Pointer {
    return this.#state.geometries[id];
  }

  #describe(geometry: ShapeGeometry, mesh: Pointer): Pointer {
    const binding = this.#binding;
    const { px } = binding;
    switch (geometry.type) {
      case 'box':
        return px.PxBoxGeometry_PxBoxGeometry_3(geometry.halfSize.x, geometry.halfSize.y, geometry.halfSize.z);
      case 'sphere':
        return px.PxSphereGeometry_PxSphereGeometry_1(geometry.radius);
      case 'capsule':
        return px.PxCapsuleGeometry_PxCapsuleGeometry_2(geometry.radius, geometry.halfHeight);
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
