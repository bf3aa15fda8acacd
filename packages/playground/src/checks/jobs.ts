// The work that a worker does for the page.
import { compare, createTrial, htmlReport, type Preference } from '@anyphys/bench';
import { type ConformanceReport, type ConformanceResult, runConformance } from '@anyphys/conformance';
import { backendNamed, backends } from '../backends.js';
import { type SceneSpec, sceneOf } from '../scenes/spec.js';
import { watchDownloads } from './downloads.js';
import { provenance } from './provenance.js';
import { type Outcome, recorded } from './recorded.js';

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
    onProgress: (progress: { fraction: number; backend: string; stage: string } | { outcome: Outcome }) => void,
  ): Promise<string> {
    const measureDownloads = watchDownloads();
    const comparison = await compare({
      ...options,
      scenes: [await sceneOf(spec)],
      backends,
      createTrial: (backend, scene) =>
        recorded(backend.name, createTrial(backend, scene, measureDownloads), (outcome) => onProgress({ outcome })),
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
