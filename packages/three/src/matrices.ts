// How three turns an object's fields into the matrices that it draws with.
import { Matrix4, type Object3D, type Quaternion, Vector3 } from 'three';

const moved = /* @__PURE__ */ new Vector3();
const local = /* @__PURE__ */ new Matrix4();

/** How far an object's origin is from its `position`, when it rotates and scales about its `pivot`. */
export function pivotOffset({ pivot, scale }: Object3D, rotation: Quaternion, out: Vector3): Vector3 {
  // Older releases of three have no pivot.
  return pivot ? out.copy(pivot).sub(moved.copy(pivot).multiply(scale).applyQuaternion(rotation)) : out.set(0, 0, 0);
}

const origin = /* @__PURE__ */ new Vector3();

/** What `updateMatrix` would give an object that had this position and rotation. */
export function composeMatrix(object: Object3D, position: Vector3, rotation: Quaternion, out: Matrix4): Matrix4 {
  return out.compose(pivotOffset(object, rotation, origin).add(position), rotation, object.scale);
}

/** The world matrix that the next render will use. `updateWorldMatrix` can miss a `matrix` that was set by hand. */
export function worldMatrixOf(object: Object3D | null, out: Matrix4): Matrix4 {
  out.identity();
  for (let above = object; above; above = above.parent) {
    if (!above.matrixWorldAutoUpdate) return out.premultiply(above.matrixWorld);
    if (above.matrixAutoUpdate) above.updateMatrix();
    out.premultiply(above.matrix);
  }
  return out;
}

/** The matrix from an object to its parent that three draws with, whichever of its two matrices the game sets. */
export function drawnMatrixOf(object: Object3D, out: Matrix4): Matrix4 {
  if (object.matrixWorldAutoUpdate) return out.copy(object.matrix);
  return worldMatrixOf(object.parent, out).invert().multiply(object.matrixWorld);
}

const x = /* @__PURE__ */ new Vector3();
const y = /* @__PURE__ */ new Vector3();
const z = /* @__PURE__ */ new Vector3();

/**
 * Like `Matrix4.decompose`, but it keeps the shear, as `TransformAccess.readShear` gives it. A matrix that flattens
 * space has no rotation, and leaves `rotation` as it is.
 */
export function decompose(matrix: Matrix4, rotation: Quaternion, scale: Vector3, shear: Vector3): void {
  const determinant = matrix.determinant();
  matrix.extractBasis(x, y, z);
  shear.set(0, 0, 0);
  if (determinant === 0) {
    scale.set(0, 0, 0);
    return;
  }
  // Gram-Schmidt. As in three, a mirror counts as a negative X scale.
  scale.x = Math.sign(determinant) * x.length();
  x.divideScalar(scale.x);
  const xy = x.dot(y);
  const xz = x.dot(z);
  scale.y = y.addScaledVector(x, -xy).length();
  const yz = y.divideScalar(scale.y).dot(z);
  scale.z = z.addScaledVector(x, -xz).addScaledVector(y, -yz).length();
  shear.set(xy / scale.x, xz / scale.x, yz / scale.y);
  rotation.setFromRotationMatrix(local.makeBasis(x, y, z.divideScalar(scale.z)));
}
