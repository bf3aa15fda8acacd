// The process in which engines and users' modules run.
import { Console } from 'node:console';
import { once } from 'node:events';
import { Worker as Thread } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { messageOf } from '../errors.js';
import { type Jobs, jobs, type Parent } from './jobs.js';

// Only Node then writes to stderr, which the parent reads to explain a crash.
globalThis.console = new Console(process.stdout, process.stdout);

const orphanWatch = new Thread(new URL('./orphan-watch.js', import.meta.url), { workerData: Number(process.argv[2]) });
await once(orphanWatch, 'message');
orphanWatch.unref();

/** Rejects on the first error that nothing caught. It fails the job that is running, or else the next one. */
const crash = new Promise<never>((_, reject) => {
  process.on('uncaughtException', (error) => reject(new Error(`its process crashed (${messageOf(error)})`)));
  process.on('unhandledRejection', (error) => reject(new Error(`unhandled promise rejection (${messageOf(error)})`)));
});
crash.catch(() => {});

async function runJob(job: keyof Jobs, args: unknown[]): Promise<unknown> {
  try {
    await parent.progress();
    return await Promise.race([crash, Reflect.apply(jobs[job], undefined, [parent.progress, ...args])]);
  } catch (error) {
    // Cloning an Error drops its `code`, and a module may throw something that cannot be cloned at all.
    const { code, syscall } = Object(error);
    throw { message: messageOf(error), code: String(code), syscall };
  }
}

const parent = createBirpc<Parent>(
  { runJob },
  { post: (message) => process.send?.(message), on: (listener) => process.on('message', listener), timeout: -1 },
);
