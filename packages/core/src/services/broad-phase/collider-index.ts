import { Bounds } from '../../base/math/bounds.js';
import type { Vector } from '../../base/math/vector.js';
import { withRoom } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Visitor } from '../../collision/geometry/box-tree.js';
import { AabbTree } from '../../collision/geometry/index.js';
import type { Model } from '../../model/model.js';
import type { ColliderRecord } from '../../model/records.js';

/** Keeps a collider that only touches a box from being lost to rounding. */
const PADDING = 1e-6;

const bounds = new Bounds();

/** A tree of the colliders that pass a test. It is built on first use, and updated only when it is used again. */
export class ColliderIndex {
  /** What `query` found. Entries past its count are stale. */
  readonly found: ColliderRecord[] = [];
  readonly #model: Model;
  readonly #includes: (collider: ColliderRecord) => boolean;
  readonly #changedColliders = new SlotSet();
  readonly #movedBodies = new SlotSet();
  #tree: AabbTree<ColliderRecord> | undefined;
  /** By collider slot: its leaf plus one, or 0. */
  #leaves = new Int32Array(0);
  /** By collider slot: the corners of its bounds. Its box in the tree is larger, by how it happened to move. */
  #corners = new Float64Array(0);

  constructor(model: Model, includes: (collider: ColliderRecord) => boolean) {
    this.#model = model;
    this.#includes = includes;
  }

  get tree(): AabbTree<ColliderRecord> {
    if (!this.#tree) {
      this.#tree = new AabbTree();
      for (const collider of this.#model.colliders.all()) this.#place(this.#tree, collider);
    } else if (this.#changedColliders.size + this.#movedBodies.size > 0) {
      this.#update(this.#tree);
    }
    return this.#tree;
  }

  /** Finds the colliders whose bounds meet `box`, and returns how many. Only their order depends on the tree. */
  query(box: Bounds): number {
    const { found } = this;
    const total = this.tree.query(box, found);
    let count = 0;
    for (let i = 0; i < total; i++) {
      bounds.min.load(this.#corners, 6 * found[i].slot);
      bounds.max.load(this.#corners, 6 * found[i].slot + 3);
      if (bounds.overlaps(box)) found[count++] = found[i];
    }
    return count;
  }

  cast(origin: Vector, direction: Vector, halfSize: Vector, visitor: Visitor<ColliderRecord>): void {
    this.tree.cast(origin, direction, halfSize, visitor);
  }

  invalidate(collider: ColliderRecord): void {
    if (!this.#tree) return;
    this.#remove(this.#tree, collider.slot);
    this.#changedColliders.toggle(collider.slot, this.#includes(collider));
  }

  moved(bodySlot: number): void {
    if (this.#tree) this.#movedBodies.add(bodySlot);
  }

  /** For moves that cannot change which colliders belong. */
  movedAll(bodySlots: SlotSet): void {
    if (this.#tree?.size) this.#movedBodies.addAll(bodySlots);
  }

  #update(tree: AabbTree<ColliderRecord>): void {
    const { bodies, colliders } = this.#model;
    const changed = this.#changedColliders;
    const moved = this.#movedBodies;
    for (let i = 0; i < changed.size; i++) this.#place(tree, colliders.at(changed.slots[i]));
    for (let i = 0; i < moved.size; i++) {
      const body = bodies.objects.bySlot[moved.slots[i]];
      if (body) for (const collider of body.colliders) this.#place(tree, collider);
    }
    changed.clear();
    moved.clear();
  }

  #place(tree: AabbTree<ColliderRecord>, collider: ColliderRecord): void {
    const { slot } = collider;
    if (!this.#includes(collider)) {
      this.#remove(tree, slot);
      return;
    }
    this.#leaves = withRoom(this.#leaves, slot + 1);
    this.#corners = withRoom(this.#corners, 6 * slot + 6);
    collider.worldBounds(bounds).grow(PADDING);
    bounds.min.store(this.#corners, 6 * slot);
    bounds.max.store(this.#corners, 6 * slot + 3);
    if (this.#leaves[slot] > 0) tree.move(this.#leaves[slot] - 1, bounds);
    else this.#leaves[slot] = tree.insert(bounds, collider) + 1;
  }

  #remove(tree: AabbTree<ColliderRecord>, slot: number): void {
    if (slot >= this.#leaves.length || this.#leaves[slot] === 0) return;
    tree.remove(this.#leaves[slot] - 1);
    this.#leaves[slot] = 0;
  }
}
