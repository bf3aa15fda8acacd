import type { Bounds } from '../../base/math/bounds.js';
import type { Vector } from '../../base/math/vector.js';

/** Is shown leaves from near to far. It must not change the tree. */
export interface Visitor<T> {
  /** Leaves further than this are skipped. Lower it as results come in; below 0 it ends the search. */
  reach: number;
  visit(item: T): void;
}

/** A node is eight words, and is named by the offset of its first: min x, y, z, max x, y, z, and two children. */
export const NODE = 8;
export const MAX = 3;
/** Negative in a leaf, which may use both words as it likes. */
export const LEFT = 6;
export const RIGHT = 7;
export const NONE = -1;

// The nodes that searches have yet to open. A search made by a visitor stacks its own on top.
const pending = new Int32Array(4096);
const pendingDistance = new Float64Array(4096);
let pendingBase = 0;

/** The storage and the searches of a binary tree of boxes. */
export abstract class BoxTree<T> {
  protected boxes = new Float32Array(0);
  /** The same memory as `boxes`. */
  protected links = new Int32Array(0);
  protected root = NONE;

  protected abstract itemAt(leaf: number): T;

  /** Writes the items whose boxes meet `bounds` to the start of `out`, and returns how many. */
  query({ min, max }: Bounds, out: T[]): number {
    const { boxes, links } = this;
    const { x: minX, y: minY, z: minZ } = min;
    const { x: maxX, y: maxY, z: maxZ } = max;
    const base = pendingBase;
    let top = base;
    let count = 0;
    if (this.root !== NONE) pending[top++] = this.root;
    while (top > base) {
      const node = pending[--top];
      if (boxes[node] > maxX || boxes[node + 1] > maxY || boxes[node + 2] > maxZ) continue;
      if (boxes[node + 3] < minX || boxes[node + 4] < minY || boxes[node + 5] < minZ) continue;
      if (links[node + LEFT] < 0) {
        out[count++] = this.itemAt(node);
      } else {
        pending[top++] = links[node + LEFT];
        pending[top++] = links[node + RIGHT];
      }
    }
    return count;
  }

  /** Visits the leaves that a box meets as it moves from `origin`. A ray has a `halfSize` of zero. */
  cast(origin: Vector, direction: Vector, halfSize: Readonly<Vector>, visitor: Visitor<T>): void {
    const { boxes, links } = this;
    const perX = 1 / (direction.x || 1e-200);
    const perY = 1 / (direction.y || 1e-200);
    const perZ = 1 / (direction.z || 1e-200);
    // On each axis, the sides of a node that are met first and last, and the moving box's leading and trailing sides.
    const nearX = perX < 0 ? 3 : 0;
    const nearY = perY < 0 ? 4 : 1;
    const nearZ = perZ < 0 ? 5 : 2;
    const farX = 3 - nearX;
    const farY = 5 - nearY;
    const farZ = 7 - nearZ;
    const leadX = origin.x + (perX < 0 ? -halfSize.x : halfSize.x);
    const leadY = origin.y + (perY < 0 ? -halfSize.y : halfSize.y);
    const leadZ = origin.z + (perZ < 0 ? -halfSize.z : halfSize.z);
    const trailX = 2 * origin.x - leadX;
    const trailY = 2 * origin.y - leadY;
    const trailZ = 2 * origin.z - leadZ;
    const base = pendingBase;
    let top = base;
    let { reach } = visitor;
    // Nodes are tested in pairs. The root is paired with itself.
    let left = this.root;
    let right = left;
    while (left !== NONE) {
      const toLeft = Math.max(
        (boxes[left + nearX] - leadX) * perX,
        (boxes[left + nearY] - leadY) * perY,
        (boxes[left + nearZ] - leadZ) * perZ,
        0,
      );
      const meetsLeft =
        toLeft <= (boxes[left + farX] - trailX) * perX &&
        toLeft <= (boxes[left + farY] - trailY) * perY &&
        toLeft <= (boxes[left + farZ] - trailZ) * perZ &&
        toLeft <= reach;
      const toRight = Math.max(
        (boxes[right + nearX] - leadX) * perX,
        (boxes[right + nearY] - leadY) * perY,
        (boxes[right + nearZ] - leadZ) * perZ,
        0,
      );
      const meetsRight =
        right !== left &&
        toRight <= (boxes[right + farX] - trailX) * perX &&
        toRight <= (boxes[right + farY] - trailY) * perY &&
        toRight <= (boxes[right + farZ] - trailZ) * perZ &&
        toRight <= reach;
      let node = meetsRight && !(meetsLeft && toLeft <= toRight) ? right : meetsLeft ? left : NONE;
      if (meetsLeft && meetsRight) {
        pending[top] = left + right - node;
        pendingDistance[top++] = Math.max(toLeft, toRight);
      }
      while (node === NONE || links[node + LEFT] < 0) {
        if (node !== NONE) {
          this.visitLeaf(node, visitor, top);
          reach = visitor.reach;
        }
        if (top === base) return;
        node = pendingDistance[--top] <= reach ? pending[top] : NONE;
      }
      left = links[node + LEFT];
      right = links[node + RIGHT];
    }
  }

  /** Visits the leaves within the visitor's reach of `bounds`. */
  near({ min, max }: Bounds, visitor: Visitor<T>): void {
    const { boxes, links } = this;
    const base = pendingBase;
    let top = base;
    pending[top] = this.root;
    pendingDistance[top] = 0;
    if (this.root !== NONE) top++;
    while (top > base) {
      const node = pending[--top];
      if (pendingDistance[top] > visitor.reach) continue;
      if (links[node + LEFT] < 0) {
        this.visitLeaf(node, visitor, top);
        continue;
      }
      for (let side = LEFT; side <= RIGHT; side++) {
        const child = links[node + side];
        const x = Math.max(0, boxes[child] - max.x, min.x - boxes[child + 3]);
        const y = Math.max(0, boxes[child + 1] - max.y, min.y - boxes[child + 4]);
        const z = Math.max(0, boxes[child + 2] - max.z, min.z - boxes[child + 5]);
        const distance = Math.sqrt(x * x + y * y + z * z);
        let slot = top++;
        if (side === RIGHT && pendingDistance[slot - 1] < distance) {
          pending[slot] = pending[slot - 1];
          pendingDistance[slot] = pendingDistance[--slot];
        }
        pending[slot] = child;
        pendingDistance[slot] = distance;
      }
    }
  }

  protected visitLeaf(leaf: number, visitor: Visitor<T>, top: number): void {
    const base = pendingBase;
    pendingBase = top;
    try {
      this.showLeaf(leaf, visitor);
    } finally {
      pendingBase = base;
    }
  }

  protected showLeaf(leaf: number, visitor: Visitor<T>): void {
    visitor.visit(this.itemAt(leaf));
  }

  protected reserve(nodes: number): void {
    const links = new Int32Array(nodes * NODE);
    links.set(this.links);
    this.links = links;
    this.boxes = new Float32Array(links.buffer);
  }

  /** Pads the box so that it still holds `bounds` once rounded to 32 bits. */
  protected setBox(node: number, { min, max }: Bounds): void {
    const { boxes } = this;
    const pad = 2e-7 * Math.max(-min.x, -min.y, -min.z, max.x, max.y, max.z, 1e-20);
    boxes[node] = min.x - pad;
    boxes[node + 1] = min.y - pad;
    boxes[node + 2] = min.z - pad;
    boxes[node + 3] = max.x + pad;
    boxes[node + 4] = max.y + pad;
    boxes[node + 5] = max.z + pad;
  }

  /** Makes `node` the parent of two others, and fits its box to theirs. */
  protected join(node: number, left: number, right: number): void {
    const { boxes, links } = this;
    links[node + LEFT] = left;
    links[node + RIGHT] = right;
    for (let low = 0, high = MAX; low < MAX; low++, high++) {
      boxes[node + low] = boxes[(boxes[left + low] < boxes[right + low] ? left : right) + low];
      boxes[node + high] = boxes[(boxes[left + high] > boxes[right + high] ? left : right) + high];
    }
  }
}
