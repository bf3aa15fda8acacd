// Finds what the objects below a body ask of it.
import type { BodyType } from '@anyphys/core';
import { type InstancedMesh, Matrix4, type Mesh, type Object3D } from 'three';
import type { ColliderProps, Fit } from '../props.js';
import { localMatrixOf, stretchOf } from './frames.js';
import { hasTriangles, methodOf, type Source } from './shapes.js';

/** A body or a `<Collider>`. Each asks for its own shape, and for the meshes below it to be fitted. */
export interface Owner {
  readonly props: Pick<ColliderProps, 'shape' | 'fit' | 'sensor'>;
}

/** One collider that is wanted. */
export interface Part {
  /** The same for as long as it is the same object or instance. */
  readonly key: string;
  readonly owner: Owner;
  readonly source: Source;
  /** To the body. */
  readonly matrix: Matrix4;
}

/** The objects of `<Collider>`s. */
export const owners = new WeakMap<Object3D, Owner>();
/** Objects that are no part of the body above them: other bodies, and wheels. */
export const boundaries = new WeakSet<Object3D>();

export function belongsToBody(object: Object3D): boolean {
  return !('isBone' in object) && !boundaries.has(object);
}

/** `fits` says whether the body takes colliders from its meshes, even if it has none yet. */
export function findParts(root: Object3D, body: Owner, type: BodyType | undefined, dimensions: 2 | 3) {
  const parts: Part[] = [];
  const isSensor = ({ props }: Owner) => props.sensor ?? body.props.sensor ?? false;
  const meshes: { mesh: Mesh; owner: Owner; matrix: Matrix4 }[] = [];
  const add = (part: Part) => {
    // Something that is scaled to nothing has no collider until it grows.
    if (part.matrix.determinant() !== 0) parts.push(part);
  };
  let hasOwnShape = false;

  const visit = (object: Object3D, owner: Owner, isOwners: boolean, matrix: Matrix4): void => {
    const { shape } = owner.props;
    if (isOwners && shape !== undefined) {
      add({ key: `${object.id}`, owner, source: { shape }, matrix });
      hasOwnShape ||= owner === body || !isSensor(owner);
    }
    if ('isMesh' in object) meshes.push({ mesh: object as Mesh, owner, matrix });
    for (const child of object.children.filter(belongsToBody)) {
      const own = owners.get(child);
      visit(child, own ?? owner, own !== undefined, matrix.clone().multiply(localMatrixOf(child)));
    }
  };
  visit(root, body, true, stretchOf(root));

  const fitOf = (owner: Owner): Fit =>
    owner.props.fit ?? ((owner === body ? hasOwnShape : owner.props.shape !== undefined) ? 'none' : 'auto');
  for (const { mesh, owner, matrix } of meshes) {
    const { id, geometry } = mesh;
    const fit = fitOf(owner);
    if (fit === 'none' || !hasTriangles(geometry)) continue;
    const source = { geometry, method: methodOf(fit, type, dimensions === 3 && !isSensor(owner)) };
    if (!('isInstancedMesh' in mesh)) add({ key: `${id}`, owner, source, matrix });
    else {
      const { count, instanceMatrix } = mesh as InstancedMesh;
      for (let i = 0; i < count; i++) {
        const instance = new Matrix4().fromArray(instanceMatrix.array, 16 * i).premultiply(matrix);
        add({ key: `${id}/${i}`, owner, source, matrix: instance });
      }
    }
  }
  return { parts, fits: fitOf(body) !== 'none' };
}
