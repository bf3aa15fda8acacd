/** Reduces an engine's contact points to the one point and normal that `DriverHost.beginContact` takes. */
export class ManifoldAverage {
  readonly #sum = new Float64Array(3);
  readonly #result = new Float64Array(6);
  #count = 0;

  /** Adds the point whose x, y and z start at `at`. */
  add(points: ArrayLike<number>, at: number): void {
    for (let axis = 0; axis < 3; axis++) this.#sum[axis] += points[at + axis];
    this.#count++;
  }

  /** The mean of the points added since the last call, then the normal at `at`. Undefined if there were no points. */
  finish(normals: ArrayLike<number>, at: number): Float64Array | undefined {
    if (this.#count === 0) return undefined;
    for (let axis = 0; axis < 3; axis++) {
      this.#result[axis] = this.#sum[axis] / this.#count;
      this.#result[axis + 3] = normals[at + axis];
      this.#sum[axis] = 0;
    }
    this.#count = 0;
    return this.#result;
  }
}
