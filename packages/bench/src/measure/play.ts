import { type PhysicsAPI, PhysicsError } from '@anyphys/core';
import { whyUnsupported } from '../scenes/needs.js';
import type { BenchScene, LiveScene } from '../scenes/types.js';

/** Called between frames with the fraction done. The run waits for a promise, which lets a page repaint. */
export type OnProgress = (fraction: number) => unknown;

const PROGRESS_INTERVAL_MS = 100;

/** Builds the scene, hands it to `use`, and disposes it. Throws `unsupported` if the backend cannot run it. */
export async function withScene<T>(
  backend: PhysicsAPI,
  source: BenchScene,
  use: (live: LiveScene) => Promise<T>,
): Promise<T> {
  const reason = whyUnsupported(backend, source);
  if (reason) throw new PhysicsError('unsupported', reason);
  const live = await source.open(backend);
  try {
    return await use(live);
  } finally {
    live.scene.dispose();
  }
}

export interface Watcher {
  beforeStep(): void;
  afterFrame(framesDone: number): void;
}

/** Runs the frames and returns how long each took, in ms. Neither `onProgress` nor `afterFrame` is timed. */
export async function play(
  { scene, update }: LiveScene,
  steps: number,
  onProgress?: OnProgress,
  watcher?: Watcher,
): Promise<Float64Array> {
  const frameMs = new Float64Array(steps);
  let reportedAt = -Infinity;
  for (let frame = 0; frame < steps; frame++) {
    if (performance.now() - reportedAt > PROGRESS_INTERVAL_MS) {
      await onProgress?.(frame / steps);
      reportedAt = performance.now();
    }
    const start = performance.now();
    const pending = update?.();
    if (pending instanceof Promise) await pending;
    watcher?.beforeStep();
    scene.step();
    frameMs[frame] = performance.now() - start;
    watcher?.afterFrame(frame + 1);
  }
  return frameMs;
}
