import { perform } from './jobs.js';

const places = {
  page: perform,
  worker: (job) =>
    new Promise((resolve, reject) => {
      const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(`the worker failed: ${message}`));
      worker.postMessage(job);
    }),
};

globalThis.perform = (place, job) => places[place](job);
