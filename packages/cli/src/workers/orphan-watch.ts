// Ends a worker process whose parent is gone. This needs a thread of its own: a parent that gets SIGKILL cannot clean
// up, and a main thread that is stuck in a loop handles no events.
import { workerData as parentPid, parentPort } from 'node:worker_threads';

const POLL_MS = 250;

setInterval(() => {
  if (process.ppid !== parentPid) process.kill(process.pid, 'SIGKILL');
}, POLL_MS);
parentPort?.postMessage('watching');
