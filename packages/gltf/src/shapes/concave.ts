import { PhysicsError, type PhysicsShape, type ShapeLiteralJson } from '@anyphys/core';
import type { Warnings } from '../base/warnings.js';
import type { SceneNode } from '../nodes/tree.js';
import { hullOf } from './hulls.js';

/** Replaces the named meshes with what `decompose` makes of them. Their scaled copies follow, as they refer to them. */
export async function decomposeAll(
  shapes: Record<string, ShapeLiteralJson>,
  names: ReadonlyMap<string, SceneNode>,
  decompose: (mesh: PhysicsShape) => Promise<PhysicsShape>,
  warnings: Warnings,
): Promise<void> {
  for (const [name, node] of names) {
    const mesh = shapes[name];
    if (mesh.type !== 'triangleMesh') continue;
    try {
      shapes[name] = JSON.parse(JSON.stringify(await decompose(mesh)));
    } catch (error) {
      const warn = warnings.about(node);
      const isRefusal = error instanceof PhysicsError && error.message.startsWith('mesh ');
      const hull = isRefusal && hullOf(Array.from(mesh.vertices), warn);
      if (!hull)
        throw new PhysicsError('invalid-argument', `decompose failed on ${node.label}: ${error}`, { cause: error });
      warn('its mesh cannot be decomposed, so it is replaced by its convex hull');
      shapes[name] = hull;
    }
  }
}
