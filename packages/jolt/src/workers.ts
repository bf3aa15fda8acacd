import { nodeModule } from '@anyphys/core/driver';
import type { LoaderWorker } from './stand-ins.js';

interface NodeWorker extends Pick<Worker, 'postMessage' | 'terminate'> {
  on(event: 'message' | 'error', listener: (value: unknown) => void): void;
  unref(): void;
}

type NodeThreads = { Worker: new (script: URL, options: object) => NodeWorker };

/** The name by which the loader knows that it runs in a worker. */
const NAME = 'em-pthread';

/** The threads of one scene. Each runs the loader, which then waits to be sent the wasm and its memory. */
export class Workers {
  /** What the loader is given. It cannot tell Node's workers from a browser's through these. */
  readonly ports: LoaderWorker[] = [];
  /** Rejects if a worker cannot start. */
  readonly failure: Promise<never>;
  readonly #threads: Pick<Worker, 'terminate'>[] = [];

  constructor(loader: URL, count: number) {
    this.failure = new Promise((_, reject) => {
      for (let i = 0; i < count; i++) this.#start(loader, (cause) => reject(new Error('a worker failed', { cause })));
    });
    // Nobody is waiting any more once the scene has started, or has failed for another reason.
    this.failure.catch(() => {});
  }

  stop(): void {
    for (const thread of this.#threads) thread.terminate();
  }

  #start(loader: URL, fail: (cause: unknown) => void): void {
    const node = nodeModule<NodeThreads>('node:worker_threads');
    const port: LoaderWorker = { postMessage: (message) => thread.postMessage(message) };
    const thread = node
      ? new node.Worker(loader, { workerData: NAME, execArgv: [] })
      : new Worker(loader, { name: NAME, type: 'module' });
    if ('on' in thread) {
      thread.on('error', fail);
      thread.on('message', (data) => {
        // Once it has loaded, it must not keep the process running.
        thread.unref();
        port.onmessage?.({ data });
      });
    } else {
      thread.onerror = fail;
      thread.onmessage = (event) => port.onmessage?.(event);
    }
    this.ports.push(port);
    this.#threads.push(thread);
  }
}
