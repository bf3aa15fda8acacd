// Where an object is, by its fields. Its matrices say so only once it has been drawn.
import { object3DTransforms } from '@anyphys/three';
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';

const pose = /* @__PURE__ */ { position: new Vector3(), rotation: new Quaternion() };
const scale = /* @__PURE__ */ new Vector3();
const local = /* @__PURE__ */ new Matrix4();
const turn = /* @__PURE__ */ new Quaternion();

/** From an object to its parent. The matrix is reused. */
export function localMatrixOf(object: Object3D): Matrix4 {
  object3DTransforms.readLocal(object, pose);
  object3DTransforms.readScale?.(object, scale);
  return local.compose(pose.position, pose.rotation.normalize(), scale);
}

/** An object's space as the world sees it. A body cannot shear, so rotations only add up. */
export class Frame {
  readonly matrix = new Matrix4();
  readonly #rotation = new Quaternion();
  /** -1 for each axis that is mirrored. */
  readonly #signs = new Vector3(1, 1, 1);

  /** Becomes the space of an object, or with null that of the world. A stand-in lends an object its transform. */
  read(object: Object3D | null, standIns?: WeakMap<Object3D, Object3D>): this {
    if (object) {
      this.read(object.parent, standIns).matrix.multiply(localMatrixOf(standIns?.get(object) ?? object));
      this.#rotation.multiply(this.#mirror(pose.rotation));
      this.#signs.multiply(scale.set(scale.x < 0 ? -1 : 1, scale.y < 0 ? -1 : 1, scale.z < 0 ? -1 : 1));
    } else {
      this.matrix.identity();
      this.#rotation.identity();
      this.#signs.setScalar(1);
    }
    return this;
  }

  /** These two work in place. */
  rotationToWorld(rotation: Quaternion): Quaternion {
    return this.#mirror(rotation).premultiply(this.#rotation);
  }

  rotationToLocal(rotation: Quaternion): Quaternion {
    return this.#mirror(rotation.premultiply(turn.copy(this.#rotation).invert()));
  }

  #mirror(q: Quaternion): Quaternion {
    const { x, y, z } = this.#signs;
    return q.set(q.x * y * z, q.y * x * z, q.z * x * y, q.w);
  }
}

export function worldMatrixOf(object: Object3D): Matrix4 {
  return new Frame().read(object).matrix;
}

/** From an object to the body that it carries, which has the same pose but no scale. */
export function stretchOf(object: Object3D): Matrix4 {
  const frame = new Frame().read(object);
  const rotation = frame.rotationToWorld(new Quaternion());
  return frame.matrix.setPosition(0, 0, 0).premultiply(local.makeRotationFromQuaternion(rotation.invert()));
}

/** From a descendant of a body's object to the body. */
export function matrixInBody(object: Object3D, root: Object3D): Matrix4 {
  if (object === root || !object.parent) return stretchOf(object);
  return matrixInBody(object.parent, root).multiply(localMatrixOf(object));
}

/** Wide enough for the rounding in a rotation and its inverse. */
const TOLERANCE = 1e-9;

export function isNear(a: Matrix4, b: Matrix4, tolerance = TOLERANCE): boolean {
  for (let i = 0; i < 16; i++) {
    if (!(Math.abs(a.elements[i] - b.elements[i]) <= tolerance * (1 + Math.abs(a.elements[i])))) return false;
  }
  return true;
}
