import { type Field, quote } from '../base/field.js';
import type { Warnings } from '../base/warnings.js';
import { type NodeTree, RIGID_BODIES, type SceneNode } from './tree.js';

const HANDLED = new Set([
  ...[RIGID_BODIES, 'KHR_implicit_shapes', 'KHR_collision_shapes', 'KHR_mesh_quantization', 'EXT_mesh_gpu_instancing'],
  ...['KHR_draco_mesh_compression', 'EXT_meshopt_compression', 'KHR_meshopt_compression'],
]);
const RENDERING_ONLY = /material|texture|image|light|techniques|audio|xmp|visibility/i;
const OTHER_PHYSICS = /physics|rigid_?bod|colli(der|sion)/i;

/** Warns of the extensions, nodes and animations that may matter to physics, but that the import ignores. */
export function warnOfIgnored(
  root: Field,
  tree: NodeTree,
  isWanted: (node: SceneNode) => boolean,
  warnings: Warnings,
): void {
  const names = (key: string): string[] => Array.from(root.get(key).items(), (name) => name.string());
  const required = names('extensionsRequired').filter((name) => !RENDERING_ONLY.test(name));
  for (const name of [...required, ...names('extensionsUsed').filter((name) => OTHER_PHYSICS.test(name))]) {
    if (!HANDLED.has(name)) warnings.add(`the extension ${quote(name)} is not read`);
  }

  for (const node of tree.all) {
    if (!node.inScene && isWanted(node)) warnings.about(node)("left out, as it is not in the file's default scene");
  }

  const animated = new Set<SceneNode | undefined>();
  for (const animation of root.get('animations').items()) {
    for (const channel of animation.get('channels').items()) {
      const target = channel.get('target').get('node');
      if (target.exists) animated.add(tree.find(target));
    }
  }
  for (const node of tree.scene) {
    if (animated.has(node.parent)) animated.add(node);
    if (animated.has(node) && isWanted(node)) warnings.about(node)('its animation is not played');
  }
}
