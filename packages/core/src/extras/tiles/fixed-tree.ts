import type { Bounds } from '../../base/math/bounds.js';
import { BoxTree, LEFT, NODE, RIGHT } from '../../collision/geometry/box-tree.js';

/** A tree of the numbers below `count`. It only halves their range, so neighbours should have near numbers. */
export class FixedTree extends BoxTree<number> {
  #used = 0;

  constructor(count: number, boundsOf: (item: number) => Bounds) {
    super();
    if (count === 0) return;
    this.reserve(2 * count - 1);
    this.root = this.#build(0, count, boundsOf);
  }

  protected itemAt(leaf: number): number {
    return this.links[leaf + RIGHT];
  }

  #build(start: number, end: number, boundsOf: (item: number) => Bounds): number {
    const node = NODE * this.#used++;
    const middle = (start + end) >> 1;
    if (middle > start) {
      this.join(node, this.#build(start, middle, boundsOf), this.#build(middle, end, boundsOf));
    } else {
      this.links[node + LEFT] = -1;
      this.links[node + RIGHT] = start;
      this.setBox(node, boundsOf(start));
    }
    return node;
  }
}
