import { PhysicsError, type PhysicsScene, type Unsubscribe } from '@anyphys/core';
import { Bindings } from './bindings.js';
import { Drawing } from './drawing.js';
import { Exchange } from './exchange.js';
import { Hierarchy } from './hierarchy.js';
import type { TransformAccess } from './types.js';

/** Decides when in a scene's frame poses are exchanged. */
export class Schedule<E> {
  readonly hierarchy: Hierarchy<E>;
  readonly bindings: Bindings<E>;
  readonly drawing: Drawing<E>;
  readonly exchange: Exchange<E>;
  readonly #scene: PhysicsScene;
  readonly #stops: Unsubscribe[];
  #isRunning = false;
  #steppedInFrame = false;
  #alpha = 1;

  constructor(scene: PhysicsScene, host: TransformAccess<E>) {
    this.hierarchy = new Hierarchy(host);
    this.bindings = new Bindings(this.hierarchy);
    this.drawing = new Drawing(host, this.bindings);
    this.exchange = new Exchange(host, this.hierarchy, this.bindings, this.drawing);
    this.#scene = scene;
    this.#stops = [
      scene.on('acquisition', () => this.run(() => this.#acquire())),
      // What a `control` listener moved belongs to this step too.
      scene.on('physics', () => this.run(() => this.exchange.pushAll())),
      scene.on('beforeSolve', () => this.bindings.conformWoken()),
      scene.on('export', () => this.run(() => this.#export())),
      scene.on('interpolate', (alpha) => this.run(() => this.#draw(alpha))),
      scene.on('restore', () => this.run(() => this.#noteRestore())),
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
      this.exchange.throwHeld();
      return result;
    } finally {
      this.hierarchy.prune();
      this.#isRunning = false;
    }
  }

  sync(): void {
    if (this.#exchangeAll()) this.redraw();
  }

  redraw(): void {
    this.drawing.draw(this.#scene.movedBodies, this.#alpha);
  }

  stop(): void {
    for (const stop of this.#stops) stop();
  }

  #noteRestore(): void {
    this.bindings.suspend();
    this.exchange.revive(this.#scene.movedBodies);
  }

  #exchangeAll(): boolean {
    this.exchange.pushAll();
    if (this.bindings.isSuspended) this.bindings.resume();
    return this.exchange.pull(this.#scene.movedBodies, false);
  }

  #acquire(): void {
    this.exchange.trip = 'step';
    this.#exchangeAll();
  }

  #export(): void {
    this.#steppedInFrame = true;
    this.exchange.pull(this.#scene.movedBodies, false);
    this.exchange.trip = 'frame';
  }

  #draw(alpha: number): void {
    // A frame too short for a step is drawn all the same, so it has to see the game's changes.
    if (this.#steppedInFrame && !this.bindings.isSuspended) this.exchange.pull(this.#scene.movedBodies, true);
    else this.#exchangeAll();
    this.#steppedInFrame = false;
    this.#alpha = alpha;
    this.redraw();
  }
}
