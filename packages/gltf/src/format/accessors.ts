import { Accessor, type GLTF, Logger, MathUtils, WebIO } from '@gltf-transform/core';
import { isMeshopt } from './buffers.js';
import type { Field } from './field.js';

type ElementType = 'SCALAR' | 'VEC3' | 'VEC4';

const INDEX_TYPES = [5121, 5123, 5125] as const;
const COMPONENT_TYPES = [5120, 5122, 5126, ...INDEX_TYPES] as const;
/** Accessors may overlap or have no data, so a small file can ask for any amount of memory. */
const MAX_NUMBERS = 2 ** 28;

/** The numbers behind a file's geometry. gltf-transform decodes them, but trusts its input, so that is checked here. */
export class Accessors {
  readonly #root: Field;
  readonly #buffers: readonly (Uint8Array | undefined)[];
  readonly #decoded = new Map<number, Accessor>();

  constructor(root: Field, buffers: readonly (Uint8Array | undefined)[]) {
    this.#root = root;
    this.#buffers = buffers;
  }

  /** Makes the accessors that `references` point to ready for `read`. Compressed ones fail only if they are read. */
  async decode(references: readonly Field[]): Promise<void> {
    const list = this.#root.get('accessors');
    const indices = [...new Set(references.map((reference) => reference.indexIn(list)))];
    const bufferViews: GLTF.IBufferView[] = [];
    const readable = new Map<number, GLTF.IAccessor>();
    let numbers = 0;
    for (const index of indices) {
      const accessor = this.#check(list.item(index), bufferViews);
      if (!accessor) continue;
      readable.set(index, accessor);
      numbers += accessor.count * Accessor.getElementSize(accessor.type);
      if (numbers > MAX_NUMBERS) list.fail(`hold over ${MAX_NUMBERS} numbers: simplify the meshes`, 'capacity');
    }
    const document = await new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).readJSON({
      json: {
        asset: { version: '2.0' },
        buffers: this.#buffers.map((bytes, index) => ({ uri: `${index}`, byteLength: bytes?.length ?? 0 })),
        bufferViews,
        accessors: [...readable.values()],
      },
      resources: Object.fromEntries(
        this.#buffers.map((bytes, index) => [index, (bytes ?? new Uint8Array()) as Uint8Array<ArrayBuffer>]),
      ),
    });
    const decoded = document.getRoot().listAccessors();
    for (const [order, index] of [...readable.keys()].entries()) this.#decoded.set(index, decoded[order]);
  }

  /** Whether the accessor has data of its own, rather than data that an extension must supply. */
  isStored(reference: Field): boolean {
    return reference.lookUp(this.#root.get('accessors')).get('bufferView').exists;
  }

  read(reference: Field, type: ElementType): ArrayLike<number> {
    const json = reference.lookUp(this.#root.get('accessors'));
    const accessor = this.#decoded.get(reference.integer()) ?? refuseCompressed(json, 'meshopt');
    json.get('type').choice([type]);
    if (type === 'SCALAR') json.get('componentType').choice(INDEX_TYPES);
    const array: ArrayLike<number> = accessor.getArray() ?? [];
    for (let at = 0; at < array.length; at++) {
      if (!Number.isFinite(array[at])) json.fail(`holds ${array[at]}: repair the mesh, and export it again`);
    }
    if (type === 'SCALAR' || !accessor.getNormalized()) return array;
    const componentType = accessor.getComponentType();
    if (componentType === 5125) json.get('normalized').expected('false for 32-bit integers');
    return Float64Array.from(array, (value) => MathUtils.decodeNormalizedInt(value, componentType));
  }

  /** A copy that reads only what is there, from views that it adds to `views`. Undefined if it is compressed. */
  #check(json: Field, views: GLTF.IBufferView[]): GLTF.IAccessor | undefined {
    let isCompressed = false;
    const locate = (part: Field, count: number, elementBytes: number) => {
      const view = part.get('bufferView').lookUp(this.#root.get('bufferViews'));
      const buffer = view.get('buffer').indexIn(this.#root.get('buffers'));
      const bytes = this.#buffers[buffer];
      const start = view.get('byteOffset').integer(0);
      const byteLength = view.get('byteLength').integer();
      const byteStride = view.get('byteStride').integer(0) || elementBytes;
      const byteOffset = part.get('byteOffset').integer(0);
      if (!bytes && isMeshopt(view)) isCompressed = true;
      else if (start + byteLength > (bytes?.length ?? -1)) view.fail(`runs past the end of buffers[${buffer}]`);
      if (byteStride < elementBytes) view.get('byteStride').expected(`at least ${elementBytes} for ${json.path}`);
      if (byteOffset + (count - 1) * byteStride + elementBytes > byteLength) {
        part.fail(`runs past the end of ${view.path}`);
      }
      if (!isCompressed) views.push({ buffer, byteOffset: start, byteLength, byteStride });
      return { bufferView: views.length - 1, byteOffset };
    };

    const type = json.get('type').choice(['SCALAR', 'VEC3', 'VEC4']);
    const componentType = json.get('componentType').choice(COMPONENT_TYPES);
    const count = json.get('count').integer();
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    const accessor: GLTF.IAccessor = { type, componentType, count, normalized: json.get('normalized').flag() };
    if (json.get('bufferView').exists) Object.assign(accessor, locate(json, count, size));
    const sparse = json.get('sparse');
    if (sparse.exists) {
      const changes = sparse.get('count').integer();
      const indices = sparse.get('indices');
      const indexType = indices.get('componentType').choice(INDEX_TYPES);
      accessor.sparse = {
        count: changes,
        indices: { componentType: indexType, ...locate(indices, changes, Accessor.getComponentSize(indexType)) },
        values: locate(sparse.get('values'), changes, size),
      };
      if (!isCompressed) this.#checkSparseIndices(indices, accessor.sparse, views, count);
    }
    return isCompressed ? undefined : accessor;
  }

  #checkSparseIndices(json: Field, sparse: GLTF.IAccessorSparse, views: GLTF.IBufferView[], limit: number): void {
    const { bufferView, byteOffset = 0, componentType } = sparse.indices;
    const { buffer, byteOffset: start = 0, byteStride = 0 } = views[bufferView];
    const bytes = (this.#buffers[buffer] as Uint8Array).subarray(start + byteOffset);
    const size = Accessor.getComponentSize(componentType);
    for (let at = 0; at < sparse.count; at++) {
      let index = 0;
      for (let byte = 0; byte < size; byte++) index += bytes[at * byteStride + byte] * 256 ** byte;
      if (index >= limit) json.fail(`holds ${index}, but the accessor has ${limit} elements`);
    }
  }
}

export function refuseCompressed(field: Field, method: string): never {
  field.fail(`is compressed with ${method}, which cannot be read: export it without mesh compression`, 'unsupported');
}
