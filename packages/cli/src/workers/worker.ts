import { type ChildProcess, fork } from 'node:child_process';
import { createInterface } from 'node:readline';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Jobs, Parent } from './jobs.js';

export interface WorkerOptions {
  /** Seconds without progress after which the worker counts as hung. */
  timeout: number;
  /** Gets each line that the code in it prints. */
  onOutput?(line: string): void;
}

type Args<Job extends keyof Jobs> = Parameters<Jobs[Job]> extends [unknown, ...infer Rest] ? Rest : never;
type Progress<Job extends keyof Jobs> = Parameters<Parameters<Jobs[Job]>[0]>[0];
type Result<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;

/** The least time that a process gets to start, however short the timeout is. */
const START_SECONDS = 60;
/** How long a module's timers and I/O may run after the last job. An interval never ends, so there has to be a limit. */
const DRAIN_SECONDS = 2;

/** A child process that does one job at a time. A job that throws, crashes or hangs rejects, and ends the process. */
export class Worker {
  readonly #child: ChildProcess;
  readonly #rpc: BirpcReturn<{ runJob(job: keyof Jobs, args: unknown[]): unknown }, Parent>;
  readonly #timeout: number;
  #onProgress: Parent['progress'] | undefined;
  #watchdog: NodeJS.Timeout | undefined;
  #closedBy: Error | undefined;
  /** Whether a job's caller has been given an error. */
  #hasFailed = false;

  constructor({ timeout, onOutput }: WorkerOptions) {
    const child = fork(new URL('./entry.js', import.meta.url), [String(process.pid)], {
      serialization: 'advanced',
      stdio: ['ignore', onOutput ? 'pipe' : 'ignore', 'pipe', 'ipc'],
    });
    this.#child = child;
    this.#timeout = timeout;
    this.#rpc = createBirpc(
      { progress: (value) => this.#onProgress?.(value) },
      {
        // A send fails only if the process has died, and its 'close' event says why.
        post: (message) => child.send(message, () => {}),
        on: (listener) => child.on('message', listener),
        // A user's module may send messages of its own, null included.
        deserialize: Object,
        timeout: -1,
      },
    );

    if (child.stdout && onOutput) createInterface(child.stdout).on('line', onOutput);
    let stderrTail = '';
    child.stderr?.on('data', (text) => {
      stderrTail = (stderrTail + text).slice(-8000);
    });
    child.on('error', (error) => this.kill(`its process could not be reached: ${error.message}`));
    child.on('close', (code, signal) => {
      const cause = /out of memory/i.test(stderrTail) ? 'out of memory' : (signal ?? `exit code ${code}`);
      this.kill(`its process crashed (${cause})`);
    });
  }

  call<Job extends keyof Jobs>(
    job: Job,
    args: Args<Job>,
    onProgress?: (value: Progress<Job>) => unknown,
  ): Promise<Result<Job>> {
    return this.#run(job, args, this.#timeout, onProgress as Parent['progress']) as Promise<Result<Job>>;
  }

  /** Ends the process once its pending work is done. Rejects with an error that came after the last job. */
  async finish(): Promise<void> {
    if (!this.#hasFailed) await this.#run('drain', [DRAIN_SECONDS], DRAIN_SECONDS + this.#timeout);
    this.kill();
  }

  /** Ends the process at once. A job that is running rejects with `reason`. */
  kill(reason = 'its process was closed'): void {
    this.#closedBy ??= new Error(reason);
    this.#rpc.$close(this.#closedBy);
    this.#child.kill('SIGKILL');
  }

  async #run(job: keyof Jobs, args: unknown[], timeout: number, onProgress?: Parent['progress']): Promise<unknown> {
    try {
      if (this.#closedBy) throw this.#closedBy;
      this.#resetWatchdog(Math.max(timeout, START_SECONDS));
      this.#onProgress = (value) => {
        this.#resetWatchdog(timeout);
        if (value !== undefined) onProgress?.(value);
      };
      return await this.#rpc.runJob(job, args);
    } catch (error) {
      this.#hasFailed = true;
      this.kill();
      throw error;
    } finally {
      this.#onProgress = undefined;
      clearTimeout(this.#watchdog);
    }
  }

  #resetWatchdog(seconds: number): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(
      () => this.kill(`it hung: no progress for ${seconds} s (see --timeout)`),
      seconds * 1000,
    );
  }
}

/** Runs `use` with a new worker, and then waits for any error that its jobs left behind. */
export async function withWorker<T>(options: WorkerOptions, use: (worker: Worker) => Promise<T>): Promise<T> {
  const worker = new Worker(options);
  try {
    const result = await use(worker);
    await worker.finish();
    return result;
  } finally {
    worker.kill();
  }
}
