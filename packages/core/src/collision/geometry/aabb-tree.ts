import { Bounds } from '../../base/math/bounds.js';
import { BoxTree, LEFT, NODE, NONE, RIGHT } from './box-tree.js';

// Words of `#family`, at the same offsets as the nodes. A free node's parent is the next free node.
const PARENT = 0;
const LEAVES = 1;
/** Three floats: a leaf's lowest corner when it was last moved. */
const LAST_MIN = 2;
/** A float: a branch's area × √leaves. */
const COST = 5;

/** The room around a moving leaf, as a share of its size. */
const MARGIN = 0.1;
/** How many more moves like its last a leaf gets room for. */
const LOOKAHEAD = 4;

const fat = new Bounds();

/**
 * A tree of boxes that come, go and move. It keeps down the sum over its nodes of area × √leaves: the first factor holds
 * a huge floor near the root, and the second keeps the tree shallow when boxes coincide or arrive in order.
 */
export class AabbTree<T> extends BoxTree<T> {
  #items: (T | undefined)[] = [];
  #family = new Int32Array(0);
  /** The same memory as `#family`. */
  #figures = new Float32Array(0);
  #free = NONE;
  /** Where `#price` leaves its result, since a returned number would be boxed. */
  #priced = Infinity;

  get size(): number {
    return this.root === NONE ? 0 : this.#family[this.root + LEAVES];
  }

  /** Returns the leaf's id. Its box stays tight until it first moves. */
  insert(bounds: Bounds, item: T): number {
    const leaf = this.#allocate();
    this.#items[leaf / NODE] = item;
    this.links[leaf + LEFT] = NONE;
    this.#family[leaf + LEAVES] = 1;
    this.#figures[leaf + COST] = 0;
    bounds.min.store(this.#figures, leaf + LAST_MIN);
    this.setBox(leaf, bounds);
    this.#attach(leaf);
    return leaf;
  }

  remove(leaf: number): void {
    this.#detach(leaf);
    this.#items[leaf / NODE] = undefined;
    this.#release(leaf);
  }

  /** Cheap while the leaf's fattened box still holds `bounds`. */
  move(leaf: number, bounds: Bounds): void {
    const { boxes } = this;
    const { min, max } = bounds;
    const holdsMin = boxes[leaf] <= min.x && boxes[leaf + 1] <= min.y && boxes[leaf + 2] <= min.z;
    if (!(holdsMin && boxes[leaf + 3] >= max.x && boxes[leaf + 4] >= max.y && boxes[leaf + 5] >= max.z)) {
      this.#detach(leaf);
      this.#fatten(leaf, bounds);
      this.#attach(leaf);
    }
    min.store(this.#figures, leaf + LAST_MIN);
  }

  protected itemAt(leaf: number): T {
    return this.#items[leaf / NODE] as T;
  }

  #fatten(leaf: number, { min, max }: Bounds): void {
    const figures = this.#figures;
    const size = (max.x - min.x + max.y - min.y + max.z - min.z) / 3;
    const margin = MARGIN * size;
    const x = LOOKAHEAD * (min.x - figures[leaf + LAST_MIN]);
    const y = LOOKAHEAD * (min.y - figures[leaf + LAST_MIN + 1]);
    const z = LOOKAHEAD * (min.z - figures[leaf + LAST_MIN + 2]);
    // A teleport says nothing of where the leaf goes next.
    const travel = Math.sqrt(x * x + y * y + z * z);
    const trust = travel > 4 * LOOKAHEAD * size ? 0 : travel > 2 * size ? (2 * size) / travel : 1;
    fat.min.x = min.x - margin + Math.min(0, x * trust);
    fat.min.y = min.y - margin + Math.min(0, y * trust);
    fat.min.z = min.z - margin + Math.min(0, z * trust);
    fat.max.x = max.x + margin + Math.max(0, x * trust);
    fat.max.y = max.y + margin + Math.max(0, y * trust);
    fat.max.z = max.z + margin + Math.max(0, z * trust);
    this.setBox(leaf, fat);
  }

  #allocate(): number {
    let node = this.#free;
    if (node !== NONE) {
      this.#free = this.#family[node + PARENT];
      return node;
    }
    node = NODE * (this.#items.push(undefined) - 1);
    if (node === this.links.length) {
      this.reserve(2 * this.#items.length);
      const family = new Int32Array(this.links.length);
      family.set(this.#family);
      this.#family = family;
      this.#figures = new Float32Array(family.buffer);
    }
    return node;
  }

  #release(node: number): void {
    this.#family[node + PARENT] = this.#free;
    this.#free = node;
  }

  #attach(leaf: number): void {
    if (this.root === NONE) {
      this.#replace(NONE, NONE, leaf);
      return;
    }
    const joint = this.#allocate();
    const { links } = this;
    const family = this.#family;
    const costs = this.#figures;
    let sibling = this.root;
    while (links[sibling + LEFT] >= 0) {
      const left = links[sibling + LEFT];
      const right = links[sibling + RIGHT];
      this.#price(left, leaf);
      const growthLeft = this.#priced - costs[left + COST];
      this.#price(right, leaf);
      const growthRight = this.#priced - costs[right + COST];
      sibling = growthLeft < growthRight ? left : right;
    }
    const parent = family[sibling + PARENT];
    this.#replace(parent, sibling, joint);
    this.#adopt(joint, sibling, leaf);
    for (let node = parent; node !== NONE; node = family[node + PARENT]) this.#rotate(node);
  }

  #detach(leaf: number): void {
    const { links } = this;
    const family = this.#family;
    const joint = family[leaf + PARENT];
    if (joint === NONE) {
      this.root = NONE;
      return;
    }
    const parent = family[joint + PARENT];
    this.#replace(parent, joint, links[joint + LEFT] + links[joint + RIGHT] - leaf);
    this.#release(joint);
    for (let node = parent; node !== NONE; node = family[node + PARENT]) {
      this.#adopt(node, links[node + LEFT], links[node + RIGHT]);
    }
  }

  /** Refits a node, after swapping a child with a grandchild if that makes the tree cheaper. */
  #rotate(node: number): void {
    const { links } = this;
    let bestGain = 0;
    let left = links[node + LEFT];
    let right = links[node + RIGHT];
    let lowered = NONE;
    let kept = NONE;
    for (let side = 0; side < 2; side++) {
      const child = links[node + LEFT + side];
      const other = links[node + RIGHT - side];
      if (links[child + LEFT] < 0) continue;
      for (let inner = 0; inner < 2; inner++) {
        const stays = links[child + LEFT + inner];
        this.#price(stays, other);
        const gain = this.#figures[child + COST] - Math.fround(this.#priced);
        if (gain > bestGain) {
          bestGain = gain;
          left = child;
          right = links[child + RIGHT - inner];
          lowered = other;
          kept = stays;
        }
      }
    }
    if (kept !== NONE) this.#adopt(left, kept, lowered);
    this.#adopt(node, left, right);
  }

  /** The cost of a branch that would hold two nodes. A little of the squared edges keeps thin boxes from being free. */
  #price(a: number, b: number): void {
    const { boxes } = this;
    const x = Math.max(boxes[a + 3], boxes[b + 3]) - Math.min(boxes[a], boxes[b]);
    const y = Math.max(boxes[a + 4], boxes[b + 4]) - Math.min(boxes[a + 1], boxes[b + 1]);
    const z = Math.max(boxes[a + 5], boxes[b + 5]) - Math.min(boxes[a + 2], boxes[b + 2]);
    const area = x * y + y * z + z * x + 0.02 * (x * x + y * y + z * z);
    this.#priced = area * Math.sqrt(this.#family[a + LEAVES] + this.#family[b + LEAVES]);
  }

  #adopt(node: number, left: number, right: number): void {
    const family = this.#family;
    family[left + PARENT] = family[right + PARENT] = node;
    family[node + LEAVES] = family[left + LEAVES] + family[right + LEAVES];
    this.join(node, left, right);
    this.#price(left, right);
    this.#figures[node + COST] = this.#priced;
  }

  #replace(parent: number, child: number, node: number): void {
    this.#family[node + PARENT] = parent;
    if (parent === NONE) this.root = node;
    else this.links[parent + (this.links[parent + LEFT] === child ? LEFT : RIGHT)] = node;
  }
}
