import type { PhysicsBody } from '@anyphys/core';
import { Transform } from '@anyphys/core/math';
import type { Binding, MoveMode } from './binding.js';
import type { Bindings } from './bindings.js';
import type { Hierarchy } from './hierarchy.js';
import { MOVED, type Node, NodeSet } from './node.js';
import type { RenderSync } from './render-sync.js';
import type { TransformAccess } from './types.js';

const pose = new Transform();

/** Passes poses both ways, parents before children. Where the game and physics both moved something, the game wins. */
export class PoseSync<E> {
  /** How kinematic bodies follow their entities at this point in the frame. */
  moveMode: MoveMode = 'frame';
  readonly #host: TransformAccess<E>;
  readonly #hierarchy: Hierarchy<E>;
  readonly #bindings: Bindings<E>;
  readonly #render: RenderSync<E>;
  readonly #moved = new NodeSet<E>(MOVED);
  /** The first error is thrown at the end, so that one entity's bad transform does not stop the others syncing. */
  #deferred: { error: unknown } | undefined;

  constructor(host: TransformAccess<E>, hierarchy: Hierarchy<E>, bindings: Bindings<E>, render: RenderSync<E>) {
    this.#host = host;
    this.#hierarchy = hierarchy;
    this.#bindings = bindings;
    this.#render = render;
  }

  /** Copies every transform that the game changed to its body. */
  pushAll(): void {
    const dirty = this.#host.takeDirty?.();
    if (dirty) {
      for (const entity of dirty) {
        const node = this.#hierarchy.nodes.get(entity);
        if (node) this.#read(node);
      }
    } else {
      for (const { node } of this.#bindings.all) this.#read(node);
    }
    this.#push();
  }

  /** The same for one entity, its ancestors and its descendants. Throws at once if the entity cannot be read. */
  pushAround(node: Node<E>): void {
    try {
      this.#hierarchy.read(node);
      this.#readTree(node);
    } finally {
      this.#push();
    }
  }

  /** Writes those of the bodies that moved to their entities. Returns whether there were any. */
  pull(bodies: readonly PhysicsBody[], frameIsOver: boolean): boolean {
    const moved = this.#moved;
    this.#collect(bodies, frameIsOver);
    // A listener may have moved one of these entities in this very step, and that must not be written over.
    for (let i = 0; i < moved.size; i++) this.#readTree(moved.at(i));
    if (this.#push()) this.#collect(bodies, frameIsOver);
    const { size } = moved;
    for (let i = 0; i < size; i++) if (!moved.hasAncestorOf(moved.at(i))) this.#pullTree(moved.at(i));
    moved.clear();
    return size > 0;
  }

  /** Binds again the bodies that a restore brought back. */
  rebind(bodies: readonly PhysicsBody[]): void {
    for (const body of bodies) {
      const binding = this.#bindings.byBody.get(body);
      if (binding && binding.node.binding !== binding) this.#rebind(binding);
    }
  }

  deferError(error: unknown): void {
    this.#deferred ??= { error };
  }

  rethrow(): void {
    const deferred = this.#deferred;
    this.#deferred = undefined;
    if (deferred) throw deferred.error;
  }

  #rebind(binding: Binding<Node<E>>): void {
    const node = this.#hierarchy.getOrCreate(binding.node.entity);
    if (node.live || binding.body.disposed) return;
    try {
      this.pushAround(node);
      binding.node = node;
      binding.markDirty();
      this.#bindings.add(binding);
    } catch (error) {
      this.deferError(error);
    }
  }

  #collect(bodies: readonly PhysicsBody[], frameIsOver: boolean): void {
    this.#moved.clear();
    for (let i = 0; i < bodies.length; i++) {
      const binding = this.#bindings.byBody.get(bodies[i]);
      if (binding && binding.node.live === binding && binding.bodyMoved(frameIsOver)) this.#moved.add(binding.node);
    }
  }

  #read(node: Node<E>): void {
    try {
      // The game may have destroyed the entity along with its body, so it is not safe to read.
      if (node.binding?.body.disposed) this.#bindings.remove(node);
      else if (node.binding || node.children.length > 0) this.#hierarchy.read(node);
    } catch (error) {
      this.deferError(error);
    }
  }

  #readTree(node: Node<E>): void {
    if (node.binding) this.#read(node);
    // Backwards, since a child that turns out to have left is replaced by the last one.
    for (let i = node.children.length - 1; i >= 0; i--) if (i < node.children.length) this.#readTree(node.children[i]);
  }

  #push(): boolean {
    const { changed } = this.#hierarchy;
    const { size } = changed;
    for (let i = 0; i < size; i++) if (!changed.hasAncestorOf(changed.at(i))) this.#pushTree(changed.at(i), false);
    this.#hierarchy.endPass();
    return size > 0;
  }

  #pushTree(node: Node<E>, underNewParent: boolean): void {
    const { live, children } = node;
    const reparented = underNewParent || node.reparented;
    node.reparented = false;
    node.place();
    try {
      if (live && this.#hierarchy.changed.has(node)) this.#render.clear(node);
      live?.follow(reparented ? 'teleport' : this.moveMode);
      if (live && reparented) this.#bindings.applyFlags(live);
    } catch (error) {
      this.deferError(error);
    }
    for (let i = 0; i < children.length; i++) this.#pushTree(children[i], reparented);
  }

  #pullTree(node: Node<E>): void {
    const { live, children } = node;
    node.place();
    try {
      if (live?.isIndependent) this.#write(live);
      else if (live && !live.follow(this.moveMode) && this.#moved.has(node)) this.#resolveOutsideMove(live);
    } catch (error) {
      this.deferError(error);
    }
    for (let i = 0; i < children.length; i++) this.#pullTree(children[i]);
  }

  /** For a static, kinematic or disabled body that the game moved directly, not through its entity. */
  #resolveOutsideMove(binding: Binding<Node<E>>): void {
    if (binding.isProxy) binding.snap();
    else this.#write(binding);
    this.#render.clear(binding.node);
  }

  #write(binding: Binding<Node<E>>): void {
    const { node } = binding;
    if (node.parentWorld.poseToLocal(binding.poseOfBody(pose))) {
      if (!binding.syncRotation) pose.rotation.copy(node.local.rotation);
      this.#hierarchy.write(node, pose);
    }
    binding.markSynced();
  }
}
