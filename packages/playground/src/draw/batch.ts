import {
  Box3,
  type BufferGeometry,
  type Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
} from 'three';
import { MATERIALS, type MaterialKind } from './materials.js';

/** A place in a batch. Its index changes as others leave. */
export interface Slot {
  index: number;
}

/** The instances of one geometry, drawn in one call. */
export class Batch {
  readonly object = new Group();
  readonly kind: MaterialKind;
  readonly #geometry: BufferGeometry;
  readonly #dimensions: 2 | 3;
  readonly #slots: Slot[] = [];
  #mesh: InstancedMesh;

  constructor(geometry: BufferGeometry, kind: MaterialKind, dimensions: 2 | 3) {
    this.kind = kind;
    this.#geometry = geometry;
    this.#dimensions = dimensions;
    this.#mesh = this.#makeMesh(1);
  }

  get isEmpty(): boolean {
    return this.#slots.length === 0;
  }

  add(): Slot {
    const slot = { index: this.#slots.length };
    if (slot.index === this.#mesh.instanceMatrix.count) this.#grow();
    this.#mesh.count = this.#slots.push(slot);
    return slot;
  }

  /** The last instance takes its place. */
  remove({ index }: Slot): void {
    const last = this.#slots.pop() as Slot;
    for (const attribute of attributesOf(this.#mesh)) {
      attribute.copyAt(index, attribute, last.index).needsUpdate = true;
    }
    if (index < this.#slots.length) this.#slots[index] = last;
    last.index = index;
    this.#mesh.count = this.#slots.length;
  }

  place({ index }: Slot, matrix: Matrix4): void {
    this.#mesh.setMatrixAt(index, matrix);
    this.#mesh.instanceMatrix.needsUpdate = true;
  }

  paint({ index }: Slot, color: Color): void {
    this.#mesh.setColorAt(index, color);
    (this.#mesh.instanceColor as InstancedBufferAttribute).needsUpdate = true;
  }

  bounds({ index }: Slot): Box3 {
    const matrix = new Matrix4();
    this.#mesh.getMatrixAt(index, matrix);
    if (!this.#geometry.boundingBox) this.#geometry.computeBoundingBox();
    return new Box3().copy(this.#geometry.boundingBox as Box3).applyMatrix4(matrix);
  }

  dispose(): void {
    this.object.removeFromParent();
    this.#mesh.dispose();
    this.#geometry.dispose();
  }

  #grow(): void {
    const full = this.#mesh;
    this.#mesh = this.#makeMesh(4 * full.count);
    for (const [i, { array }] of attributesOf(full).entries()) attributesOf(this.#mesh)[i].set(array);
    full.removeFromParent().dispose();
  }

  #makeMesh(capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(this.#geometry, MATERIALS[this.#dimensions][this.kind], capacity);
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.frustumCulled = false;
    mesh.castShadow = mesh.receiveShadow = this.#dimensions === 3 && this.kind !== 'sensor';
    // A flat scene has no depth, so this is what puts bodies in front of the scenery.
    mesh.renderOrder = this.kind === 'scenery' ? 0 : 1;
    this.object.add(mesh);
    return mesh;
  }
}

function attributesOf(mesh: InstancedMesh): InstancedBufferAttribute[] {
  return [mesh.instanceMatrix, mesh.instanceColor as InstancedBufferAttribute];
}
