import type { PhysicsBody } from '@anyphys/core';
import { Binding, type Options } from './binding.js';
import type { Hierarchy } from './hierarchy.js';
import type { Node } from './node.js';

/** Which body belongs to which entity, and keeping each in the state that its entity's flags call for. */
export class Bindings<E> {
  readonly all = new Set<Binding<E>>();
  /** Outlives a body's disposal, so that its exits name an entity and a restore can bind it again. */
  readonly byBody = new WeakMap<PhysicsBody, Binding<E>>();
  /** From a restore until the next exchange, the game may be halfway through putting its flags back. */
  isSuspended = false;
  readonly #dormant = new Set<Binding<E>>();
  readonly #hierarchy: Hierarchy<E>;

  constructor(hierarchy: Hierarchy<E>) {
    this.#hierarchy = hierarchy;
  }

  create(node: Node<E>, body: PhysicsBody, options: Options): void {
    const binding = new Binding(node, body, options);
    this.byBody.set(body, binding);
    this.add(binding);
    if (binding.status.collisionWake) {
      const review = () => this.all.has(binding) && !body.disposed && this.conform(binding);
      body.on('sleep', review);
      body.on('wake', review);
    }
    for (const subscription of node.subscriptions) subscription.listenTo(body);
    this.conformTree(node);
  }

  add(binding: Binding<E>): void {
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

  conform(binding: Binding<E>, restored = false): void {
    if (this.isSuspended) return;
    const { node, status } = binding;
    const flags = {
      inactive: node.inherits('inactive'),
      contained: node.inherits('contained'),
      anchored: node.anchored,
    };
    status.apply(flags, restored);
    binding.cutTripShort();
    // A proxy is part of whatever carries it. Left to collide, it would push that along for ever.
    if (binding.isProxy) status.passThrough(bodiesAbove(node));
    if (status.isDormant) this.#dormant.add(binding);
    else this.#dormant.delete(binding);
  }

  conformTree(node: Node<E>): void {
    if (node.live) this.conform(node.live);
    for (const child of node.children) this.conformTree(child);
  }

  suspend(): void {
    this.isSuspended = true;
    for (const binding of this.all) binding.forgetTrip();
  }

  resume(): void {
    this.isSuspended = false;
    for (const binding of this.all) {
      if (binding.body.disposed) this.remove(binding.node);
      else this.conform(binding, true);
    }
  }

  /** A `wake` event comes after the solve, by when a body that did not collide has sunk into the floor. */
  conformWoken(): void {
    for (const binding of this.#dormant) {
      if (binding.body.disposed) this.remove(binding.node);
      else if (!binding.body.sleeping) this.conform(binding);
    }
  }
}

function bodiesAbove<E>({ parent }: Node<E>): PhysicsBody[] {
  if (!parent) return [];
  return parent.live ? [parent.live.body, ...bodiesAbove(parent)] : bodiesAbove(parent);
}
