import { PhysicsError } from '@anyphys/core';
import { type Field, reasonOf } from '../base/field.js';
import type { Buffers } from '../input/buffers.js';
import { Accessor, type Codec, MathUtils } from '../vendor/gltf-transform.js';
import { DRACO, GltfSubset, INDEX_TYPES, readLayout } from './subset.js';

/** Accessors may overlap or have no data, so a small file can ask for any amount of memory. */
const MAX_NUMBERS = 1 << 28;

/** A mesh primitive, and which of its vertex attributes are needed. */
export interface PrimitiveRequest {
  readonly json: Field;
  readonly semantics: readonly string[];
}

/** The numbers behind a file's geometry. Decoding is asynchronous, so it is all done before the first `read`. */
export class Accessors {
  readonly #root: Field;
  readonly #buffers: Buffers;
  readonly #byIndex = new Map<number, Accessor>();
  /** Draco data belongs to a primitive, not to an accessor, so it is found by the path of the reference to it. */
  readonly #byReference = new Map<string, Accessor>();
  #numbers = 0;

  constructor(root: Field, buffers: Buffers) {
    this.#root = root;
    this.#buffers = buffers;
  }

  /** Decodes the indices and attributes of `primitives`, and the accessors that `others` point to. */
  async decode(primitives: readonly PrimitiveRequest[], others: readonly Field[]): Promise<void> {
    let draco: Codec | undefined;
    const references = [...others];
    for (const primitive of primitives) {
      const { json, semantics } = primitive;
      const compressed = semantics.filter((semantic) => this.#isOnlyInDraco(json, semantic));
      if (compressed.length > 0) {
        draco ??= await loadCodec('Draco', () => import('../vendor/draco.js'));
        await this.#decodeDraco({ json, semantics: compressed }, draco);
      }
      references.push(json.get('indices'), ...semantics.map((semantic) => json.get('attributes').get(semantic)));
    }
    await this.#decodeStored(references.filter((reference) => reference.exists && !this.isFromDraco(reference)));
  }

  isFromDraco(reference: Field): boolean {
    return this.#byReference.has(reference.path);
  }

  /** Equal for references that read the same data in the same way, even through different accessors. */
  identify(primitive: Field, semantic: string, reference = primitive.get('attributes').get(semantic)): string {
    const json = reference.lookUp(this.#root.get('accessors'));
    if (json.get('sparse').exists) return json.path;
    const draco = primitive.extension(DRACO);
    const place = this.isFromDraco(reference)
      ? [DRACO, draco.get('bufferView').integer(), draco.get('attributes').get(semantic).integer()]
      : [json.get('bufferView').given?.integer(), json.get('byteOffset').integer(0)];
    return `${place} ${Object.values(readLayout(json))}`;
  }

  /** A flat list, with normalised integers turned into fractions. A SCALAR accessor must hold indices. */
  read(reference: Field, type: 'SCALAR' | 'VEC3' | 'VEC4' | 'MAT4'): ArrayLike<number> {
    const accessor = this.#byReference.get(reference.path) ?? (this.#byIndex.get(reference.integer()) as Accessor);
    const array: ArrayLike<number> = accessor.getArray() ?? [];
    if (type === 'SCALAR' && this.isFromDraco(reference)) return array;
    const json = reference.lookUp(this.#root.get('accessors'));
    json.get('type').choice([type]);
    if (type === 'SCALAR') json.get('componentType').choice(INDEX_TYPES);
    if (array.length % accessor.getElementSize()) json.fail(`is a ${type}, but its Draco data is not`);
    for (let at = 0; at < array.length; at++) {
      if (!Number.isFinite(array[at])) json.fail(`holds ${array[at]}: repair the mesh, and export it again`);
    }
    if (type === 'SCALAR' || !accessor.getNormalized()) return array;
    const componentType = accessor.getComponentType();
    if (componentType === 5125) json.get('normalized').expected('false for 32-bit integers');
    return Float64Array.from(array, (value) => MathUtils.decodeNormalizedInt(value, componentType));
  }

  /** A file may hold an uncompressed copy as well, which needs no decoder. */
  #isOnlyInDraco(primitive: Field, semantic: string): boolean {
    if (!primitive.extension(DRACO).exists) return false;
    return !primitive.get('attributes').get(semantic).lookUp(this.#root.get('accessors')).get('bufferView').exists;
  }

  async #decodeDraco({ json, semantics }: PrimitiveRequest, codec: Codec): Promise<void> {
    const subset = new GltfSubset(this.#root, this.#buffers);
    subset.addDracoPrimitive(json, semantics);
    const decoded = await subset.read(codec).catch((cause) => refuseDamaged(json, 'has Draco', cause));
    const references = [json.get('indices'), ...semantics.map((semantic) => json.get('attributes').get(semantic))];
    for (const [at, { path }] of references.entries()) {
      this.#count(decoded[at].getArray()?.length ?? 0);
      this.#byReference.set(path, decoded[at]);
    }
  }

  async #decodeStored(references: readonly Field[]): Promise<void> {
    const list = this.#root.get('accessors');
    const subset = new GltfSubset(this.#root, this.#buffers);
    const added = Array.from(new Set(references.map((reference) => reference.indexIn(list))), (index) => {
      const json = list.item(index);
      const places = subset.addAccessor(json);
      const count = json.get('count').integer();
      const size = Accessor.getElementSize(json.get('type').string() as 'SCALAR');
      this.#count(size * count + json.get('sparse').get('count').integer(0));
      return { index, json, count, ...places };
    });
    const meshopt = subset.needsMeshopt ? await loadCodec('meshopt', () => import('../vendor/meshopt.js')) : undefined;
    const decoded = await subset
      .read(meshopt)
      .catch((cause) => refuseDamaged(this.#root.get('bufferViews'), meshopt ? 'have meshopt' : 'have', cause));
    for (const { index, json, count, values, sparseIndices } of added) {
      this.#byIndex.set(index, decoded[values]);
      if (sparseIndices === undefined) continue;
      const wrong = decoded[sparseIndices].getArray()?.find((element: number) => element >= count);
      if (wrong === undefined) continue;
      json.get('sparse').get('indices').fail(`holds ${wrong}, but the accessor has ${count} elements`);
    }
  }

  #count(numbers: number): void {
    this.#numbers += numbers;
    if (this.#numbers <= MAX_NUMBERS) return;
    this.#root.get('accessors').fail(`hold over ${MAX_NUMBERS} numbers: simplify the meshes`, 'capacity');
  }
}

async function loadCodec(name: string, load: () => Promise<{ createCodec(): Promise<Codec> }>): Promise<Codec> {
  try {
    return await (await load()).createCodec();
  } catch (cause) {
    throw new PhysicsError('load-failed', `the ${name} decoder could not be loaded: ${reasonOf(cause)}`, { cause });
  }
}

function refuseDamaged(field: Field, kind: string, cause: unknown): never {
  field.fail(`${kind} data that cannot be decoded (${reasonOf(cause)}): export it again`, 'invalid-file', { cause });
}
