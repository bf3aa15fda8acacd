import { messageOf } from '../errors.js';
import { jobs } from './jobs.js';

self.onmessage = async ({ data }: MessageEvent<{ job: keyof typeof jobs; input: never }>) => {
  try {
    postMessage({ result: await jobs[data.job](data.input, (progress) => postMessage({ progress })) });
  } catch (error) {
    postMessage({ error: messageOf(error) });
  }
};
