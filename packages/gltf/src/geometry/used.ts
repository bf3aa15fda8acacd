// Finds the geometry that colliders are made of. The rest is only drawn, so it is not decoded and needs no decoder.
import type { Field } from '../base/field.js';
import type { NodeTree, SceneNode } from '../nodes/tree.js';
import type { PrimitiveRequest } from './accessors.js';
import { instanceReferences } from './instances.js';
import { skinSemantics } from './skins.js';

/** What a `collider` or `trigger` is made of. Early drafts of the extension have no `geometry` object around it. */
export function geometryOf(owner: Field): Field {
  return owner.get('geometry').given ?? owner;
}

/** Whether `reference` points to the mesh that the node itself draws. */
export function isOwnMesh(node: SceneNode, reference: Field): boolean {
  return node.json.get('mesh').given?.integer() === reference.integer();
}

/** The arguments for `Accessors.decode`. */
export function findUsedGeometry(root: Field, tree: NodeTree, hasPhysics: boolean): [PrimitiveRequest[], Field[]] {
  const { nodes, meshes } = hasPhysics ? findColliderSources(tree) : { nodes: tree.scene, meshes: [] };
  const others: Field[] = [];
  const isSkinned = new Map(meshes.map((reference) => [reference.indexIn(root.get('meshes')), false]));
  const skins = new Set<number>();
  for (const { json } of nodes) {
    if (!json.get('mesh').exists) continue;
    const mesh = json.get('mesh').indexIn(root.get('meshes'));
    const skin = json.get('skin').given?.integer();
    if (skin !== undefined) skins.add(skin);
    isSkinned.set(mesh, isSkinned.get(mesh) || skin !== undefined);
    others.push(...instanceReferences(json));
  }
  for (const skin of skins) others.push(root.get('skins').item(skin).get('inverseBindMatrices'));

  const primitives: PrimitiveRequest[] = [];
  for (const [mesh, withSkin] of isSkinned) {
    for (const json of root.get('meshes').item(mesh).get('primitives').items()) {
      if (!json.get('attributes').get('POSITION').exists) continue;
      primitives.push({ json, semantics: ['POSITION', ...(withSkin ? skinSemantics(json).flat() : [])] });
      for (const target of json.get('targets').items()) others.push(target.get('POSITION'));
    }
  }
  return [primitives, others];
}

/** The nodes whose drawn meshes colliders use, and the meshes that they name directly. */
export function findColliderSources(tree: NodeTree): { nodes: SceneNode[]; meshes: Field[] } {
  const subtrees = new Set<SceneNode>();
  const nodes: SceneNode[] = [];
  const meshes: Field[] = [];
  for (const node of tree.scene) {
    for (const key of ['collider', 'trigger']) {
      const geometry = geometryOf(node.physics.get(key));
      const [shape, source, mesh] = ['shape', 'node', 'mesh'].map((kind) => geometry.get(kind).given);
      if (shape) continue;
      if (source) subtrees.add(tree.find(source));
      else if (mesh && isOwnMesh(node, mesh)) nodes.push(node);
      else if (mesh) meshes.push(mesh);
    }
  }
  // The loop also visits the nodes that it adds.
  for (const node of subtrees) for (const child of node.children) subtrees.add(child);
  return { nodes: [...nodes, ...subtrees], meshes };
}
