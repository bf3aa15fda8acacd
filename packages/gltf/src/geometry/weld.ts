/**
 * Gives each position one index. Meshes made for drawing repeat a vertex wherever its normal or texture changes, and
 * an engine would take each such seam for an edge that things catch on.
 */
export class Welder {
  /** x, y, z triples. */
  readonly vertices: number[] = [];
  /** A hash table of indices plus one. A Map with string keys is many times slower on a large level. */
  readonly #slots: Uint32Array;
  readonly #key = new Float32Array(3);
  readonly #bits = new Int32Array(this.#key.buffer);

  /** `most` is how many different positions there could be. */
  constructor(most: number) {
    this.#slots = new Uint32Array(2 * most + 1);
  }

  indexOf(x: number, y: number, z: number): number {
    const { vertices } = this;
    const slots = this.#slots;
    // Adding 0 gives -0 the bits of 0.
    this.#key[0] = x + 0;
    this.#key[1] = y + 0;
    this.#key[2] = z + 0;
    let hash = 0;
    for (let axis = 0; axis < 3; axis++) {
      hash = Math.imul(hash ^ this.#bits[axis], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (let slot = (hash >>> 1) % slots.length; ; slot = (slot + 1) % slots.length) {
      slots[slot] ||= vertices.push(x, y, z) / 3;
      const at = 3 * (slots[slot] - 1);
      if (vertices[at] === x && vertices[at + 1] === y && vertices[at + 2] === z) return at / 3;
    }
  }
}
