import type { PhysicsAPI } from '@anyphys/core';
import { allTopics } from '../topics/index.js';
import { type Case, casesOf } from './case.js';
import { runCase } from './run-case.js';

/** One rule of the API, in 2D or in 3D. */
export interface ConformanceCase {
  /** One of `topics`. */
  readonly topic: string;
  /** The rule, as a sentence. */
  readonly name: string;
  /** Those of the scene that it runs in. */
  readonly dimensions: 2 | 3;
}

/** How one case went. */
export interface ConformanceResult extends ConformanceCase {
  /** 'skipped': the backend does not declare something the case needs, and refuses it with `unsupported`. */
  readonly status: 'passed' | 'failed' | 'skipped';
  /** Why it failed or was skipped. */
  readonly message?: string;
}

/** How a backend did in the suite. */
export interface ConformanceReport {
  /** The backend's. */
  readonly name: string;
  /** How many cases passed. */
  readonly passed: number;
  /** How many failed. A backend conforms if this is 0. */
  readonly failed: number;
  /** How many need something that the backend rightly refuses. */
  readonly skipped: number;
  /** In the order that they ran. */
  readonly cases: readonly ConformanceResult[];
}

/** What `runConformance` takes beside the backend. */
export interface ConformanceOptions {
  /** Called after each case. The next one waits for a promise it returns, which lets a page redraw. */
  onResult?(result: ConformanceResult, progress: { done: number; total: number }): unknown;
  /** Picks the cases to run. The others are left out of the report. */
  filter?(entry: ConformanceCase): boolean;
  /** What the `switchBackend` cases switch to. Left out: a new instance of the same engine. */
  peers?: readonly PhysicsAPI[];
}

/** The names of the suite's topics, in the order they run. */
export const topics: readonly string[] = allTopics.map(({ name }) => name);

/**
 * Runs the suite, one case at a time. Rejects only if the backend cannot load. The 'loading' topic calls
 * `backend.shutdown()`, which disposes every scene on it.
 */
export async function runConformance(
  backend: PhysicsAPI,
  { onResult, filter = () => true, peers }: ConformanceOptions = {},
): Promise<ConformanceReport> {
  await backend.preload();
  const chosen = allTopics.flatMap(casesOf).filter((entry) => filter(identify(entry)));
  const cases: ConformanceResult[] = [];
  for (const entry of chosen) {
    const result = await resultOf(backend, entry, peers);
    cases.push(result);
    await onResult?.(result, { done: cases.length, total: chosen.length });
  }
  const count = (status: ConformanceResult['status']): number => cases.filter((each) => each.status === status).length;
  return { name: backend.name, passed: count('passed'), failed: count('failed'), skipped: count('skipped'), cases };
}

function identify({ topic, name, dimensions }: Case): ConformanceCase {
  return { topic, name, dimensions };
}

async function resultOf(backend: PhysicsAPI, entry: Case, peers?: readonly PhysicsAPI[]): Promise<ConformanceResult> {
  try {
    const message = await runCase(backend, entry, peers);
    return { ...identify(entry), ...(message ? { status: 'skipped', message } : { status: 'passed' }) };
  } catch (error) {
    return { ...identify(entry), status: 'failed', message: error instanceof Error ? error.message : String(error) };
  }
}
