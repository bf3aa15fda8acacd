import type { PhysicsAPI } from '@anyphys/core';
import * as vitest from 'vitest';
import { casesOf } from '../harness/case.js';
import { runCase } from '../harness/run-case.js';
import { allTopics } from '../topics/index.js';

/** What `describeConformance` takes beside the backend. */
export interface DescribeOptions {
  /** Default: vitest's own. */
  describe?(name: string, define: () => void): unknown;
  /** Default: vitest's own. */
  it?(name: string, test: (context: { skip(note?: string): unknown }) => Promise<void>, timeout: number): unknown;
  /** What the `switchBackend` cases switch to. Left out: a new instance of the same engine. */
  peers?: readonly PhysicsAPI[];
}

const TIMEOUT_MS = 120_000;

/** Makes a test of every case, named like "jolt rays 3D: …", so that `-t` can pick a topic or a dimension. */
export function describeConformance(
  backend: PhysicsAPI,
  { describe = vitest.describe, it = vitest.it, peers }: DescribeOptions = {},
): void {
  for (const topic of allTopics) {
    describe(`${backend.name} ${topic.name}`, () => {
      for (const entry of casesOf(topic)) {
        it(
          `${entry.dimensions}D: ${entry.name}`,
          async (test) => {
            const reason = await runCase(backend, entry, peers);
            if (reason) test.skip(reason);
          },
          TIMEOUT_MS,
        );
      }
    });
  }
}
