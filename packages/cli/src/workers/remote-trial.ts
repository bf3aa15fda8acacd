import type { SceneInfo, Trial } from '@anyphys/bench';
import type { BackendChoice } from '../loaders/backends.js';
import { Worker, type WorkerOptions } from './worker.js';

/** Makes trials that each have a process to themselves, started only when their first turn comes. */
export function remoteTrials(options: WorkerOptions): (backend: BackendChoice, scene: SceneInfo) => Trial {
  /** Gzipping an engine takes a while, and once is enough. */
  const sizes = new Map<BackendChoice, number | null>();
  return (backend, scene) => {
    let worker: Worker;
    return {
      async load(settings) {
        worker = new Worker(options);
        const loaded = await worker.call('load', [backend.argument, scene.name, !sizes.has(backend), settings]);
        if (!sizes.has(backend)) sizes.set(backend, loaded.downloadBytes);
        return { ...loaded, downloadBytes: sizes.get(backend) ?? null };
      },
      probe: (steps, settings, limitMs, onProgress) => worker.call('probe', [steps, settings, limitMs], onProgress),
      warmUp: (steps, onProgress) => worker.call('warmUp', [steps], onProgress),
      time: (steps, onProgress) => worker.call('time', [steps], onProgress),
      close: () => worker?.finish(),
    };
  };
}
