import type { Vec3 } from '@anyphys/core';
import type { TransformAccess } from '@anyphys/entities';
import { type Object3D, Vector3 } from 'three';
import { expected } from './checks.js';
import { DrivenObject } from './driven-object.js';
import { manualMatrixOf } from './manual-matrix.js';
import { pivotOffset } from './matrices.js';

const offset = /* @__PURE__ */ new Vector3();
/** The objects that have been given a body. */
const drivenObjects = /* @__PURE__ */ new WeakMap<Object3D, DrivenObject>();

function drive(object: Object3D): DrivenObject {
  let driven = drivenObjects.get(object);
  if (!driven) {
    driven = new DrivenObject(object);
    drivenObjects.set(object, driven);
  }
  return driven;
}

function copyVector({ x, y, z }: Vec3, out: Vec3): void {
  out.x = x;
  out.y = y;
  out.z = z;
}

/**
 * Lets `EntityPhysics` drive `Object3D`s. A body is where three draws its object's origin, even with a pivot or a
 * matrix that is set by hand. `position` and `quaternion` hold the simulated pose, and are the game's to change. The
 * matrices, and so `getWorldPosition`, hold the interpolated one.
 */
export const object3DTransforms: TransformAccess<Object3D> = {
  parentOf(object) {
    return object.isObject3D ? object.parent : expected('entity', 'an Object3D', object);
  },

  readLocal(object, out) {
    const manual = manualMatrixOf(object)?.read();
    // The fields of an object with a body move it, even if three ignores them.
    if (manual?.fieldsChanged()) drivenObjects.get(object)?.updateManualMatrix();
    const rotation = manual?.rotation ?? object.quaternion;
    copyVector(manual?.origin ?? pivotOffset(object, rotation, offset).add(object.position), out.position);
    out.rotation.x = rotation.x;
    out.rotation.y = rotation.y;
    out.rotation.z = rotation.z;
    out.rotation.w = rotation.w;
  },

  readScale(object, out) {
    copyVector((manualMatrixOf(object)?.read() ?? object).scale, out);
  },

  readShear(object, out) {
    const manual = manualMatrixOf(object);
    if (manual) copyVector(manual.read().shear, out);
  },

  writeLocal(object, pose) {
    drive(object).writeSimulated(pose);
  },

  writeRender(object, pose) {
    drive(object).writeInterpolated(pose);
  },

  clearRender(object) {
    drive(object).clearInterpolated();
  },
};
