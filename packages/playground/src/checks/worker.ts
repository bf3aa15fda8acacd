import { createBirpc } from 'birpc';
import { messageOf } from '../errors.js';
import { jobs, type Page } from './jobs.js';

async function runJob(job: keyof typeof jobs, input: never): Promise<unknown> {
  try {
    return await jobs[job](input, page.progress.asEvent);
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
