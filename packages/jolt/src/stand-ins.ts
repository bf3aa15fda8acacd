import { type Replacement, withGlobals } from '@anyphys/core/driver';
import { LOADER_WORKERS, WORKER_LOADED } from './layout.js';

/** As much of a browser's Worker as the loader uses. */
export interface LoaderWorker {
  onmessage?: (event: { data: unknown }) => void;
  postMessage(message: unknown): void;
}

/** Calls a loader, which has no options for any of this, with some globals replaced. */
export function withStandIns<T>(
  memory: WebAssembly.Memory | undefined,
  workers: readonly LoaderWorker[],
  call: () => T,
): T {
  // The SIMD loader always makes a full pool of workers, waits for them all, and then uses the last ones first.
  const pool = Array.from({ length: LOADER_WORKERS }, (_, index) => workers[index] ?? idleWorker());
  const standIns: Replacement[] = [
    // Where it finds Node, the loader awaits first and leaves a global Worker behind.
    [globalThis, 'process', undefined],
    [globalThis, 'Worker', constructorOf(() => pool.pop())],
    [WebAssembly, 'Memory', constructorOf(() => memory)],
    // A pending wait would keep the instance alive for ever.
    [Atomics, 'waitAsync', undefined],
  ];
  return withGlobals(standIns, call);
}

function idleWorker(): LoaderWorker {
  const worker: LoaderWorker = { postMessage: () => worker.onmessage?.({ data: WORKER_LOADED }) };
  return worker;
}

function constructorOf(make: () => object | undefined): unknown {
  return new Proxy(Object, { construct: () => make() as object });
}
