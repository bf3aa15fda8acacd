import type { PhysicsBody } from '@anyphys/core';
import { Transform } from '@anyphys/core/math';
import type { Bindings } from './bindings.js';
import { DRAWN, DRAWN_BEFORE, type Node, NodeSet, TO_DRAW } from './node.js';
import type { TransformAccess } from './types.js';
import { WorldTransform } from './world-transform.js';

const pose = new Transform();

/** Gives the host interpolated poses, each relative to where its parent is drawn, and clears them at rest. */
export class RenderSync<E> {
  readonly #host: TransformAccess<E>;
  readonly #bindings: Bindings<E>;
  readonly #toDraw = new NodeSet<E>(TO_DRAW);
  #drawn = new NodeSet<E>(DRAWN);
  #drawnBefore = new NodeSet<E>(DRAWN_BEFORE);
  /** One for each level of the subtree that is being drawn. */
  readonly #transforms: WorldTransform[] = [];

  constructor(host: TransformAccess<E>, bindings: Bindings<E>) {
    this.#host = host;
    this.#bindings = bindings;
  }

  /** `alpha` is 1 when the poses to draw are the simulated ones. */
  draw(moved: readonly PhysicsBody[], alpha: number): void {
    if (!this.#host.writeRender) return;
    const toDraw = this.#toDraw;
    const before = this.#drawn;
    this.#drawn = this.#drawnBefore;
    this.#drawnBefore = before;
    try {
      if (alpha < 1 || !this.#host.clearRender) this.#collect(moved);
      for (let i = 0; i < toDraw.size; i++) {
        const node = toDraw.at(i);
        if (!toDraw.hasAncestorOf(node)) this.#drawTree(node, node.parentWorld, 0);
      }
      for (let i = 0; i < before.size; i++) {
        const node = before.at(i);
        if (node.live && !this.#drawn.has(node)) this.clear(node);
      }
    } finally {
      toDraw.clear();
      before.clear();
    }
  }

  /** Has the entity drawn at its own local pose. */
  clear({ entity, local }: Node<E>): void {
    if (this.#host.clearRender) this.#host.clearRender(entity);
    else this.#host.writeRender?.(entity, pose.copy(local));
  }

  #collect(moved: readonly PhysicsBody[]): void {
    for (let i = 0; i < moved.length; i++) {
      const binding = this.#bindings.byBody.get(moved[i]);
      if (!binding || binding.node.live !== binding || binding.isProxy) continue;
      if (binding.body.enabled && binding.body.type !== 'static') this.#toDraw.add(binding.node);
    }
  }

  /** A carried body trails its parent by a step, so below the top, only independent bodies are interpolated. */
  #drawTree(node: Node<E>, parent: WorldTransform, depth: number): void {
    const { live, children } = node;
    let local = node.local;
    if (live && (depth === 0 || live.isIndependent)) {
      live.body.getRenderPosition(pose.position);
      live.body.getRenderRotation(pose.rotation);
      if (parent.poseToLocal(live.addDepthAndTilt(pose, node.world))) {
        if (!live.syncRotation) pose.rotation.copy(local.rotation);
        this.#host.writeRender?.(node.entity, pose);
        this.#drawn.add(node);
        local = pose;
      }
    }
    if (children.length === 0) return;
    this.#transforms[depth] ??= new WorldTransform();
    const world = this.#transforms[depth].place(parent, local, node.scale, node.shear);
    for (let i = 0; i < children.length; i++) this.#drawTree(children[i], world, depth + 1);
  }
}
