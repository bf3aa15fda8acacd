import type { Pose } from '@anyphys/core';
import { type Object3D, Quaternion, Vector3 } from 'three';
import { manualMatrixOf } from './manual-matrix.js';
import { composeMatrix, pivotOffset } from './matrices.js';

const offset = /* @__PURE__ */ new Vector3();

/**
 * Writes a body's poses to its object. The simulated pose goes into `position` and `quaternion`. The interpolated one
 * goes only into the matrix, so the game never reads it back and physics never mistakes it for a move.
 */
export class DrivenObject {
  readonly #object: Object3D;
  readonly #interpolated = { position: new Vector3(), quaternion: new Quaternion() };
  /** The fields that `#interpolated` replaces. One that the game has changed since is drawn as it is. */
  readonly #simulated = { position: new Vector3(), quaternion: new Quaternion() };
  #parent: Object3D | null = null;
  #isInterpolated = false;
  #isHooked = false;

  constructor(object: Object3D) {
    this.#object = object;
  }

  writeSimulated({ position, rotation: { x, y, z, w } }: Readonly<Pose>): void {
    const object = this.#object;
    const { quaternion } = object;
    manualMatrixOf(object)?.updateFields();
    // Setting it rewrites `rotation`, which would wrap the angles of an object that the game spins itself.
    if (quaternion.x !== x || quaternion.y !== y || quaternion.z !== z || quaternion.w !== w) {
      quaternion.set(x, y, z, w);
    }
    object.position.copy(position).sub(pivotOffset(object, quaternion, offset));
    this.updateManualMatrix();
  }

  writeInterpolated({ position, rotation }: Readonly<Pose>): void {
    const object = this.#object;
    const interpolated = this.#interpolated;
    interpolated.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    this.#simulated.position.copy(object.position);
    this.#simulated.quaternion.copy(object.quaternion);
    manualMatrixOf(object)?.updateFields();
    interpolated.position.copy(position).sub(pivotOffset(object, interpolated.quaternion, offset));
    this.#parent = object.parent;
    this.#isInterpolated = true;
    this.#hook();
    this.updateManualMatrix();
  }

  clearInterpolated(): void {
    if (!this.#isInterpolated) return;
    this.#isInterpolated = false;
    this.#parent = null;
    manualMatrixOf(this.#object)?.updateFields();
    this.updateManualMatrix();
  }

  /** Composes the matrix from the fields, if three will not. */
  updateManualMatrix(): void {
    if (!manualMatrixOf(this.#object)) return;
    this.#hook();
    this.#object.updateMatrix();
  }

  #hook(): void {
    if (this.#isHooked) return;
    this.#isHooked = true;
    const object = this.#object;
    const { updateMatrix } = object;
    object.updateMatrix = () => {
      const manual = manualMatrixOf(object);
      // The renderer's own call must not undo a `matrixWorld` that the game has set.
      if (object.matrixAutoUpdate) manual?.updateFields();
      updateMatrix.call(object);
      if (this.#isInterpolated && object.parent === this.#parent) this.#composeInterpolated();
      manual?.afterCompose();
    };
  }

  #composeInterpolated(): void {
    const { matrix, position, quaternion } = this.#object;
    composeMatrix(
      this.#object,
      position.equals(this.#simulated.position) ? this.#interpolated.position : position,
      quaternion.equals(this.#simulated.quaternion) ? this.#interpolated.quaternion : quaternion,
      matrix,
    );
  }
}
