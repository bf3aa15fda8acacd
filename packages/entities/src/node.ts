import { Transform, Vector } from '@anyphys/core/math';
import type { Binding } from './binding.js';
import { Frame, WORLD } from './frame.js';
import type { Subscription } from './subscription.js';

export type Flag = 'inactive' | 'contained' | 'anchored';

/** What is known of one entity: one with a body, a flag or a listener, or an ancestor of such. */
export class Node<E> {
  readonly entity: E;
  parent: Node<E> | null = null;
  readonly children: Node<E>[] = [];
  /** As the host last had them. Anything else found there is the game's doing. */
  readonly local = new Transform();
  readonly scale = new Vector(1, 1, 1);
  readonly world = new Frame();
  binding: Binding<E> | undefined;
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
  get live(): Binding<E> | undefined {
    return this.binding?.body.disposed ? undefined : this.binding;
  }

  get parentFrame(): Frame {
    return this.parent?.world ?? WORLD;
  }

  get isNeeded(): boolean {
    const hasFlag = this.inactive || this.contained || this.anchored;
    return hasFlag || this.binding !== undefined || this.children.length + this.subscriptions.length > 0;
  }

  inherits(flag: Flag): boolean {
    return this[flag] || (this.parent?.inherits(flag) ?? false);
  }

  place(): void {
    this.world.place(this.parentFrame, this.local, this.scale);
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

  /** Starting from the members for which this is false reaches all of them, parents first. */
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
