import { Transform, Vector } from '@anyphys/core/math';
import type { Binding } from './binding.js';
import type { Flag } from './flags.js';
import type { Subscription } from './subscription.js';
import { ROOT, WorldTransform } from './world-transform.js';

/** The record of an entity that has a body, a flag or a listener, or that has a descendant with one. */
export class Node<E> {
  readonly entity: E;
  parent: Node<E> | null = null;
  readonly children: Node<E>[] = [];
  /** The host's values at the last sync. A difference means that the game changed them. */
  readonly local = new Transform();
  readonly scale = new Vector(1, 1, 1);
  readonly shear = new Vector();
  readonly world = new WorldTransform();
  binding: Binding<Node<E>> | undefined;
  subscriptions: readonly Subscription[] = [];
  inactive = false;
  contained = false;
  anchored = false;
  /** It has a new parent, which its bodies have yet to follow. */
  reparented = false;
  /** The last pass that read it from the host, negated while that read is under way. */
  readIn = 0;
  /** A bit for each `NodeSet` that it is in. */
  sets = 0;
  #indexInParent = 0;

  constructor(entity: E) {
    this.entity = entity;
  }

  /** Its binding, unless the body was disposed. */
  get live(): Binding<Node<E>> | undefined {
    return this.binding?.body.disposed ? undefined : this.binding;
  }

  get parentWorld(): WorldTransform {
    return this.parent?.world ?? ROOT;
  }

  get isNeeded(): boolean {
    const hasFlag = this.inactive || this.contained || this.anchored;
    return hasFlag || this.binding !== undefined || this.children.length + this.subscriptions.length > 0;
  }

  inherits(flag: Flag): boolean {
    return this[flag] || (this.parent?.inherits(flag) ?? false);
  }

  place(): void {
    this.world.place(this.parentWorld, this.local, this.scale, this.shear);
  }

  setParent(parent: Node<E> | null): void {
    const last = this.parent?.children.pop();
    if (this.parent && last && last !== this) {
      this.parent.children[this.#indexInParent] = last;
      last.#indexInParent = this.#indexInParent;
    }
    this.parent = parent;
    if (parent) this.#indexInParent = parent.children.push(this) - 1;
  }
}

/** The bit of each set in `Node.sets`. */
export const CHANGED = 1;
export const MOVED = 2;
export const TO_DRAW = 4;
export const DRAWN = 8;
export const DRAWN_BEFORE = 16;

/** A set that is refilled every step. Unlike a `Set`, it makes no garbage in doing so. */
export class NodeSet<E> {
  size = 0;
  readonly #nodes: (Node<E> | undefined)[] = [];
  readonly #bit: number;

  constructor(bit: number) {
    this.#bit = bit;
  }

  at(index: number): Node<E> {
    return this.#nodes[index] as Node<E>;
  }

  has(node: Node<E>): boolean {
    return (node.sets & this.#bit) !== 0;
  }

  /** False for the set's topmost members. Walking down from those visits every member, parents first. */
  hasAncestorOf(node: Node<E>): boolean {
    for (let above = node.parent; above; above = above.parent) if (this.has(above)) return true;
    return false;
  }

  add(node: Node<E>): void {
    if (this.has(node)) return;
    node.sets |= this.#bit;
    this.#nodes[this.size++] = node;
  }

  clear(): void {
    for (let i = 0; i < this.size; i++) this.at(i).sets &= ~this.#bit;
    this.#nodes.fill(undefined, 0, this.size);
    this.size = 0;
  }
}
