import type { PhysicsScene, PhysicsSnapshot } from '@anyphys/core';

const INTERVAL_STEPS = 60;
const MAX_SNAPSHOTS = 16;
const MAX_BYTES = 128e6;

/** Snapshots to rewind to: close together in the recent past, and ever further apart before it. */
export class Checkpoints {
  readonly #scene: PhysicsScene;
  /** Oldest first. */
  #kept: PhysicsSnapshot[] = [];

  constructor(scene: PhysicsScene) {
    this.#scene = scene;
  }

  saveIfDue(): void {
    const kept = this.#kept;
    const latest = kept.at(-1);
    if (latest && this.#scene.stepCount < latest.stepCount + INTERVAL_STEPS) return;
    const room = Math.min(MAX_SNAPSHOTS, MAX_BYTES / (latest?.byteLength || 1));
    const [spare] = kept.length >= Math.max(3, room) ? kept.splice(this.#indexToEvict(), 1) : [];
    kept.push(this.#scene.snapshot(spare));
  }

  /** Goes to the last one at or before that step, and forgets those after it. False if there is none. */
  restore(stepCount: number): boolean {
    this.#kept = this.#kept.filter((snapshot) => snapshot.stepCount <= stepCount);
    const latest = this.#kept.at(-1);
    if (latest) this.#scene.restore(latest);
    return latest !== undefined;
  }

  /** The snapshot whose removal leaves the smallest gap relative to its age. Never the first or the last. */
  #indexToEvict(): number {
    const steps = this.#kept.map(({ stepCount }) => stepCount);
    const costs = steps.slice(1, -1).map((step, i) => (steps[i + 2] - steps[i]) / (this.#scene.stepCount - step));
    return 1 + costs.indexOf(Math.min(...costs));
  }
}
