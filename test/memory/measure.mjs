import { setTimeout } from 'node:timers/promises';

export async function backendNamed(name) {
  return (await import(`@anyphys/${name}`))[name];
}

/** After a full collection, and a pause in which wasm memories are unmapped. */
export async function settledMemory() {
  for (let round = 0; round < 4; round++) {
    globalThis.gc();
    await setTimeout(20);
  }
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
  return { script: heapUsed + arrayBuffers, rss };
}
