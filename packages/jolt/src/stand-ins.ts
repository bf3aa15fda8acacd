import { LOADER_WORKERS, WORKER_LOADED } from './layout.js';

/** As much of a browser's Worker as the loader uses. */
export interface LoaderWorker {
  onmessage?: (event: { data: unknown }) => void;
  postMessage(message: unknown): void;
}

/**
 * Calls a loader, which has no options for any of this, with some globals replaced. It reads them all before its
 * first await and they are put back by then, so no other code sees them.
 */
export function withStandIns<T>(
  memory: WebAssembly.Memory | undefined,
  workers: readonly LoaderWorker[],
  call: () => T,
): T {
  // The SIMD loader always makes a full pool of workers, waits for them all, and then uses the last ones first.
  const pool = Array.from({ length: LOADER_WORKERS }, (_, index) => workers[index] ?? idleWorker());
  const standIns: [owner: object, key: string, value: unknown][] = [
    // Where it finds Node, the loader awaits first and leaves a global Worker behind.
    [globalThis, 'process', undefined],
    [globalThis, 'Worker', constructorOf(() => pool.pop())],
    [WebAssembly, 'Memory', constructorOf(() => memory)],
    // A pending wait would keep the instance alive for ever.
    [Atomics, 'waitAsync', undefined],
  ];
  const originals = standIns.map(([owner, key]) => Object.getOwnPropertyDescriptor(owner, key));
  try {
    for (const [owner, key, value] of standIns) Object.defineProperty(owner, key, { value, configurable: true });
    return call();
  } finally {
    standIns.forEach(([owner, key], index) => {
      const original = originals[index];
      if (original) Object.defineProperty(owner, key, original);
      else Reflect.deleteProperty(owner, key);
    });
  }
}

function idleWorker(): LoaderWorker {
  const worker: LoaderWorker = { postMessage: () => worker.onmessage?.({ data: WORKER_LOADED }) };
  return worker;
}

function constructorOf(make: () => object | undefined): unknown {
  return new Proxy(Object, { construct: () => make() as object });
}
