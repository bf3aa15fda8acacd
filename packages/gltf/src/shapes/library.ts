import { PhysicsError, type PhysicsShape } from '@anyphys/core';
import { cross, dot, length, pointAt, sub } from '@anyphys/core/math';
import type { Field } from '../format/field.js';
import type { NodeTree, SceneNode } from '../format/nodes.js';
import { IDENTITY, isMirror, type Matrix, multiply, transformPoints } from '../transforms.js';
import type { Warn, Warnings } from '../warnings.js';
import { hullOf, SMALLEST } from './hulls.js';
import { implicitShape } from './implicit.js';
import type { Mesh, Meshes } from './meshes.js';

/** Every scale of a mesh is a copy of it, so a small file can ask for any amount of memory. */
const MAX_NUMBERS = 2 ** 27;
/** What looking at a node or an instance counts for against that. */
const VISIT = 64;

/** What a collider is for, which decides whether it may be hollow. */
export type Role = 'scenery' | 'dynamic' | 'trigger';

interface Part {
  readonly mesh: Mesh;
  readonly matrix: Matrix;
}

/** Makes the shapes of a scene file, each once. A method gives a shape's name, or warns and gives undefined. */
export class ShapeLibrary {
  readonly shapes: Record<string, PhysicsShape> = {};
  readonly #made = new Map<string, { name: string | undefined; problems: string[] }>();
  readonly #implicit: Field;
  readonly #tree: NodeTree;
  readonly #meshes: Meshes;
  readonly #warnings: Warnings;
  #numbers = 0;

  constructor(root: Field, tree: NodeTree, meshes: Meshes, warnings: Warnings) {
    // KHR_collision_shapes is the extension's earlier name.
    const extension = root.extension('KHR_collision_shapes').given ?? root.extension('KHR_implicit_shapes');
    this.#implicit = extension.get('shapes');
    this.#tree = tree;
    this.#meshes = meshes;
    this.#warnings = warnings;
  }

  /** The shape of a node's `collider` or `trigger`. */
  ofGeometry(node: SceneNode, owner: Field, role: Role): string | undefined {
    // Early drafts have no `geometry` object, and put its members on the collider.
    const geometry = owner.get('geometry').given ?? owner;
    const { stretch } = node.placement;
    const [shape, source, mesh] = ['shape', 'node', 'mesh'].map((key) => geometry.get(key));
    if (shape.exists) {
      const json = shape.lookUp(this.#implicit);
      const mustBeSolid = role !== 'scenery';
      const key = `${json.path} ${mustBeSolid && json.get('type').string() === 'plane'} ${stretch}`;
      return this.#once(node, key, (warn) => implicitShape(json, stretch, mustBeSolid, warn));
    }
    if (!source.exists && !mesh.exists) owner.get('geometry').fail('must name a shape, a node or a mesh');
    const parts = source.exists
      ? this.#gather(node, this.#tree.find(source))
      : [{ mesh: this.#meshes.get(mesh), matrix: stretch }];
    const isHull = geometry.get('convexHull').flag();
    const name = this.#ofParts(node, parts, isHull || role !== 'scenery');
    if (name && !isHull && role !== 'scenery') {
      const reason = role === 'dynamic' ? 'a dynamic body must be solid' : 'a trigger is a volume';
      this.#warnings.about(node)(`its triangle mesh is replaced by its convex hull, as ${reason}`);
    }
    return name;
  }

  /** The triangles that a node draws. */
  ofDrawnMesh(node: SceneNode, stretch: Matrix): string | undefined {
    return this.#ofParts(node, [{ mesh: this.#meshOf(node, node), matrix: stretch }], false);
  }

  #meshOf(source: SceneNode, user: SceneNode): Mesh {
    if (source.json.get('skin').exists) this.#warnings.about(user)('its skinned mesh is used as it is before skinning');
    return this.#meshes.get(source.json.get('mesh'), source.json.get('weights'));
  }

  /** The meshes of `source` and its descendants, placed for a collider on `user`. */
  #gather(user: SceneNode, source: SceneNode): Part[] {
    // The transform of a node elsewhere in the scene says where that node is, and nothing of this collider.
    let start = source.inScene ? IDENTITY : source.local;
    if (user.isAbove(source)) {
      for (let node = source; node !== user; node = node.parent as SceneNode) {
        this.#spend(user, VISIT);
        start = multiply(node.local, start);
      }
    }
    const parts: Part[] = [];
    const pending: [SceneNode, Matrix][] = [[source, multiply(user.placement.stretch, start)]];
    for (const [node, matrix] of pending) {
      this.#spend(user, VISIT);
      for (const child of node.children) pending.push([child, multiply(matrix, child.local)]);
      if (!node.json.get('mesh').exists) continue;
      const mesh = this.#meshOf(node, user);
      for (const instance of this.#meshes.instancesOf(node)) parts.push({ mesh, matrix: multiply(matrix, instance) });
    }
    return parts;
  }

  #ofParts(node: SceneNode, parts: readonly Part[], isHull: boolean): string | undefined {
    this.#spend(node, VISIT * parts.length);
    const key = `${isHull} ${parts.map(({ mesh, matrix }) => `${mesh.key} ${matrix}`).join(' ')}`;
    return this.#once(node, key, (warn) => {
      const vertices: number[] = [];
      const indices: number[] = [];
      for (const { mesh, matrix } of parts) {
        this.#spend(node, mesh.vertices.length + mesh.indices.length);
        const first = vertices.length / 3;
        transformPoints(matrix, mesh.vertices, vertices);
        if (isHull) continue;
        if (mesh.hasLines) warn('the points and lines of its mesh are left out');
        for (const index of isMirror(matrix) ? mesh.indices.toReversed() : mesh.indices) indices.push(first + index);
      }
      if (isHull) return hullOf(vertices, warn);
      return hasArea(vertices, indices) ? { type: 'triangleMesh', vertices, indices } : undefined;
    });
  }

  #once(node: SceneNode, key: string, make: (warn: Warn) => PhysicsShape | undefined): string | undefined {
    let made = this.#made.get(key);
    if (!made) {
      const problems: string[] = [];
      const shape = make((problem) => problems.push(problem));
      // Named after its first user, so that an error about the shape leads to a node.
      made = { name: shape && `node${node.index}_${this.#made.size}`, problems };
      if (shape && made.name) this.shapes[made.name] = shape;
      else problems.push('its shape is left out, as it is empty, has a scale of 0 or is too small to simulate');
      this.#made.set(key, made);
    }
    for (const problem of made.problems) this.#warnings.about(node)(problem);
    return made.name;
  }

  #spend(node: SceneNode, numbers: number): void {
    this.#numbers += numbers;
    if (this.#numbers <= MAX_NUMBERS) return;
    throw new PhysicsError('capacity', `${node.label}: the file has too much geometry: give it simpler colliders`);
  }
}

/** Whether some triangle is large and wide enough for a scene to keep. */
function hasArea(vertices: readonly number[], indices: readonly number[]): boolean {
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = indices.slice(at, at + 3).map((index) => pointAt(vertices, 3 * index));
    const [ab, ac] = [sub(b, a), sub(c, a)];
    const squares = dot(ab, ab) + dot(ac, ac);
    if (squares > 2 * SMALLEST ** 2 && length(cross(ab, ac)) > 2e-8 * squares) return true;
  }
  return false;
}
