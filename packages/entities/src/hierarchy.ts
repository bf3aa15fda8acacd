import { PhysicsError } from '@anyphys/core';
import { isSamePose, isSameVector, Transform, Vector } from '@anyphys/core/math';
import { CHANGED, Node, NodeSet } from './node.js';
import type { TransformAccess } from './types.js';

const pose = new Transform();
const scale = new Vector();
const shear = new Vector();

/** A copy of the part of the host's tree that physics depends on. Comparing the two shows what the game changed. */
export class Hierarchy<E> {
  readonly nodes = new Map<E, Node<E>>();
  /** Found to differ from the host since the last `endPass`. */
  readonly changed = new NodeSet<E>(CHANGED);
  readonly #host: TransformAccess<E>;
  readonly #maybeUnneeded: Node<E>[] = [];
  #pass = 1;

  constructor(host: TransformAccess<E>) {
    this.#host = host;
  }

  getOrCreate(entity: E): Node<E> {
    let node = this.nodes.get(entity);
    if (!node) {
      node = new Node(entity);
      this.nodes.set(entity, node);
      this.release(node);
    }
    return node;
  }

  /** Marks the node for `prune` to drop, unless something needs it by then. */
  release(node: Node<E>): void {
    this.#maybeUnneeded.push(node);
  }

  prune(): void {
    for (let node = this.#maybeUnneeded.pop(); node; node = this.#maybeUnneeded.pop()) {
      if (node.isNeeded || this.nodes.get(node.entity) !== node) continue;
      this.nodes.delete(node.entity);
      this.#link(node, null);
    }
  }

  /** Reads a node and its present ancestors, each once in a pass. */
  read(node: Node<E>): void {
    if (node.readIn === this.#pass) return;
    if (node.readIn === -this.#pass) {
      throw new PhysicsError(
        'invalid-argument',
        'parentOf leads in a circle: return null for an entity with no parent',
      );
    }
    node.readIn = -this.#pass;
    try {
      this.#readParent(node);
      this.#readTransform(node);
    } finally {
      node.readIn = this.#pass;
    }
  }

  endPass(): void {
    this.changed.clear();
    this.#pass++;
  }

  /** Reads the pose back, so that the host's rounding is not later mistaken for a move. */
  write(node: Node<E>, local: Transform): void {
    this.#host.writeLocal(node.entity, local);
    node.local.copy(this.#readLocal(node));
    node.place();
  }

  #readParent(node: Node<E>): void {
    const entity = this.#host.parentOf(node.entity) ?? null;
    const parent = entity === null ? null : node.parent?.entity === entity ? node.parent : this.getOrCreate(entity);
    // Ancestors go first, so that a parent and child who swapped places never form a loop here.
    if (parent) this.read(parent);
    if (parent === node.parent) return;
    this.#link(node, parent);
    node.reparented = true;
    this.changed.add(node);
  }

  #readTransform(node: Node<E>): void {
    this.#readLocal(node);
    scale.set(1, 1, 1);
    this.#host.readScale?.(node.entity, scale);
    shear.set(0, 0, 0);
    this.#host.readShear?.(node.entity, shear);
    // These comparisons take NaN to equal itself, so a broken transform is reported once rather than in every step.
    if (isSamePose(pose, node.local) && isSameVector(scale, node.scale) && isSameVector(shear, node.shear)) return;
    node.local.copy(pose);
    node.scale.copy(scale);
    node.shear.copy(shear);
    this.changed.add(node);
  }

  #readLocal(node: Node<E>): Transform {
    pose.position.set(0, 0, 0);
    pose.rotation.set(0, 0, 0, 1);
    this.#host.readLocal(node.entity, pose);
    return pose;
  }

  #link(node: Node<E>, parent: Node<E> | null): void {
    if (node.parent) this.release(node.parent);
    node.setParent(parent);
  }
}
