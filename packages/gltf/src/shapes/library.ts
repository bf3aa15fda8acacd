import { PhysicsError, type Pose } from '@anyphys/core';
import type { Field } from '../base/field.js';
import { diagonalOf, IDENTITY, type Matrix, multiply, ORIGIN, type Placement } from '../base/transforms.js';
import type { Warnings } from '../base/warnings.js';
import { instanceReferences } from '../geometry/instances.js';
import type { Mesh, Meshes } from '../geometry/meshes.js';
import { findColliderSources, geometryOf, isOwnMesh } from '../geometry/used.js';
import type { NodeTree, SceneNode } from '../nodes/tree.js';
import { implicitShape } from './implicit.js';
import { mergeParts, type Part } from './merge.js';
import type { ShapeTable } from './table.js';

/** An engine builds each scale of a mesh separately, so a small file can ask for any amount of memory. */
const MAX_NUMBERS = 1 << 27;
/** Visiting a node or an instance counts as this many numbers. */
const VISIT = 64;
/** A copy of a mesh with no more vertices than this costs about as much as a collider that refers to it. */
const FEW_VERTICES = 32;
const WORLD: Placement = { ...ORIGIN, stretch: IDENTITY };

/** What a collider is for, which decides whether it may be hollow. */
export type Role = 'scenery' | 'dynamic' | 'trigger';

/** The name of a shape, and its pose in the world. */
export interface PlacedShape {
  readonly name: string;
  readonly pose: Pose;
}

/** Works out the shapes that each node's collider or trigger needs, and adds them to a table. */
export class ShapeLibrary {
  readonly #table: ShapeTable;
  readonly #implicit: Field;
  readonly #tree: NodeTree;
  readonly #meshes: Meshes;
  readonly #warnings: Warnings;
  #uses: Map<Mesh, number> | undefined;
  #numbers = 0;
  /** Set if dynamic meshes are to be decomposed. It gets their names, and a node that uses each. */
  concave: Map<string, SceneNode> | undefined;
  #isConcave = false;

  constructor(root: Field, tree: NodeTree, meshes: Meshes, table: ShapeTable, warnings: Warnings) {
    // KHR_collision_shapes is the extension's earlier name.
    const extension = root.extension('KHR_collision_shapes').given ?? root.extension('KHR_implicit_shapes');
    this.#implicit = extension.get('shapes');
    this.#tree = tree;
    this.#meshes = meshes;
    this.#table = table;
    this.#warnings = warnings;
  }

  /** The shapes of a node's `collider` or `trigger`. There are several if its mesh is instanced. */
  ofGeometry(node: SceneNode, owner: Field, role: Role): PlacedShape[] {
    const geometry = geometryOf(owner);
    const [shape, source, mesh] = ['shape', 'node', 'mesh'].map((key) => geometry.get(key).given);
    const warn = this.#warnings.about(node);
    const usesOwnMesh = !shape && (source ? this.#tree.find(source) === node : mesh && isOwnMesh(node, mesh));
    if (!usesOwnMesh && instanceReferences(node.json).some(({ exists }) => exists)) {
      warn("its shape is placed once, not at each GPU instance, as it is not the node's own mesh");
    }
    if (shape) return this.#ofImplicit(node, shape.lookUp(this.#implicit), role !== 'scenery');

    const asksForHull = geometry.get('convexHull').flag();
    this.#isConcave = !!this.concave && role === 'dynamic' && !asksForHull;
    const isHull = asksForHull || (role !== 'scenery' && !this.#isConcave);
    let shapes: PlacedShape[];
    if (source) shapes = this.#ofSubtree(node, this.#tree.find(source), isHull);
    else if (!mesh) return owner.get('geometry').fail('must name a shape, a node or a mesh');
    else if (usesOwnMesh) shapes = this.ofDrawnMesh(node, isHull);
    else shapes = this.#ofParts(node, [{ mesh: this.#meshes.get(mesh), matrix: IDENTITY }], node.placement, isHull);
    this.#isConcave = false;
    if (shapes.length > 0 && isHull && !asksForHull) {
      const reason = role === 'dynamic' ? 'a dynamic body must be solid' : 'a trigger is a volume';
      warn(`its triangle mesh is replaced by its convex hull, as ${reason}`);
    }
    return shapes;
  }

  /** The mesh that a node draws, wherever it is drawn. */
  ofDrawnMesh(node: SceneNode, isHull = false): PlacedShape[] {
    const parts = [{ mesh: this.#meshOf(node, node), matrix: IDENTITY }];
    if (node.isSkinned) return this.#ofParts(node, parts, WORLD, isHull);
    const placements = this.#meshes.instancesOf(node)?.map((instance) => node.placeWith(instance)) ?? [node.placement];
    return placements.flatMap((placement) => this.#ofParts(node, parts, placement, isHull));
  }

  #ofImplicit(node: SceneNode, json: Field, mustBeSolid: boolean): PlacedShape[] {
    const { stretch } = node.placement;
    // Each scale is geometry of its own, since scaling can change an implicit shape's type.
    const key = `${json.path} ${mustBeSolid && json.get('type').string() === 'plane'} ${stretch}`;
    const name = this.#table.add(node, key, stretch, (warn) => implicitShape(json, stretch, mustBeSolid, warn));
    return name ? [{ name, pose: node.placement }] : [];
  }

  #meshOf(source: SceneNode, user: SceneNode): Mesh {
    if (source.isSkinned) this.#warnings.about(user)('its skinned mesh is fixed in the pose that its joints start in');
    return this.#meshes.drawnBy(source);
  }

  /** The meshes of `source` and its descendants, for a collider on `user`. */
  #ofSubtree(user: SceneNode, source: SceneNode, isHull: boolean): PlacedShape[] {
    const merged: Part[] = [];
    const skinned: Part[] = [];
    const separate: PlacedShape[] = [];
    const frame = this.#transformOfSource(user, source);
    const pending: [SceneNode, Matrix][] = [[source, IDENTITY]];
    for (const [node, matrix] of pending) {
      this.#charge(user, VISIT);
      for (const child of node.children) pending.push([child, multiply(matrix, child.local)]);
      if (!node.json.get('mesh').exists) continue;
      const mesh = this.#meshOf(node, user);
      const whole = { mesh, matrix: IDENTITY };
      if (node.isSkinned) {
        skinned.push(whole);
        continue;
      }
      const instances = this.#meshes.instancesOf(node);
      for (const instance of instances ?? [IDENTITY]) {
        const part = { mesh, matrix: multiply(matrix, instance) };
        // Merging would copy a repeated mesh once for each use. But a hull has to be one piece to span its parts.
        if (instances)
          separate.push(...this.#ofParts(user, [whole], user.placeWith(multiply(frame, part.matrix)), isHull));
        else if (!isHull && this.#isWorthSharing(mesh)) separate.push(...this.#ofGroup(user, frame, [part], isHull));
        else merged.push(part);
      }
    }
    const hasOthers = skinned.length + separate.length > 0;
    return [
      ...(merged.length > 0 || !hasOthers ? this.#ofGroup(user, frame, merged, isHull) : []),
      ...(skinned.length > 0 ? this.#ofParts(user, skinned, WORLD, isHull) : []),
      ...separate,
    ];
  }

  #isWorthSharing(mesh: Mesh): boolean {
    if (mesh.vertices.length <= 3 * FEW_VERTICES) return false;
    if (!this.#uses) {
      this.#uses = new Map();
      for (const node of new Set(findColliderSources(this.#tree).nodes)) {
        const drawn = node.json.get('mesh').exists && this.#meshes.drawnBy(node);
        if (drawn) this.#uses.set(drawn, (this.#uses.get(drawn) ?? 0) + 1);
      }
    }
    return (this.#uses.get(mesh) ?? 0) > 1;
  }

  /**
   * One shape of `parts`, which are in `frame` within `user`. As much of their transform as gives no shear goes into the
   * shape's placement instead of its vertices, so that other copies can refer to it.
   */
  #ofGroup(user: SceneNode, frame: Matrix, parts: readonly Part[], isHull: boolean): PlacedShape[] {
    const inUser = parts.map(({ mesh, matrix }) => ({ mesh, matrix: multiply(frame, matrix) }));
    const choices: [Matrix, readonly Part[]][] = [[frame, parts]];
    if (parts.length === 1) choices.unshift([inUser[0].matrix, [{ mesh: parts[0].mesh, matrix: IDENTITY }]]);
    for (const [offset, inner] of choices) {
      const placement = offset === IDENTITY ? user.placement : user.placeWith(offset);
      if (diagonalOf(placement.stretch)) return this.#ofParts(user, inner, placement, isHull);
    }
    return this.#ofParts(user, inUser, user.placement, isHull);
  }

  /** In the space of `user`. A node elsewhere in the scene only lends its mesh, so its own transform is ignored. */
  #transformOfSource(user: SceneNode, source: SceneNode): Matrix {
    if (!user.isAncestorOf(source)) return source.inScene ? IDENTITY : source.local;
    let matrix = IDENTITY;
    for (let node = source; node !== user; node = node.parent as SceneNode) {
      this.#charge(user, VISIT);
      matrix = multiply(node.local, matrix);
    }
    return matrix;
  }

  #ofParts(node: SceneNode, parts: readonly Part[], placement: Placement, isHull: boolean): PlacedShape[] {
    const { stretch } = placement;
    this.#charge(node, VISIT * parts.length);
    const key = `${isHull} ${this.#isConcave} ${parts.map(({ mesh, matrix }) => `${mesh.key} ${matrix}`).join(' ')}`;
    const name = this.#table.add(node, key, stretch, (warn) => {
      for (const { mesh } of parts) this.#charge(node, mesh.vertices.length + mesh.indices.length);
      return mergeParts(parts, stretch, isHull, warn);
    });
    if (name && this.#isConcave) this.concave?.set(name, node);
    return name ? [{ name, pose: placement }] : [];
  }

  #charge(node: SceneNode, numbers: number): void {
    this.#numbers += numbers;
    if (this.#numbers <= MAX_NUMBERS) return;
    throw new PhysicsError('capacity', `${node.label}: the file has too much geometry: give it simpler colliders`);
  }
}
