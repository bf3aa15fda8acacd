import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { composeMatrix, decompose, drawnMatrixOf, pivotOffset, worldMatrixOf } from './matrices.js';

/** Relative to a matrix's size. Wide enough for the rounding of an inverse. */
const TOLERANCE = 1e-12;

const drawn = /* @__PURE__ */ new Matrix4();
const scratch = /* @__PURE__ */ new Matrix4();
const offset = /* @__PURE__ */ new Vector3();

/**
 * The local transform of an object whose `matrix` or `matrixWorld` the game sets by hand. three draws such an object
 * by its matrix and ignores its fields (`position`, `quaternion` and `scale`), so they may be out of date.
 */
export class ManualMatrix {
  /** Where the object's origin is, which differs from `position` if it has a pivot. */
  readonly origin = new Vector3();
  readonly rotation = new Quaternion();
  readonly scale = new Vector3();
  readonly shear = new Vector3();
  readonly #object: Object3D;
  /** The matrix and the fields as they were last seen, to tell which of them the game has changed. */
  readonly #lastMatrix = new Matrix4().multiplyScalar(Number.NaN);
  readonly #lastFields = new Matrix4();
  #fieldsAreStale = false;

  constructor(object: Object3D) {
    this.#object = object;
  }

  /** Takes in a matrix that the game has set since the last call. */
  read(): this {
    const object = this.#object;
    if (drawnMatrixOf(object, drawn).equals(this.#lastMatrix)) return this;
    this.#lastMatrix.copy(drawn);
    this.shear.set(0, 0, 0);
    // Fields that give the same matrix are kept, since they also say which axis is the mirrored one.
    this.#readFields();
    this.#fieldsAreStale = !isClose(this.#lastFields, drawn);
    if (!this.#fieldsAreStale) return this;
    this.origin.setFromMatrixPosition(drawn);
    decompose(drawn, this.rotation, this.scale, this.shear);
    return this;
  }

  /** Whether the game has changed the fields since it last set the matrix. */
  fieldsChanged(): boolean {
    const object = this.#object;
    return !composeMatrix(object, object.position, object.quaternion, scratch).equals(this.#lastFields);
  }

  /** Makes the fields agree with a matrix that the game has set, so that `updateMatrix` will not undo that. */
  updateFields(): void {
    if (!this.read().#fieldsAreStale || this.fieldsChanged()) return;
    const object = this.#object;
    object.scale.copy(this.scale);
    object.quaternion.copy(this.rotation);
    object.position.copy(this.origin).sub(pivotOffset(object, this.rotation, offset));
    this.#readFields();
  }

  /** Call once `matrix` has been composed from the fields. Puts back what they cannot hold. */
  afterCompose(): void {
    const object = this.#object;
    const { matrix, matrixWorld } = object;
    const { x, y, z } = this.shear;
    matrix.multiply(scratch.makeShear(0, 0, x, 0, y, z));
    if (!object.matrixWorldAutoUpdate) worldMatrixOf(object.parent, matrixWorld).multiply(matrix);
    this.#lastMatrix.copy(drawnMatrixOf(object, drawn));
    this.#readFields();
  }

  #readFields(): void {
    const object = this.#object;
    this.origin.setFromMatrixPosition(composeMatrix(object, object.position, object.quaternion, this.#lastFields));
    this.rotation.copy(object.quaternion);
    this.scale.copy(object.scale);
    this.#fieldsAreStale = false;
  }
}

const manualMatrices = /* @__PURE__ */ new WeakMap<Object3D, ManualMatrix>();

/** Undefined for the usual object, whose matrices three works out from its fields. */
export function manualMatrixOf(object: Object3D): ManualMatrix | undefined {
  if (object.matrixAutoUpdate && object.matrixWorldAutoUpdate) return undefined;
  let manual = manualMatrices.get(object);
  if (!manual) {
    manual = new ManualMatrix(object);
    manualMatrices.set(object, manual);
  }
  return manual;
}

function isClose({ elements: a }: Matrix4, { elements: b }: Matrix4): boolean {
  let gap = 0;
  let size = 0;
  for (let at = 0; at < 16; at++) {
    gap += Math.abs(a[at] - b[at]);
    size += Math.abs(a[at]);
  }
  return gap <= TOLERANCE * size;
}
