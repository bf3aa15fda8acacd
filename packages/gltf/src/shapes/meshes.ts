import { pointAt, toArray, ZERO } from '@anyphys/core/math';
import { type Accessors, refuseCompressed } from '../format/accessors.js';
import type { Field } from '../format/field.js';
import type { SceneNode } from '../format/nodes.js';
import { compose, IDENTITY, type Matrix, ONES } from '../transforms.js';
import { Welder } from './weld.js';

const TRIANGLES = 4;
const STRIP = 5;
const FAN = 6;
const INSTANCING = 'EXT_mesh_gpu_instancing';
const INSTANCE_PARTS = ['TRANSLATION', 'ROTATION', 'SCALE'];
const MAX_CORNERS = 3 * 8_400_000;
const MAX_INSTANCES = 1_000_000;

/** All the primitives of a glTF mesh as one. */
export interface Mesh {
  readonly key: string;
  readonly vertices: readonly number[];
  readonly indices: readonly number[];
  /** Whether some of its vertices came from points or lines. */
  readonly hasLines: boolean;
}

/** Every reference to an accessor that `Meshes` may follow. */
export function geometryReferences(root: Field): Field[] {
  const primitives = root
    .get('meshes')
    .items()
    .flatMap((mesh) => mesh.get('primitives').items());
  const ofMeshes = primitives.flatMap((primitive) => [
    primitive.get('indices'),
    ...[primitive.get('attributes'), ...primitive.get('targets').items()].map((set) => set.get('POSITION')),
  ]);
  return [...ofMeshes, ...root.get('nodes').items().flatMap(instanceReferences)].filter(({ exists }) => exists);
}

function instanceReferences(node: Field): Field[] {
  const attributes = node.extension(INSTANCING).get('attributes');
  return INSTANCE_PARTS.map((part) => attributes.get(part));
}

/** Reads each mesh once. */
export class Meshes {
  readonly #list: Field;
  readonly #accessors: Accessors;
  readonly #read = new Map<string, Mesh>();

  constructor(root: Field, accessors: Accessors) {
    this.#list = root.get('meshes');
    this.#accessors = accessors;
  }

  /** The mesh that `reference` points to, morphed by a node's `weights` or else by its own. */
  get(reference: Field, weights?: Field): Mesh {
    const json = reference.lookUp(this.#list);
    const amounts = (weights?.given ?? json.get('weights')).items().map((weight) => weight.number());
    const key = `${json.path} ${amounts}`;
    const mesh = this.#read.get(key) ?? { key, ...this.#merge(json, amounts) };
    this.#read.set(key, mesh);
    return mesh;
  }

  /** Where a node draws its mesh, in its own space: once, unless it is instanced. */
  instancesOf({ json }: SceneNode): Matrix[] {
    const [moves, turns, scales] = instanceReferences(json).map((reference, part) =>
      reference.exists ? this.#accessors.read(reference, part === 1 ? 'VEC4' : 'VEC3') : undefined,
    );
    const counts = [moves, turns, scales].flatMap((list, part) => (list ? list.length / (part === 1 ? 4 : 3) : []));
    if (counts.length === 0) return [IDENTITY];
    const extension = json.extension(INSTANCING);
    if (new Set(counts).size > 1) extension.fail('has attributes of different lengths');
    if (counts[0] > MAX_INSTANCES) extension.fail(`has over ${MAX_INSTANCES} instances: use fewer`, 'capacity');
    return Array.from({ length: counts[0] }, (_, index) => {
      const turn = turns ? [...toArray(pointAt(turns, 4 * index)), turns[4 * index + 3]] : [0, 0, 0, 1];
      const [x, y, z, w] = turn.map((part) => part / (Math.hypot(...turn) || 1));
      const translation = moves ? toArray(pointAt(moves, 3 * index)) : ZERO;
      return compose(translation, { x, y, z, w }, scales ? toArray(pointAt(scales, 3 * index)) : ONES);
    });
  }

  #merge(json: Field, weights: readonly number[]): Omit<Mesh, 'key'> {
    let total = 0;
    let distinct = 0;
    const primitives = json
      .get('primitives')
      .items()
      .filter((primitive) => primitive.get('attributes').get('POSITION').exists)
      .map((primitive) => {
        const positions = this.#positionsOf(primitive, weights);
        const reference = primitive.get('indices');
        const order = reference.exists ? this.#accessors.read(reference, 'SCALAR') : undefined;
        const count = order?.length ?? positions.length / 3;
        total += count;
        distinct += Math.min(count, positions.length / 3);
        if (total > MAX_CORNERS) json.fail(`has over ${MAX_CORNERS / 3} triangles: simplify or split it`, 'capacity');
        return { positions, reference, order, count, mode: primitive.get('mode').choice([0, 1, 2, 3, 4, 5, 6], 4) };
      });

    const welder = new Welder(distinct);
    const indices: number[] = [];
    for (const { positions, reference, order, count, mode } of primitives) {
      const corners = new Uint32Array(count);
      for (let corner = 0; corner < count; corner++) {
        const at = 3 * (order ? order[corner] : corner);
        if (at >= positions.length) {
          reference.fail(`points to vertex ${at / 3}, but there are only ${positions.length / 3} vertices`);
        }
        corners[corner] = welder.indexOf(positions[at], positions[at + 1], positions[at + 2]);
      }
      if (mode >= TRIANGLES) addTriangles(corners, mode, indices);
    }
    return { vertices: welder.vertices, indices, hasLines: primitives.some(({ mode }) => mode < TRIANGLES) };
  }

  #positionsOf(primitive: Field, weights: readonly number[]): ArrayLike<number> {
    const reference = primitive.get('attributes').get('POSITION');
    if (primitive.extension('KHR_draco_mesh_compression').exists && !this.#accessors.isStored(reference)) {
      refuseCompressed(primitive, 'Draco');
    }
    let positions = this.#accessors.read(reference, 'VEC3');
    for (const [index, target] of primitive.get('targets').items().entries()) {
      const morph = target.get('POSITION');
      if (!weights[index] || !morph.exists) continue;
      const moves = this.#accessors.read(morph, 'VEC3');
      if (moves.length !== positions.length) morph.fail(`must have as many vertices as ${reference.path}`);
      positions = Float64Array.from(positions).map((value, at) => value + weights[index] * moves[at]);
    }
    return positions;
  }
}

/** Skips triangles that repeat a corner, as those that join two strips do. */
function addTriangles(corners: Uint32Array, mode: number, out: number[]): void {
  for (let at = 0; at + 2 < corners.length; at += mode === TRIANGLES ? 3 : 1) {
    const flip = mode === STRIP ? at % 2 : 0;
    const a = corners[mode === FAN ? 0 : at];
    const b = corners[at + 1 + flip];
    const c = corners[at + 2 - flip];
    if (a !== b && b !== c && c !== a) out.push(a, b, c);
  }
}
