import type { jobs } from './jobs.js';

type Jobs = typeof jobs;

/**
 * Runs a job in a new worker, with engines of its own. So drawing does not disturb its timings, and it cannot shut
 * down an engine that a pane is using. Aborting ends it at once, even if it has hung.
 */
export function inWorker<Name extends keyof Jobs>(
  job: Name,
  input: Parameters<Jobs[Name]>[0],
  onProgress: Parameters<Jobs[Name]>[1],
  signal: AbortSignal,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  signal.throwIfAborted();
  const worker = new Worker('/worker.js', { type: 'module' });
  const outcome = new Promise<Awaited<ReturnType<Jobs[Name]>>>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? 'the worker could not be loaded'));
    };
    worker.onmessage = ({ data }) => {
      if ('progress' in data) onProgress(data.progress);
      else if ('error' in data) reject(new Error(data.error));
      else resolve(data.result);
    };
    worker.postMessage({ job, input });
  });
  return outcome.finally(() => worker.terminate());
}
