import type { Box } from './body.js';

const LEAF_SIZE = 6;

/** Holds the boxes from `start` up to `end`. Its children follow it in the list, and `next` is the node after them. */
class Node {
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;
  start = 0;
  end = 0;
  next = 0;
}

/** The broad phase: a tree of bounds that is cheap enough to build afresh, and copes with boxes of any mix of sizes. */
export class BoxTree {
  readonly #boxes: Box[] = [];
  readonly #nodes: Node[] = [];
  #size = 0;

  build(boxes: readonly Box[]): void {
    this.#boxes.length = boxes.length;
    for (let k = 0; k < boxes.length; k++) this.#boxes[k] = boxes[k];
    this.#size = 0;
    this.#addNode(0, boxes.length);
  }

  /** Calls `visit` with `box` and each box whose bounds meet its own. */
  query(box: Box, visit: (box: Box, other: Box) => void): void {
    for (let at = 0; at < this.#size; ) {
      const node = this.#nodes[at];
      const meets = overlap(box, node);
      at = meets ? at + 1 : node.next;
      if (!meets || node.end - node.start > LEAF_SIZE) continue;
      for (let k = node.start; k < node.end; k++) if (overlap(box, this.#boxes[k])) visit(box, this.#boxes[k]);
    }
  }

  #addNode(start: number, end: number): void {
    this.#nodes[this.#size] ??= new Node();
    const node = this.#nodes[this.#size++];
    node.start = start;
    node.end = end;
    node.minX = node.minY = Infinity;
    node.maxX = node.maxY = -Infinity;
    if (end - start > LEAF_SIZE) {
      const middle = this.#partition(start, end);
      const first = this.#size;
      this.#addNode(start, middle);
      const second = this.#size;
      this.#addNode(middle, end);
      include(node, this.#nodes[first]);
      include(node, this.#nodes[second]);
    } else {
      for (let k = start; k < end; k++) include(node, this.#boxes[k]);
    }
    node.next = this.#size;
  }

  /** Splits the boxes at the mean of their lower corners, on the axis along which those spread more. */
  #partition(start: number, end: number): number {
    const boxes = this.#boxes;
    let meanX = 0;
    let meanY = 0;
    for (let k = start; k < end; k++) {
      meanX += boxes[k].minX;
      meanY += boxes[k].minY;
    }
    meanX /= end - start;
    meanY /= end - start;
    let wider = 0;
    for (let k = start; k < end; k++) wider += Math.abs(boxes[k].minX - meanX) - Math.abs(boxes[k].minY - meanY);
    let middle = start;
    for (let k = start; k < end; k++) {
      const box = boxes[k];
      if (wider > 0 ? box.minX >= meanX : box.minY >= meanY) continue;
      boxes[k] = boxes[middle];
      boxes[middle++] = box;
    }
    // Boxes in one place all fall on one side.
    return middle === start || middle === end ? (start + end) >> 1 : middle;
  }
}

function overlap(a: Box, b: Box | Node): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
}

function include(node: Node, other: Box | Node): void {
  node.minX = Math.min(node.minX, other.minX);
  node.minY = Math.min(node.minY, other.minY);
  node.maxX = Math.max(node.maxX, other.maxX);
  node.maxY = Math.max(node.maxY, other.maxY);
}
