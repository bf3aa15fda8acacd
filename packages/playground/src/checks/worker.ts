import { createBirpc } from 'birpc';
import { messageOf } from '../errors.js';
import { jobs, type Page } from './jobs.js';

/** The page learns of an uncaught error through `worker.onerror`, but not of a rejection that nothing handled. */
const rejection = new Promise<never>((_, reject) => {
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    reject(new Error(`unhandled promise rejection (${messageOf(event.reason)})`));
  });
});

async function runJob(job: keyof typeof jobs, input: never): Promise<unknown> {
  try {
    const result = await Promise.race([rejection, jobs[job](input, page.progress.asEvent)]);
    // A rejection in the last step is reported in a later task.
    await Promise.race([rejection, new Promise((resolve) => setTimeout(resolve))]);
    return result;
  } catch (error) {
    // A user's module may throw something that cannot be cloned.
    throw new Error(messageOf(error));
  }
}

const page = createBirpc<Page>(
  { runJob },
  {
    post: (message) => postMessage(message),
    on: (listener) => addEventListener('message', ({ data }) => listener(data)),
  },
);
