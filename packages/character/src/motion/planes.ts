import { Vector } from '@anyphys/core/math';
import { flatten, project, unit } from '../model/vectors.js';

/** How many surfaces one move may slide along. */
export const MAX_SLIDES = 6;

const way = new Vector();
const crease = new Vector();

/** The surfaces that a motion has met, by their unit normals. */
export class Planes {
  count = 0;
  readonly #normals = Array.from({ length: MAX_SLIDES }, () => new Vector());

  /** Returns its copy of the normal. */
  add(normal: Vector): Vector {
    return this.#normals[this.count++].copy(normal);
  }

  /** The longest part of `motion` that enters none of them. It runs along one plane or a crease, or is zero. */
  clip(motion: Vector, out: Vector): Vector {
    const normals = this.#normals;
    out.set(0, 0, 0);
    for (let i = 0; i < this.count; i++) {
      this.#consider(flatten(way.copy(motion), normals[i]), out);
      for (let k = 0; k < i; k++)
        this.#consider(project(way.copy(motion), unit(crease.copy(normals[i]).cross(normals[k]))), out);
    }
    return out;
  }

  #consider(candidate: Vector, best: Vector): void {
    const { x, y, z } = candidate;
    const squared = x * x + y * y + z * z;
    if (squared <= best.x * best.x + best.y * best.y + best.z * best.z) return;
    // As strict as a cast, or the next one would stop at once on the same plane.
    const limit = -1e-11 * Math.sqrt(squared);
    for (let i = 0; i < this.count; i++) {
      const normal = this.#normals[i];
      if (x * normal.x + y * normal.y + z * normal.z < limit) return;
    }
    best.copy(candidate);
  }
}
