// React keeps no state for a component that suspends before it mounts, so its scene waits here until it does.
import type { PhysicsAPI, PhysicsScene, PhysicsSettings } from '@anyphys/core';

/** How long a scene waits for a render that React may have abandoned, in milliseconds. */
const PATIENCE = 60_000;
/** How long a failure is kept for React to read. After that, an error boundary's retry loads again. */
const FAILURE_KEPT = 1000;

const spares = new WeakMap<PhysicsAPI, Map<string, SpareScene>>();

export class SpareScene {
  readonly ready: Promise<PhysicsScene>;
  readonly #unlist: () => void;
  #isFree = true;
  #timer: ReturnType<typeof setTimeout> | undefined;

  private constructor(ready: Promise<PhysicsScene>, unlist: () => void) {
    this.ready = ready;
    this.#unlist = unlist;
    ready.then(
      (scene) => this.#expire(PATIENCE, scene),
      () => this.#expire(FAILURE_KEPT),
    );
  }

  /** Gives the same one for a backend and equal settings until it is claimed. */
  static for(backend: PhysicsAPI, settings: PhysicsSettings): SpareScene {
    const key = JSON.stringify(settings);
    const byKey = spares.get(backend) ?? new Map<string, SpareScene>();
    const spare = byKey.get(key) ?? new SpareScene(backend.createScene(settings), () => byKey.delete(key));
    spares.set(backend, byKey.set(key, spare));
    return spare;
  }

  /** False if another component, which loaded at the same time, has taken it. */
  claim(): boolean {
    if (!this.#isFree) return false;
    this.#isFree = false;
    clearTimeout(this.#timer);
    this.#unlist();
    return true;
  }

  #expire(delay: number, scene?: PhysicsScene): void {
    this.#timer = setTimeout(() => this.claim() && scene?.dispose(), delay);
  }
}
