// The work that a worker does for the page.
import { compare, createTrial, htmlReport, type Preference, type Provenance } from '@anyphys/bench';
import { format } from '@anyphys/bench/internal';
import { type ConformanceReport, type ConformanceResult, runConformance } from '@anyphys/conformance';
import { backendNamed, backends } from '../backends.js';
import { type SceneSpec, sceneOf } from '../scenes/spec.js';
import { watchDownloads } from './downloads.js';

export interface ComparisonRequest {
  spec: SceneSpec;
  prefer: Preference;
  repeats: number;
  steps?: number;
}

/** What a worker can call in the page. */
export interface Page {
  progress(value: unknown): void;
}

export const jobs = {
  /** Resolves to the report's page. */
  async compare(
    { spec, ...options }: ComparisonRequest,
    onProgress: (progress: { fraction: number; backend: string; stage: string }) => void,
  ): Promise<string> {
    const measureDownloads = watchDownloads();
    const comparison = await compare({
      ...options,
      scenes: [await sceneOf(spec)],
      backends,
      createTrial: (backend, scene) => createTrial(backend, scene, measureDownloads),
      onProgress,
    });
    return htmlReport(comparison, provenance());
  },

  conformance(
    { backend, topic }: { backend: string; topic?: string },
    onProgress: (progress: { fraction: number; result: ConformanceResult }) => void,
  ): Promise<ConformanceReport> {
    return runConformance(backendNamed(backend), {
      filter: (entry) => topic === undefined || entry.topic === topic,
      onResult: (result, { done, total }) => onProgress({ fraction: done / total, result }),
    });
  },
};

function provenance(): Provenance {
  return {
    hardware: `${format.count(navigator.hardwareConcurrency, 'core')}; a browser tells no more`,
    runtime: navigator.userAgent,
    date: new Date().toISOString().slice(0, 10),
    isolation: 'the same Web Worker',
  };
}
