import type { jobs } from './jobs.js';

export type Jobs = typeof jobs;

export interface Request {
  job: keyof Jobs;
  args: unknown[];
}

/** The key is there to tell these from messages that a user's module sends. */
export type Reply =
  /** Sent with no value as a job starts. Any progress shows that the worker has not hung. */
  | { anyphys: 'progress'; value: unknown }
  | { anyphys: 'done'; value: unknown }
  | { anyphys: 'failed'; message: string; details: { code: string; syscall?: string } }
  /** An error that no job caught. The worker then ends. */
  | { anyphys: 'crashed'; message: string };
