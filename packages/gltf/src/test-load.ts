import { addToScene, nullBackend, type PhysicsBody, PhysicsError, type SceneFile } from '@anyphys/core';
import type { SceneNode } from './nodes/tree.js';

/** The nodes that the parts of a scene file came from. A shape's name holds the index of its node. */
export type Sources = Partial<Record<'shapes' | 'bodies' | 'joints', readonly SceneNode[]>>;

/**
 * Loads a file on the null backend, and passes its bodies to `use`. Whatever a scene would refuse is thus refused during
 * the import, when the error can still name the node.
 */
export async function testLoad<T>(file: SceneFile, sources: Sources, use: (bodies: PhysicsBody[]) => T): Promise<T> {
  const scene = await nullBackend.createScene();
  try {
    return use(addToScene(scene, file).bodies);
  } catch (error) {
    throw error instanceof PhysicsError ? withNodeName(error, sources) : error;
  } finally {
    scene.dispose();
  }
}

function withNodeName(error: PhysicsError, sources: Sources): PhysicsError {
  const [, section, index, rest] =
    /^(shapes|bodies|joints)(?:\[|\.node)(\d+)(?:\]|_\d+)\.?(.*)/.exec(error.message) ?? [];
  const node = sources[section as keyof Sources]?.[Number(index)];
  if (!node) return error;
  const problem = rest.trim().replace('check unitsPerMeter', "check the file's scale, which must be in metres");
  return new PhysicsError(error.code, `${node.label}: ${problem}`);
}
