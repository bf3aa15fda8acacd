// EXT_mesh_gpu_instancing draws a node's mesh many times, each with a transform of its own.
import { pointAt, toArray, ZERO } from '@anyphys/core/math';
import type { Field } from '../base/field.js';
import { compose, type Matrix, ONES } from '../base/transforms.js';
import type { Accessors } from './accessors.js';

const INSTANCING = 'EXT_mesh_gpu_instancing';
const MAX_INSTANCES = 1_000_000;

/** A node's references to its instances' translations, rotations and scales. Any of them may be missing. */
export function instanceReferences(node: Field): Field[] {
  const attributes = node.extension(INSTANCING).get('attributes');
  return ['TRANSLATION', 'ROTATION', 'SCALE'].map((semantic) => attributes.get(semantic));
}

/** The transform of each instance in its node's space. Undefined if the node is not instanced. */
export function readInstances(node: Field, accessors: Accessors): Matrix[] | undefined {
  const lists = instanceReferences(node).map((reference, at) =>
    reference.exists ? accessors.read(reference, at === 1 ? 'VEC4' : 'VEC3') : undefined,
  );
  const counts = lists.flatMap((list, at) => (list ? list.length / (at === 1 ? 4 : 3) : []));
  if (counts.length === 0) return undefined;
  const extension = node.extension(INSTANCING);
  if (new Set(counts).size > 1) extension.fail('has attributes of different lengths');
  if (counts[0] > MAX_INSTANCES) extension.fail(`has over ${MAX_INSTANCES} instances: use fewer`, 'capacity');

  const [translations, rotations, scales] = lists;
  return Array.from({ length: counts[0] }, (_, index) => {
    const rotation = rotations ? [...toArray(pointAt(rotations, 4 * index)), rotations[4 * index + 3]] : [0, 0, 0, 1];
    const [x, y, z, w] = rotation.map(
      (part) => part / (Math.sqrt(rotation.reduce((sum, each) => sum + each * each, 0)) || 1),
    );
    const translation = translations ? toArray(pointAt(translations, 3 * index)) : ZERO;
    return compose(translation, { x, y, z, w }, scales ? toArray(pointAt(scales, 3 * index)) : ONES);
  });
}
