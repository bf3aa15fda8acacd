import type { LiveScene } from '@anyphys/bench';
import type { PhysicsAPI, PhysicsScene } from '@anyphys/core';
import { type Frame, SceneRecorder } from '@anyphys/inspector/internal';
import { Checkpoints } from './checkpoints.js';
import { applyDrag } from './drag.js';
import { applyShot } from './shot.js';
import type { Input } from './timeline.js';

/** One backend's run of the scene. */
export class Simulation {
  readonly scene: PhysicsScene;
  /** How many steps it has taken. */
  step = 0;
  /** The scene's latest warning. */
  warning: string | undefined;
  readonly #update: LiveScene['update'];
  readonly #recorder: SceneRecorder;
  /** A module's setup may have taken steps of its own. */
  readonly #firstStepCount: number;
  #checkpoints: Checkpoints | undefined;
  #wasRestored = false;

  /** A snapshot leaves out a script's own variables, so only a scene with no script can rewind. */
  constructor({ scene, update }: LiveScene, hasScript: boolean) {
    this.scene = scene;
    this.#update = update;
    this.#recorder = new SceneRecorder(scene);
    this.#firstStepCount = scene.stepCount;
    this.#checkpoints = hasScript || update ? undefined : new Checkpoints(scene);
    scene.on('warning', ({ message }) => {
      this.warning = message;
    });
  }

  /** Takes one step, and returns the milliseconds that it and the scene's own update took. */
  async advance({ drag, controls, shot }: Input): Promise<number> {
    this.#checkpoints?.saveIfDue();
    const start = performance.now();
    const pending = this.#update?.(controls);
    if (pending instanceof Promise) await pending;
    if (shot) applyShot(this.scene, shot);
    const release = drag && applyDrag(this.scene, drag);
    this.scene.step();
    const elapsed = performance.now() - start;
    release?.();
    this.step++;
    return elapsed;
  }

  /** Goes back to that step or a little before it. False if it cannot, and has to be built again. */
  rewind(step: number): boolean {
    if (!this.#checkpoints?.restore(this.#firstStepCount + step)) return false;
    this.step = this.scene.stepCount - this.#firstStepCount;
    this.#wasRestored = true;
    return true;
  }

  async switchBackend(backend: PhysicsAPI): Promise<void> {
    await this.scene.switchBackend(backend);
    // A snapshot is good only for the backend that took it.
    this.#checkpoints &&= new Checkpoints(this.scene);
    this.warning = undefined;
  }

  capture(): Frame {
    const checkAll = this.#wasRestored;
    this.#wasRestored = false;
    return this.#recorder.capture({ checkAll });
  }
}
