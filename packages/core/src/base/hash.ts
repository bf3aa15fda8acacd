const number = new Float64Array(1);
const words = new Int32Array(number.buffer);

/** A running hash that is the same in every runtime. It finds accidents, and is no defence against an attacker. */
export class Hash {
  /** Two lanes, in an array since V8 would box a field that needs all 32 bits. */
  readonly #lanes = new Int32Array(2);

  /** Unsigned, with 32 bits. A change to any one word of the input always changes it. */
  get short(): number {
    return this.#lanes[0] >>> 0;
  }

  /** With 53 bits, which is enough to stand for the input. */
  get long(): number {
    return (this.#lanes[1] >>> 11) * 0x1_0000_0000 + this.short;
  }

  clear(): this {
    this.#lanes[0] = this.#lanes[1] = 0;
    return this;
  }

  addWord(word: number): this {
    const lanes = this.#lanes;
    const low = Math.imul((lanes[0] ^ word) + 1, 0x9e3779b1);
    const high = Math.imul(lanes[1] + word, 0x85ebca6b) + (low >>> 16);
    lanes[0] = low ^ (low >>> 15);
    lanes[1] = high ^ (high >>> 13);
    return this;
  }

  add(value: number): this {
    number[0] = value;
    return this.addAll(number);
  }

  addAll(values: ArrayLike<number>, from = 0, to = values.length): this {
    for (let at = from; at < to; at++) {
      // NaN has many bit patterns, which differ between machines. Adding 0 turns -0 into 0.
      number[0] = Number.isNaN(values[at]) ? Number.MIN_VALUE : values[at] + 0;
      this.addWord(words[0]).addWord(words[1]);
    }
    return this;
  }

  /** Takes plain data with no cycle. Keys count by their order and not by name, so give objects of one make. */
  addData(value: unknown): this {
    if (typeof value === 'string') for (let at = 0; at < value.length; at++) this.addWord(value.charCodeAt(at));
    else if (typeof value !== 'object' || !value) return this.add(Number(value));
    else if (ArrayBuffer.isView(value)) this.addAll(value as Float64Array);
    else for (const item of Array.isArray(value) ? value : Object.values(value)) this.addData(item);
    return this.addWord(-1);
  }
}
