// glTF-Transform decodes a whole file and trusts it: an accessor that is too long reads its neighbour's bytes, and a
// broken texture stops the read. So it is given a small glTF that holds only what the colliders need, and each part is
// checked as it is copied there, while its place in the original file is still known.

import type { Field } from '../base/field.js';
import { type Buffers, MESHOPT, meshoptOf } from '../input/buffers.js';
import { Accessor, type Codec, type GLTF, type JSONDocument, Logger, WebIO } from '../vendor/gltf-transform.js';

export const DRACO = 'KHR_draco_mesh_compression';
export const INDEX_TYPES = [5121, 5123, 5125] as const;
const COMPONENT_TYPES = [5120, 5122, 5126, ...INDEX_TYPES] as const;
/** What all of a file's meshopt data may expand to. */
const MAX_MESHOPT_BYTES = 1 << 30;

export class GltfSubset {
  readonly #root: Field;
  readonly #buffers: Buffers;
  readonly #resources: JSONDocument['resources'] = {};
  readonly #views: GLTF.IBufferView[] = [];
  readonly #viewIndices = new Map<string, number>();
  readonly #accessors: GLTF.IAccessor[] = [];
  readonly #primitives: GLTF.IMeshPrimitive[] = [];
  #meshoptBytes = 0;

  constructor(root: Field, buffers: Buffers) {
    this.#root = root;
    this.#buffers = buffers;
  }

  get needsMeshopt(): boolean {
    return this.#views.some(({ extensions }) => extensions);
  }

  /** Returns the accessor's place in the result of `read`, and that of its sparse indices if it has any. */
  addAccessor(json: Field): { values: number; sparseIndices?: number } {
    const accessor = readLayout(json);
    const size = Accessor.getElementSize(accessor.type) * Accessor.getComponentSize(accessor.componentType);
    if (json.get('bufferView').exists) Object.assign(accessor, this.#locate(json, accessor.count, size));
    const values = this.#accessors.push(accessor) - 1;
    const sparse = json.get('sparse');
    if (!sparse.exists) return { values };

    const count = sparse.get('count').integer();
    const componentType = sparse.get('indices').get('componentType').choice(INDEX_TYPES);
    const place = this.#locate(sparse.get('indices'), count, Accessor.getComponentSize(componentType));
    const indices = { componentType, ...place };
    accessor.sparse = { count, indices, values: this.#locate(sparse.get('values'), count, size) };
    return { values, sparseIndices: this.#accessors.push({ type: 'SCALAR', count, ...indices }) - 1 };
  }

  /** Adds an accessor for the indices of a Draco primitive, and then one for each of `semantics`. */
  addDracoPrimitive(primitive: Field, semantics: readonly string[]): void {
    const draco = primitive.extension(DRACO);
    const add = (accessor: GLTF.IAccessor): number => this.#accessors.push(accessor) - 1;
    const bySemantic = (value: (semantic: string) => number): Record<string, number> =>
      Object.fromEntries(semantics.map((semantic) => [semantic, value(semantic)]));
    const layoutOf = (semantic: string): GLTF.IAccessor =>
      readLayout(primitive.get('attributes').get(semantic).lookUp(this.#root.get('accessors')));
    const ids = bySemantic((semantic) => draco.get('attributes').get(semantic).integer());
    const bufferView = this.#addView(draco.get('bufferView').lookUp(this.#root.get('bufferViews')));
    this.#primitives.push({
      indices: add({ type: 'SCALAR', componentType: 5125, count: 0 }),
      attributes: bySemantic((semantic) => add(layoutOf(semantic))),
      extensions: { [DRACO]: { bufferView, attributes: ids } },
    });
  }

  /** The decoded accessors, in the order in which they were added. */
  async read(codec?: Codec): Promise<Accessor[]> {
    const extensions = codec ? [codec.extension] : [];
    const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(extensions);
    const document = await io.registerDependencies(codec?.dependencies ?? {}).readJSON({
      json: {
        asset: { version: '2.0' },
        extensionsUsed: extensions.map((extension) => extension.EXTENSION_NAME),
        buffers: Object.entries(this.#resources).map(([uri, { byteLength }]) => ({ uri, byteLength })),
        bufferViews: this.#views,
        accessors: this.#accessors,
        meshes: [{ primitives: this.#primitives }],
      },
      resources: this.#resources,
    });
    return document.getRoot().listAccessors();
  }

  /** Checks that the elements of an accessor, or of its sparse indices or values, fit in their buffer view. */
  #locate(json: Field, count: number, elementBytes: number): { bufferView: number; byteOffset: number } {
    const view = json.get('bufferView').lookUp(this.#root.get('bufferViews'));
    const bufferView = this.#addView(view);
    const { byteLength, byteStride = elementBytes } = this.#views[bufferView];
    const byteOffset = json.get('byteOffset').integer(0);
    if (byteStride < elementBytes) view.get('byteStride').expected(`at least ${elementBytes} for ${json.path}`);
    if (byteOffset + (count - 1) * byteStride + elementBytes > byteLength) {
      json.fail(`runs past the end of ${view.path}`);
    }
    return { bufferView, byteOffset };
  }

  /** In the subset, each view has a buffer to itself, with the same index. */
  #addView(json: Field): number {
    const known = this.#viewIndices.get(json.path);
    if (known !== undefined) return known;
    const buffer = this.#views.length;
    const hasPlainData = this.#buffers[json.get('buffer').indexIn(this.#root.get('buffers'))] !== undefined;
    const meshopt = hasPlainData ? undefined : meshoptOf(json);
    const bytes = this.#bytesOf(meshopt ?? json);
    const view: GLTF.IBufferView = { buffer, byteLength: bytes.length };
    view.byteStride = json.get('byteStride').integer(0) || undefined;
    if (meshopt) {
      const layout = readMeshoptLayout(meshopt);
      view.extensions = { [MESHOPT]: { buffer, byteLength: bytes.length, ...layout } };
      view.byteLength = layout.count * layout.byteStride;
      this.#meshoptBytes += view.byteLength;
      if (this.#meshoptBytes > MAX_MESHOPT_BYTES) json.fail('expands to over 1 GiB: simplify the meshes', 'capacity');
    }
    this.#resources[buffer] = bytes as Uint8Array<ArrayBuffer>;
    this.#viewIndices.set(json.path, buffer);
    return this.#views.push(view) - 1;
  }

  #bytesOf(range: Field): Uint8Array {
    const buffer = range.get('buffer').indexIn(this.#root.get('buffers'));
    const bytes = this.#buffers[buffer];
    const start = range.get('byteOffset').integer(0);
    const end = start + range.get('byteLength').integer();
    if (!bytes || end > bytes.length) return range.fail(`runs past the end of buffers[${buffer}]`);
    return bytes.subarray(start, end);
  }
}

export function readLayout(json: Field): GLTF.IAccessor {
  return {
    type: json.get('type').choice(['SCALAR', 'VEC3', 'VEC4', 'MAT4']),
    componentType: json.get('componentType').choice(COMPONENT_TYPES),
    count: json.get('count').integer(),
    normalized: json.get('normalized').flag(),
  };
}

/** The decoder checks none of this, and would write outside its output. */
function readMeshoptLayout(json: Field): { mode: string; filter: string; count: number; byteStride: number } {
  const mode = json.get('mode').choice(['ATTRIBUTES', 'TRIANGLES', 'INDICES']);
  const filters = mode === 'ATTRIBUTES' ? ['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR'] : ['NONE'];
  const filter = json.get('filter').choice(filters, 'NONE');
  const count = json.get('count').integer();
  const stride = json.get('byteStride');
  const byteStride = stride.integer();
  if (mode === 'TRIANGLES' && count % 3) json.get('count').expected('a multiple of 3');
  if (mode !== 'ATTRIBUTES') stride.choice([2, 4]);
  else if (filter !== 'NONE' && filter !== 'EXPONENTIAL') stride.choice(filter === 'QUATERNION' ? [8] : [4, 8]);
  else if (byteStride % 4 || byteStride === 0 || byteStride > 256) stride.expected('a multiple of 4, from 4 to 256');
  return { mode, filter, count, byteStride };
}
