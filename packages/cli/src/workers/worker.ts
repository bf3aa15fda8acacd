import { type ChildProcess, fork } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Jobs, Reply } from './protocol.js';

export interface WorkerOptions {
  /** Seconds without progress after which the worker counts as hung. */
  timeout: number;
  /** Gets each line that the code in it prints. */
  onOutput?(line: string): void;
}

type Args<Job extends keyof Jobs> = Parameters<Jobs[Job]> extends [unknown, ...infer Rest] ? Rest : never;
type Progress<Job extends keyof Jobs> = Parameters<Parameters<Jobs[Job]>[0]>[0];

interface Call {
  resolve(value: unknown): void;
  reject(error: Error): void;
  onProgress?(value: unknown): unknown;
  timer?: NodeJS.Timeout;
}

/** Node's own start is not held to a short timeout. */
const START_SECONDS = 60;

const running = new Set<ChildProcess>();

/** For when the command ends: a worker stuck in a loop would never notice that its parent has gone. */
export function killWorkers(): void {
  for (const child of running) child.kill('SIGKILL');
}

/** A child process that does one job at a time. If it crashes or hangs, the call rejects with the cause. */
export class Worker {
  readonly #child: ChildProcess;
  readonly #timeout: number;
  #call: Call | undefined;
  #ended: Error | undefined;
  #lastWords = '';

  constructor({ timeout, onOutput }: WorkerOptions) {
    this.#timeout = timeout;
    this.#child = fork(new URL('./entry.js', import.meta.url), {
      serialization: 'advanced',
      stdio: ['ignore', onOutput ? 'pipe' : 'ignore', 'pipe', 'ipc'],
    });
    const { stdout, stderr } = this.#child;
    running.add(this.#child);
    if (stdout && onOutput) createInterface(stdout).on('line', onOutput);
    stderr?.on('data', (text) => {
      this.#lastWords = (this.#lastWords + text).slice(-8000);
    });
    this.#child.on('message', (reply: Reply | null) => reply && this.#receive(reply));
    this.#child.on('error', (error) => this.#end(`its process could not be reached: ${error.message}`));
    this.#child.on('close', (code, signal) => {
      const cause = /out of memory/i.test(this.#lastWords) ? 'out of memory' : (signal ?? `exit code ${code}`);
      this.#end(`its process crashed (${cause})`);
    });
  }

  call<Job extends keyof Jobs>(
    job: Job,
    args: Args<Job>,
    onProgress?: (value: Progress<Job>) => unknown,
  ): Promise<Awaited<ReturnType<Jobs[Job]>>> {
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended);
      this.#call = { resolve, reject, onProgress } as Call;
      this.#expectNewsWithin(Math.max(this.#timeout, START_SECONDS));
      // If the send fails the process has died, and its end says why.
      this.#child.send({ job, args }, () => {});
    });
  }

  close(): void {
    this.#end('its process was closed');
  }

  #receive(reply: Reply): void {
    if (reply.anyphys === 'done') this.#takeCall()?.resolve(reply.value);
    if (reply.anyphys === 'failed') this.#takeCall()?.reject(Object.assign(new Error(reply.message), reply.details));
    if (reply.anyphys === 'crashed') this.#end(`its process crashed (${reply.message})`);
    if (reply.anyphys === 'progress') {
      this.#expectNewsWithin(this.#timeout);
      if (reply.value !== undefined) this.#call?.onProgress?.(reply.value);
    }
  }

  #expectNewsWithin(seconds: number): void {
    if (!this.#call) return;
    clearTimeout(this.#call.timer);
    this.#call.timer = setTimeout(
      () => this.#end(`it hung: no progress for ${seconds} s (see --timeout)`),
      seconds * 1000,
    );
  }

  #takeCall(): Call | undefined {
    const call = this.#call;
    this.#call = undefined;
    clearTimeout(call?.timer);
    return call;
  }

  #end(message: string): void {
    this.#ended ??= new Error(message);
    this.#takeCall()?.reject(this.#ended);
    this.#child.kill('SIGKILL');
    running.delete(this.#child);
  }
}

export async function withWorker<T>(options: WorkerOptions, use: (worker: Worker) => Promise<T>): Promise<T> {
  const worker = new Worker(options);
  try {
    return await use(worker);
  } finally {
    worker.close();
  }
}
