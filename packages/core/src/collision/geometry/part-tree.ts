import { Bounds } from '../../base/math/bounds.js';
import { IDENTITY } from '../../base/math/transform.js';
import type { CookedShape } from '../shapes/cooked.js';
import { BoxTree, LEFT, MAX, NODE, RIGHT } from './box-tree.js';
import { Convex, Part } from './convex.js';

/** Below this depth, parts are halved by number, so that no spacing can make the tree deep. */
const MAX_SPATIAL_DEPTH = 48;

const convex = new Convex();
const bounds = new Bounds();
const trees = new WeakMap<CookedShape, PartTree>();

/** The fixed tree of a shape's convex parts, in the shape's frame. Its leaves are its first `count` nodes. */
class PartTree extends BoxTree<Part> {
  readonly count: number;
  readonly #part = new Part();
  #used = 0;

  constructor(shape: CookedShape) {
    super();
    const { pieces, dimensions } = shape;
    const counts = pieces.map(({ form }) => (form.type === 'surface' ? form.indices.length / dimensions : 1));
    this.count = counts.reduce((sum, count) => sum + count);
    this.reserve(2 * this.count - 1);
    const leaves = new Int32Array(this.count);
    for (const [piece, { form }] of pieces.entries()) {
      for (let index = 0; index < counts[piece]; index++) {
        const leaf = NODE * this.#used;
        leaves[this.#used++] = leaf;
        this.links[leaf + LEFT] = ~piece;
        this.links[leaf + RIGHT] = form.type === 'surface' ? index * dimensions : -1;
        this.setBox(leaf, convex.place(shape, this.itemAt(leaf), IDENTITY).bounds(bounds));
      }
    }
    this.root = this.#build(leaves, 0, this.count, 0);
  }

  /** The same object each time. */
  partAt(index: number): Part {
    return this.itemAt(index * NODE);
  }

  protected itemAt(leaf: number): Part {
    return this.#part.set(~this.links[leaf + LEFT], this.links[leaf + RIGHT]);
  }

  #build(leaves: Int32Array, start: number, end: number, depth: number): number {
    if (end - start === 1) return leaves[start];
    const node = NODE * this.#used++;
    let split = depth < MAX_SPATIAL_DEPTH && end - start > 2 ? this.#partition(leaves, start, end) : start;
    if (split === start || split === end) split = (start + end) >> 1;
    this.join(node, this.#build(leaves, start, split, depth + 1), this.#build(leaves, split, end, depth + 1));
    return node;
  }

  /** Splits leaves at the middle of the axis on which their centres spread most, and returns where. */
  #partition(leaves: Int32Array, start: number, end: number): number {
    const { boxes } = this;
    let widest = -1;
    let splitAxis = 0;
    let middle = 0;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let index = start; index < end; index++) {
        const center = boxes[leaves[index] + axis] + boxes[leaves[index] + axis + MAX];
        if (center < low) low = center;
        if (center > high) high = center;
      }
      if (high - low <= widest) continue;
      widest = high - low;
      splitAxis = axis;
      middle = (low + high) / 2;
    }
    let split = start;
    for (let index = start; index < end; index++) {
      const leaf = leaves[index];
      if (boxes[leaf + splitAxis] + boxes[leaf + splitAxis + MAX] >= middle) continue;
      leaves[index] = leaves[split];
      leaves[split++] = leaf;
    }
    return split;
  }
}

/** Built on first use. A shape that is one convex piece has none. */
export function partTree(shape: CookedShape): PartTree | undefined {
  if (shape.pieces.length === 1 && !shape.hollow) return undefined;
  let tree = trees.get(shape);
  if (!tree) {
    tree = new PartTree(shape);
    trees.set(shape, tree);
  }
  return tree;
}

/** Builds now what the first query of a shape would otherwise wait for. */
export function prepareShape(shape: CookedShape): void {
  partTree(shape);
}
