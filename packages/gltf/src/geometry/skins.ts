// A skinned mesh is placed by its joints alone. The specification has its own node's transform ignored.
import { pointAt, toArray } from '@anyphys/core/math';
import type { Field } from '../base/field.js';
import { IDENTITY, isMirror, type Matrix, multiply, transformPoints } from '../base/transforms.js';
import type { NodeTree } from '../nodes/tree.js';
import type { Accessors } from './accessors.js';

/** The names of a primitive's skinning attributes, in pairs. Each pair gives a vertex four joints. */
export function skinSemantics(primitive: Field): [joints: string, weights: string][] {
  const pairs: [string, string][] = [];
  const has = (semantic: string): boolean => primitive.get('attributes').get(semantic).exists;
  for (let set = 0; has(`JOINTS_${set}`) && has(`WEIGHTS_${set}`); set++) {
    pairs.push([`JOINTS_${set}`, `WEIGHTS_${set}`]);
  }
  return pairs;
}

/** For each joint of a skin, the matrix from the mesh's space to the world. */
export function readJointMatrices(skin: Field, tree: NodeTree, accessors: Accessors): Matrix[] {
  const joints = skin.get('joints').items();
  const reference = skin.get('inverseBindMatrices');
  const inverses = reference.exists ? accessors.read(reference, 'MAT4') : undefined;
  if (inverses && inverses.length < 16 * joints.length) reference.fail('must have a matrix for each joint');
  return joints.map((joint, index) =>
    multiply(tree.find(joint).world, inverses ? IDENTITY.map((_, at) => inverses[16 * index + at]) : IDENTITY),
  );
}

/** Linear blend skinning. `isMirrored` says that most vertices were mirrored, which turns the triangles inside out. */
export function applySkin(
  primitive: Field,
  positions: ArrayLike<number>,
  matrices: readonly Matrix[],
  accessors: Accessors,
): { positions: Float64Array; isMirrored: boolean } {
  const count = positions.length / 3;
  const sums = new Float64Array(positions.length);
  const totals = new Float64Array(count);
  const signs = matrices.map((matrix) => (isMirror(matrix) ? -1 : 1));
  let handedness = 0;
  for (const pair of skinSemantics(primitive)) {
    const references = pair.map((semantic) => primitive.get('attributes').get(semantic));
    const [joints, weights] = references.map((reference) => {
      const list = accessors.read(reference, 'VEC4');
      return list.length === 4 * count ? list : reference.fail('must have as many vertices as POSITION');
    });
    for (let at = 0; at < weights.length; at++) {
      const weight = weights[at];
      if (!(weight > 0)) continue;
      const vertex = at >> 2;
      const matrix = matrices[joints[at]];
      if (!matrix) references[0].fail(`points to joint ${joints[at]}, but the skin has ${matrices.length}`);
      const moved = transformPoints(matrix, toArray(pointAt(positions, 3 * vertex)));
      for (let axis = 0; axis < 3; axis++) sums[3 * vertex + axis] += weight * moved[axis];
      totals[vertex] += weight;
      handedness += weight * signs[joints[at]];
    }
  }
  // Quantised weights do not quite add up to 1. A vertex with none stays where it is.
  const skinned = sums.map((sum, at) => {
    const total = totals[Math.floor(at / 3)];
    return total > 0 ? sum / total : positions[at];
  });
  return { positions: skinned, isMirrored: handedness < 0 };
}
