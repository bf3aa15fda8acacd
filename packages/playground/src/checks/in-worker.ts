import { createBirpc } from 'birpc';
import type { jobs, Page } from './jobs.js';

type Jobs = typeof jobs;

/**
 * Runs a job in a new worker with engines of its own, so that drawing does not disturb its timings and it cannot shut
 * down an engine that a pane is using. Aborting ends it at once, even if it has hung.
 */
export async function inWorker<Name extends keyof Jobs>(
  job: Name,
  input: Parameters<Jobs[Name]>[0],
  onProgress: Parameters<Jobs[Name]>[1],
  signal: AbortSignal,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const rpc = createBirpc<{ runJob(job: Name, input: unknown): unknown }, Page>(
    { progress: onProgress as Page['progress'] },
    {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.addEventListener('message', ({ data }) => listener(data)),
      timeout: -1,
    },
  );
  const failure = new Promise<never>((_, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? 'the worker could not be loaded'));
    };
  });
  try {
    return (await Promise.race([failure, rpc.runJob(job, input)])) as Awaited<ReturnType<Jobs[Name]>>;
  } finally {
    worker.terminate();
  }
}
