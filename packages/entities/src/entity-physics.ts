import {
  type BodyEvents,
  type ColliderDesc,
  type PhysicsBody,
  type PhysicsCollider,
  PhysicsError,
  type PhysicsScene,
  type Unsubscribe,
} from '@anyphys/core';
import type { Options } from './binding.js';
import { applyState, createBody } from './bodies.js';
import { checkBoolean, checkDesc, checkEntity, checkHost, checkListener, checkState, invalid } from './checks.js';
import type { Flag } from './flags.js';
import type { Node } from './node.js';
import { Schedule } from './schedule.js';
import { Subscription } from './subscription.js';
import type { EntityBodyDesc, EntityListener, EntityState, TransformAccess } from './types.js';

/**
 * Keeps a game's entities and a scene's bodies in step, as the scene is stepped or updated. An entity is any value but
 * null or undefined, such as a scene graph's node or an ECS's id.
 */
export class EntityPhysics<E> {
  /** The one that holds its bodies. */
  readonly scene: PhysicsScene;
  readonly #schedule: Schedule<E>;
  #disposed = false;

  constructor(scene: PhysicsScene, transforms: TransformAccess<E>) {
    checkHost(scene, transforms);
    this.scene = scene;
    this.#schedule = new Schedule(scene, transforms);
  }

  /** Makes a body at the entity's world pose. If the entity has a proxy, the body takes copies of its colliders. */
  attach(entity: E, desc: EntityBodyDesc): PhysicsBody {
    checkDesc(desc);
    return this.#withPose(entity, (node) => {
      if (node.live && !node.live.isProxy) invalid('entity already has a body: detach it first, or use attachCollider');
      const proxy = node.live?.body;
      const body = createBody(this.scene, desc, node.world, proxy);
      proxy?.dispose();
      return this.#bind(node, body, desc);
    });
  }

  /** On the entity's body, or on a kinematic proxy that follows the entity if it has none. */
  attachCollider(entity: E, desc: ColliderDesc): PhysicsCollider {
    return this.#withPose(entity, (node) => {
      if (node.live) return node.live.body.addCollider(desc);
      const proxy = createBody(this.scene, { type: 'kinematic', colliders: [desc] }, node.world);
      return this.#bind(node, proxy, { proxy: true }).colliders[0];
    });
  }

  /** Disposes the entity's body and forgets its flags and listeners. Its descendants keep their bodies. */
  detach(entity: E): void {
    const { hierarchy, bindings, render } = this.#schedule;
    this.#run(() => {
      const node = hierarchy.nodes.get(entity);
      if (!node) return;
      const { live } = node;
      live?.body.dispose();
      bindings.remove(node);
      hierarchy.release(node);
      Object.assign(node, { inactive: false, contained: false, anchored: false, subscriptions: [] });
      bindings.applyFlagsToTree(node);
      if (live) render.clear(node);
    });
  }

  /** Its body or proxy, unless that was disposed. */
  bodyOf(entity: E): PhysicsBody | undefined {
    return this.#schedule.hierarchy.nodes.get(entity)?.live?.body;
  }

  /** Still answers once the body is disposed, so that an exit can be identified. */
  entityOf(body: PhysicsBody): E | undefined {
    return this.#schedule.bindings.byBody.get(body)?.node.entity;
  }

  /** While false, the bodies of the entity and its descendants are paused. They resume with their velocities. */
  setActive(entity: E, active: boolean): void {
    checkBoolean(active, 'active');
    this.#setFlag(entity, 'inactive', !active);
  }

  /** While true, the entity and its descendants touch nothing, have no velocity and travel with its parent. */
  setContained(entity: E, contained: boolean): void {
    checkBoolean(contained, 'contained');
    this.#setFlag(entity, 'contained', contained);
  }

  /** While true, the entity's body is static. Afterwards it has the type that it had. */
  setAnchored(entity: E, anchored: boolean): void {
    checkBoolean(anchored, 'anchored');
    this.#setFlag(entity, 'anchored', anchored);
  }

  /**
   * Takes a server's state, in world space. Pairs that still touch get no events. A body that is not predicted goes on
   * at the state's velocities or, given none, goes to its pose with `moveTo` and waits there.
   */
  applyState(entity: E, state: EntityState): void {
    checkState(state);
    this.#withPose(entity, ({ live }) => {
      if (!live || live.isProxy) return invalid('entity has no body to take a state: attach one first');
      applyState(live.body, state, live.predicted);
      live.cancelMove();
      if (this.#schedule.poses.pull([live.body], false)) this.#schedule.render.clear(live.node);
    });
  }

  /** Listens to the entity's body, or to the one it gets later. That body is side A of each event. */
  on<K extends keyof BodyEvents>(entity: E, type: K, listener: EntityListener<E, K>): Unsubscribe {
    checkEntity(entity);
    checkListener(type, listener);
    const { hierarchy } = this.#schedule;
    const subscription = new Subscription(type, (event) => {
      if (!this.#disposed) listener(event as BodyEvents[K], 'bodyB' in event ? this.entityOf(event.bodyB) : undefined);
    });
    return this.#run(() => {
      const node = hierarchy.getOrCreate(entity);
      node.subscriptions = [...node.subscriptions, subscription];
      if (node.live) subscription.listenTo(node.live.body);
      return () => {
        subscription.stop();
        node.subscriptions = node.subscriptions.filter((other) => other !== subscription);
        hierarchy.release(node);
      };
    });
  }

  /**
   * Syncs poses now rather than in the next step: before a query, after `scene.restore`, or while paused. Called
   * before `scene.update`, it also spreads each kinematic move evenly over the steps of that update.
   */
  sync(): void {
    this.#run(() => this.#schedule.sync());
  }

  /** Disposes every body that it made, and stops listening. The scene lives on. */
  dispose(): void {
    if (this.#disposed) return;
    const { hierarchy, bindings, render } = this.#schedule;
    this.#run(() => {
      this.#disposed = true;
      this.#schedule.stop();
      const nodes = [...bindings.all].map(({ node }) => node);
      for (const node of nodes) {
        node.binding?.body.dispose();
        bindings.remove(node);
      }
      hierarchy.nodes.clear();
      for (const node of nodes) render.clear(node);
    });
  }

  #run<T>(work: () => T): T {
    if (this.#disposed) throw new PhysicsError('disposed', 'this EntityPhysics is disposed: make a new one');
    return this.#schedule.run(work);
  }

  /** For work that needs to know where the entity is right now. */
  #withPose<T>(entity: E, work: (node: Node<E>) => T): T {
    checkEntity(entity);
    const { hierarchy, bindings, poses } = this.#schedule;
    return this.#run(() => {
      if (bindings.isSuspended) this.#schedule.sync();
      const node = hierarchy.getOrCreate(entity);
      poses.pushAround(node);
      poses.rethrow();
      return work(node);
    });
  }

  #bind(node: Node<E>, body: PhysicsBody, options: Options): PhysicsBody {
    this.#schedule.bindings.create(node, body, options);
    this.#schedule.render.clear(node);
    return body;
  }

  #setFlag(entity: E, flag: Flag, value: boolean): void {
    checkEntity(entity);
    const { hierarchy, bindings, poses } = this.#schedule;
    this.#run(() => {
      const node = hierarchy.getOrCreate(entity);
      const before = node[flag];
      // A body that is about to come back must first be put where its entity now is.
      if (!bindings.isSuspended) poses.pushAround(node);
      poses.rethrow();
      hierarchy.release(node);
      try {
        node[flag] = value;
        bindings.applyFlagsToTree(node);
      } catch (error) {
        node[flag] = before;
        throw error;
      }
    });
  }
}
