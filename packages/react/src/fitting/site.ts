import { Matrix4, type Object3D, Quaternion, type Vector3 } from 'three';
import { Frame, isNear } from './frames.js';

/** For the object of each body, one that is only ever where the body's props say. */
export const declared = new WeakMap<Object3D, Object3D>();

const present = /* @__PURE__ */ new Frame();

/** Takes a pose in the world from where a site was to where it is, in place. */
export type Move = (position: Vector3, rotation: Quaternion) => void;

/** Where the game has put an object, whatever physics has since done to the bodies above it. */
export class Site {
  readonly #object: Object3D;
  readonly #frame = new Frame();

  constructor(object: Object3D) {
    this.#object = object;
    this.#frame.read(object, declared);
  }

  /** How it has moved since the last call, if it has. A scale of 0 is no place, and is waited out. */
  takeMove(): Move | undefined {
    const frame = this.#frame;
    const { matrix } = present.read(this.#object, declared);
    if (isNear(matrix, frame.matrix) || !matrix.determinant()) return undefined;
    const wasFlat = frame.matrix.determinant() === 0;
    const shift = new Matrix4().copy(frame.matrix).invert().premultiply(matrix);
    const turn = frame
      .rotationToWorld(new Quaternion())
      .invert()
      .premultiply(present.rotationToWorld(new Quaternion()));
    frame.read(this.#object, declared);
    if (wasFlat) return undefined;
    return (position, rotation) => {
      position.applyMatrix4(shift);
      rotation.premultiply(turn);
    };
  }
}
