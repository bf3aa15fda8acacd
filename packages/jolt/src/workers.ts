import { nodeModule } from '@anyphys/core/driver';
import { JOB_SYSTEM, JOB_WORKERS } from './layout.js';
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
  /** A view of the word in which Jolt's job system counts its workers. */
  #count: Uint32Array = new Uint32Array(1);

  constructor(loader: URL, count: number) {
    this.failure = new Promise((_, reject) => {
      for (let i = 0; i < count; i++) this.#start(loader, (cause) => reject(new Error('a worker failed', { cause })));
    });
    // Nobody is waiting any more once the scene has started, or has failed for another reason.
    this.failure.catch(() => {});
  }

  /** Call once Jolt has started. `root` is where its `JoltInterface` starts in `words`. */
  attach(words: Uint32Array, root: number): void {
    this.#count = words.subarray((words[root + JOB_SYSTEM] >> 2) + JOB_WORKERS);
    if (this.#count[0] !== this.ports.length) throw new Error('its workers did not start');
  }

  /** A callback can only run on the main thread, so a step that makes any hides the workers from the job system. */
  setEnabled(enabled: boolean): void {
    this.#count[0] = enabled ? this.ports.length : 0;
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
