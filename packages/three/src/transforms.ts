import type { Pose } from '@anyphys/core';
import type { TransformAccess } from '@anyphys/entities';
import { type Object3D, Quaternion, Vector3 } from 'three';
import { expected } from './checks.js';

/**
 * An object has one transform, which holds the simulated pose. The interpolated one goes only into its matrix, so the
 * game never reads it back and physics never takes it for a move.
 */
class RenderPose {
  readonly #object: Object3D;
  readonly #drawn = { position: new Vector3(), quaternion: new Quaternion() };
  /** The transform that `#drawn` stands in for. A part that the game has changed since is drawn as it is. */
  readonly #simulated = { position: new Vector3(), quaternion: new Quaternion() };
  #parent: Object3D | null = null;
  #isShown = false;

  constructor(object: Object3D) {
    this.#object = object;
    const { updateMatrix } = object;
    object.updateMatrix = () => {
      updateMatrix.call(object);
      if (this.#isShown && object.parent === this.#parent) this.#compose();
    };
  }

  show({ position, rotation }: Readonly<Pose>): void {
    const object = this.#object;
    this.#drawn.position.copy(position);
    this.#drawn.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    this.#simulated.position.copy(object.position);
    this.#simulated.quaternion.copy(object.quaternion);
    this.#parent = object.parent;
    this.#isShown = true;
    refresh(object);
  }

  hide(): void {
    if (!this.#isShown) return;
    this.#isShown = false;
    this.#parent = null;
    refresh(this.#object);
  }

  #compose(): void {
    const { matrix, position, quaternion, scale } = this.#object;
    matrix.compose(
      position.equals(this.#simulated.position) ? this.#drawn.position : position,
      quaternion.equals(this.#simulated.quaternion) ? this.#drawn.quaternion : quaternion,
      scale,
    );
  }
}

const renderPoses = new WeakMap<Object3D, RenderPose>();

function refresh(object: Object3D): void {
  if (!object.matrixAutoUpdate) object.updateMatrix();
}

/**
 * Lets `EntityPhysics` drive `Object3D`s. `position` and `quaternion` hold the simulated pose, and are the game's to
 * change. The matrices, and so `getWorldPosition`, hold the interpolated one.
 */
export const object3DTransforms: TransformAccess<Object3D> = {
  parentOf(object) {
    return object.isObject3D ? object.parent : expected('entity', 'an Object3D', object);
  },

  readLocal({ position, quaternion }, out) {
    out.position.x = position.x;
    out.position.y = position.y;
    out.position.z = position.z;
    out.rotation.x = quaternion.x;
    out.rotation.y = quaternion.y;
    out.rotation.z = quaternion.z;
    out.rotation.w = quaternion.w;
  },

  readScale({ scale }, out) {
    out.x = scale.x;
    out.y = scale.y;
    out.z = scale.z;
  },

  writeLocal(object, { position, rotation: { x, y, z, w } }) {
    const { quaternion } = object;
    object.position.copy(position);
    // Setting it rewrites `rotation`, which would wrap the angles of an object that the game spins itself.
    if (quaternion.x !== x || quaternion.y !== y || quaternion.z !== z || quaternion.w !== w)
      quaternion.set(x, y, z, w);
    refresh(object);
  },

  writeRender(object, pose) {
    let renderPose = renderPoses.get(object);
    if (!renderPose) {
      renderPose = new RenderPose(object);
      renderPoses.set(object, renderPose);
    }
    renderPose.show(pose);
  },

  clearRender(object) {
    renderPoses.get(object)?.hide();
  },
};
