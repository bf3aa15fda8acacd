import type { Field } from '../base/field.js';
import type { Matrix } from '../base/transforms.js';
import type { NodeTree, SceneNode } from '../nodes/tree.js';
import type { Accessors } from './accessors.js';
import { readInstances } from './instances.js';
import { applySkin, readJointMatrices, skinSemantics } from './skins.js';
import { DRACO } from './subset.js';
import { Welder } from './weld.js';

const TRIANGLES = 4;
const STRIP = 5;
const FAN = 6;
const MODES = [0, 1, 2, 3, TRIANGLES, STRIP, FAN];
const MAX_CORNERS = 3 * 8_400_000;

/** All the primitives of a glTF mesh as one. */
export interface Mesh {
  readonly key: string;
  readonly vertices: readonly number[];
  readonly indices: readonly number[];
  /** Whether some of its vertices came from points or lines. */
  readonly hasLines: boolean;
}

/** Reads each mesh once. Entries of `meshes` that differ only in how they look, such as by material, are one mesh. */
export class Meshes {
  readonly #root: Field;
  readonly #tree: NodeTree;
  readonly #accessors: Accessors;
  readonly #byEntry = new Map<string, Mesh>();
  readonly #bySource = new Map<string, Mesh>();

  constructor(root: Field, tree: NodeTree, accessors: Accessors) {
    this.#root = root;
    this.#tree = tree;
    this.#accessors = accessors;
  }

  /** The mesh that `reference` points to, with its default morph weights. */
  get(reference: Field): Mesh {
    return this.#read(reference);
  }

  /** A node's mesh, with the node's morph weights and skin. If it is skinned, its vertices are in world space. */
  drawnBy({ json }: SceneNode): Mesh {
    return this.#read(json.get('mesh'), json.get('weights').given, json.get('skin').given);
  }

  /** The transform of each GPU instance in the node's space. Undefined if the node is not instanced. */
  instancesOf({ json }: SceneNode): Matrix[] | undefined {
    return readInstances(json, this.#accessors);
  }

  #read(reference: Field, nodeWeights?: Field, skin?: Field): Mesh {
    const json = reference.lookUp(this.#root.get('meshes'));
    const weights = (nodeWeights ?? json.get('weights')).items().map((weight) => weight.number());
    const key = `${json.path} ${weights} ${skin?.integer()}`;
    let mesh = this.#byEntry.get(key);
    if (mesh) return mesh;
    const parts = primitivesOf(json).map((primitive) => this.#sourceOf(primitive, weights, skin));
    const source = JSON.stringify([parts, skin?.integer()]);
    mesh = this.#bySource.get(source) ?? { key, ...this.#merge(json, weights, skin) };
    this.#bySource.set(source, mesh);
    this.#byEntry.set(key, mesh);
    return mesh;
  }

  /** Everything that `#merge` reads from a primitive. */
  #sourceOf(primitive: Field, weights: readonly number[], skin: Field | undefined): unknown[] {
    const accessors = this.#accessors;
    const semantics = ['POSITION', ...(skin ? skinSemantics(primitive).flat() : [])];
    const indices = primitive.get('indices');
    return [
      semantics.map((semantic) => accessors.identify(primitive, semantic)),
      accessors.isFromDraco(indices)
        ? primitive.extension(DRACO).get('bufferView').integer()
        : [
            primitive.get('mode').choice(MODES, TRIANGLES),
            indices.exists && accessors.identify(primitive, '', indices),
          ],
      morphsOf(primitive, weights).map(({ morph, weight }) => [weight, accessors.identify(primitive, '', morph)]),
    ];
  }

  #merge(json: Field, weights: readonly number[], skin: Field | undefined): Omit<Mesh, 'key'> {
    let joints: Matrix[] | undefined;
    let total = 0;
    let distinct = 0;
    const primitives = primitivesOf(json).map((primitive) => {
      let positions = this.#morphedPositions(primitive, weights);
      let isMirrored = false;
      if (skin && skinSemantics(primitive).length > 0) {
        joints ??= readJointMatrices(skin.lookUp(this.#root.get('skins')), this.#tree, this.#accessors);
        ({ positions, isMirrored } = applySkin(primitive, positions, joints, this.#accessors));
      }
      const reference = primitive.get('indices');
      const isDraco = this.#accessors.isFromDraco(reference);
      const order = reference.exists || isDraco ? this.#accessors.read(reference, 'SCALAR') : undefined;
      const count = order?.length ?? positions.length / 3;
      total += count;
      distinct += Math.min(count, positions.length / 3);
      if (total > MAX_CORNERS) json.fail(`has over ${MAX_CORNERS / 3} triangles: simplify or split it`, 'capacity');
      // Draco decodes a strip to separate triangles.
      const mode = isDraco ? TRIANGLES : primitive.get('mode').choice(MODES, TRIANGLES);
      return { positions, reference, order, count, mode, isMirrored };
    });

    const welder = new Welder(distinct);
    const indices: number[] = [];
    for (const { positions, reference, order, count, mode, isMirrored } of primitives) {
      const corners = new Uint32Array(count);
      for (let corner = 0; corner < count; corner++) {
        const at = 3 * (order ? order[corner] : corner);
        if (at >= positions.length) {
          reference.fail(`points to vertex ${at / 3}, but there are only ${positions.length / 3} vertices`);
        }
        corners[corner] = welder.indexOf(positions[at], positions[at + 1], positions[at + 2]);
      }
      if (mode >= TRIANGLES) addTriangles(corners, mode, isMirrored, indices);
    }
    return { vertices: welder.vertices, indices, hasLines: primitives.some(({ mode }) => mode < TRIANGLES) };
  }

  #morphedPositions(primitive: Field, weights: readonly number[]): ArrayLike<number> {
    const reference = primitive.get('attributes').get('POSITION');
    let positions = this.#accessors.read(reference, 'VEC3');
    for (const { morph, weight } of morphsOf(primitive, weights)) {
      const moves = this.#accessors.read(morph, 'VEC3');
      if (moves.length !== positions.length) morph.fail(`must have as many vertices as ${reference.path}`);
      positions = Float64Array.from(positions).map((value, at) => value + weight * moves[at]);
    }
    return positions;
  }
}

function primitivesOf(mesh: Field): Field[] {
  const primitives = mesh.get('primitives').items();
  return primitives.filter((primitive) => primitive.get('attributes').get('POSITION').exists);
}

/** The morph targets that move a primitive's vertices. */
function morphsOf(primitive: Field, weights: readonly number[]): { morph: Field; weight: number }[] {
  return primitive
    .get('targets')
    .items()
    .map((target, index) => ({ morph: target.get('POSITION'), weight: weights[index] }))
    .filter(({ morph, weight }) => weight && morph.exists);
}

/** Skips triangles that repeat a corner, as those that join two strips do. */
function addTriangles(corners: Uint32Array, mode: number, isMirrored: boolean, out: number[]): void {
  for (let at = 0; at + 2 < corners.length; at += mode === TRIANGLES ? 3 : 1) {
    const flip = (mode === STRIP ? at % 2 : 0) ^ Number(isMirrored);
    const a = corners[mode === FAN ? 0 : at];
    const b = corners[at + 1 + flip];
    const c = corners[at + 2 - flip];
    if (a !== b && b !== c && c !== a) out.push(a, b, c);
  }
}
