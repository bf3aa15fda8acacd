import type { PhysicsBody } from '@anyphys/core';
import { Binding, type Options } from './binding.js';
import type { Hierarchy } from './hierarchy.js';
import type { Node } from './node.js';

/** Tracks which body belongs to which entity, and applies each entity's flags to its body. */
export class Bindings<E> {
  readonly all = new Set<Binding<Node<E>>>();
  /** Outlives a body's disposal, so that its exits name an entity and a restore can bind it again. */
  readonly byBody = new WeakMap<PhysicsBody, Binding<Node<E>>>();
  /** From a restore until the next sync, the game may be halfway through putting its flags back. */
  isSuspended = false;
  readonly #dormant = new Set<Binding<Node<E>>>();
  readonly #hierarchy: Hierarchy<E>;

  constructor(hierarchy: Hierarchy<E>) {
    this.#hierarchy = hierarchy;
  }

  create(node: Node<E>, body: PhysicsBody, options: Options): void {
    const binding = new Binding(node, body, options);
    this.byBody.set(body, binding);
    this.add(binding);
    if (binding.flags.collisionWake) {
      const reapply = () => this.all.has(binding) && !body.disposed && this.applyFlags(binding);
      body.on('sleep', reapply);
      body.on('wake', reapply);
    }
    for (const subscription of node.subscriptions) subscription.listenTo(body);
    this.applyFlagsToTree(node);
  }

  add(binding: Binding<Node<E>>): void {
    this.remove(binding.node);
    binding.node.binding = binding;
    this.all.add(binding);
  }

  remove(node: Node<E>): void {
    if (!node.binding) return;
    this.all.delete(node.binding);
    this.#dormant.delete(node.binding);
    node.binding = undefined;
    this.#hierarchy.release(node);
  }

  applyFlags(binding: Binding<Node<E>>, restored = false): void {
    if (this.isSuspended) return;
    const { node, flags } = binding;
    const inherited = {
      inactive: node.inherits('inactive'),
      contained: node.inherits('contained'),
      anchored: node.anchored,
    };
    flags.apply(inherited, restored);
    binding.teleportIfNotKinematic();
    // A proxy is part of whatever carries it. Left to collide, it would push that along for ever.
    if (binding.isProxy) flags.passThrough(bodiesAbove(node));
    if (flags.isDormant) this.#dormant.add(binding);
    else this.#dormant.delete(binding);
  }

  applyFlagsToTree(node: Node<E>): void {
    if (node.live) this.applyFlags(node.live);
    for (const child of node.children) this.applyFlagsToTree(child);
  }

  suspend(): void {
    this.isSuspended = true;
    for (const binding of this.all) binding.cancelMove();
  }

  resume(): void {
    this.isSuspended = false;
    for (const binding of this.all) {
      if (binding.body.disposed) this.remove(binding.node);
      else this.applyFlags(binding, true);
    }
  }

  /** A `wake` event comes after the solve, by when a body that did not collide has sunk into the floor. */
  applyFlagsToWoken(): void {
    for (const binding of this.#dormant) {
      if (binding.body.disposed) this.remove(binding.node);
      else if (!binding.body.sleeping) this.applyFlags(binding);
    }
  }
}

function bodiesAbove<E>({ parent }: Node<E>): PhysicsBody[] {
  if (!parent) return [];
  return parent.live ? [parent.live.body, ...bodiesAbove(parent)] : bodiesAbove(parent);
}
