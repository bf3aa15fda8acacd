import { PhysicsError, type PhysicsScene, type Unsubscribe } from '@anyphys/core';
import { Bindings } from './bindings.js';
import { Hierarchy } from './hierarchy.js';
import { PoseSync } from './pose-sync.js';
import { RenderSync } from './render-sync.js';
import type { TransformAccess } from './types.js';

/** Decides when in a scene's frame poses are synced. */
export class Schedule<E> {
  readonly hierarchy: Hierarchy<E>;
  readonly bindings: Bindings<E>;
  readonly render: RenderSync<E>;
  readonly poses: PoseSync<E>;
  readonly #scene: PhysicsScene;
  readonly #stops: Unsubscribe[];
  #isRunning = false;
  #steppedInFrame = false;
  #alpha = 1;

  constructor(scene: PhysicsScene, host: TransformAccess<E>) {
    this.hierarchy = new Hierarchy(host);
    this.bindings = new Bindings(this.hierarchy);
    this.render = new RenderSync(host, this.bindings);
    this.poses = new PoseSync(host, this.hierarchy, this.bindings, this.render);
    this.#scene = scene;
    this.#stops = [
      scene.on('acquisition', () => this.run(() => this.#acquire())),
      // What a `control` listener moved belongs to this step too.
      scene.on('physics', () => this.run(() => this.poses.pushAll())),
      scene.on('beforeSolve', () => this.bindings.applyFlagsToWoken()),
      scene.on('export', () => this.run(() => this.#export())),
      scene.on('interpolate', (alpha) => this.run(() => this.#draw(alpha))),
      scene.on('restore', () => this.run(() => this.#afterRestore())),
    ];
  }

  /** Every piece of work that can reach the host goes through here. */
  run<T>(work: () => T): T {
    if (this.#isRunning) {
      const message = 'EntityPhysics cannot be called from a method of its transforms: make the call afterwards';
      throw new PhysicsError('invalid-argument', message);
    }
    this.#isRunning = true;
    try {
      const result = work();
      this.poses.rethrow();
      return result;
    } finally {
      this.hierarchy.prune();
      this.#isRunning = false;
    }
  }

  sync(): void {
    if (this.#syncAll()) this.redraw();
  }

  redraw(): void {
    this.render.draw(this.#scene.movedBodies, this.#alpha);
  }

  stop(): void {
    for (const stop of this.#stops) stop();
  }

  #afterRestore(): void {
    this.bindings.suspend();
    this.poses.rebind(this.#scene.movedBodies);
  }

  #syncAll(): boolean {
    this.poses.pushAll();
    if (this.bindings.isSuspended) this.bindings.resume();
    return this.poses.pull(this.#scene.movedBodies, false);
  }

  #acquire(): void {
    this.poses.moveMode = 'step';
    this.#syncAll();
  }

  #export(): void {
    this.#steppedInFrame = true;
    this.poses.pull(this.#scene.movedBodies, false);
    this.poses.moveMode = 'frame';
  }

  #draw(alpha: number): void {
    // A frame too short for a step is drawn all the same, so it has to see the game's changes.
    if (this.#steppedInFrame && !this.bindings.isSuspended) this.poses.pull(this.#scene.movedBodies, true);
    else this.#syncAll();
    this.#steppedInFrame = false;
    this.#alpha = alpha;
    this.redraw();
  }
}
