import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { createTrial, type SolverSettings, type Trial } from '@anyphys/bench';
import { limits, measureLimit, play, whyUnsupported } from '@anyphys/bench/internal';
import type { ConformanceReport, ConformanceResult } from '@anyphys/conformance';
import type { PhysicsBody } from '@anyphys/core';
import { backendInfo, loadBackendArgument, resolveBasesOf } from '../loaders/backends.js';
import { loadSceneArgument, sceneInfo } from '../loaders/scenes.js';
import { downloadSize } from './download-size.js';

type Report<T> = (progress: T) => Promise<void>;

let trial: Required<Trial>;

/** What a worker can be asked to do. The first parameter of each job reports its progress to the parent. */
export const jobs = {
  describeScene: (_: Report<never>, scene: string) => sceneInfo(scene),
  describeBackend: (_: Report<never>, backend: string) => backendInfo(backend),

  async load(_: Report<never>, backend: string, scene: string, measuresSize: boolean, settings?: SolverSettings) {
    const sizeOf = (files: readonly string[]): number | null =>
      measuresSize ? downloadSize(files, resolveBasesOf(backend)) : null;
    trial = createTrial(await loadBackendArgument(backend), await loadSceneArgument(scene), sizeOf);
    return trial.load(settings);
  },
  probe: (report: Report<number>, steps: number, settings: SolverSettings | undefined, limitMs: number) =>
    trial.probe(steps, settings, limitMs, report),
  warmUp: (report: Report<number>, steps: number) => trial.warmUp(steps, report),
  time: (report: Report<number>, steps: number) => trial.time(steps, report),

  async run(report: Report<number>, backendArgument: string, scene: string, seconds: number) {
    const [backend, source] = [await loadBackendArgument(backendArgument), await loadSceneArgument(scene)];
    const reason = whyUnsupported(backend, source);
    if (reason) throw new Error(reason);
    // The scene is never disposed, since the module's timers may use it until the process ends.
    const live = await source.open(backend);
    const steps = Math.round(seconds / live.scene.timestep);
    await play(live, steps, report);
    return { steps, bodies: live.scene.bodies.map(finalState) };
  },

  limit: async (report: Report<number>, backend: string, index: number, dimensions: 2 | 3) =>
    measureLimit(await loadBackendArgument(backend), limits[index], dimensions, report),

  async conformance(
    report: Report<{ result: ConformanceResult; fraction: number }>,
    backend: string,
    topics: readonly string[] | undefined,
  ): Promise<ConformanceReport> {
    // Imported late: the suite is large, and no other job needs it.
    const { runConformance } = await import('@anyphys/conformance');
    return runConformance(await loadBackendArgument(backend), {
      filter: ({ topic }) => topics?.includes(topic) ?? true,
      onResult: (result, { done, total }) => report({ result, fraction: done / total }),
    });
  },

  /** The last job. Lets pending timers and I/O finish, for at most `seconds`, so that their errors are seen. */
  async drain(_: Report<never>, seconds: number): Promise<void> {
    process.channel?.unref();
    await Promise.race([once(process, 'beforeExit'), setTimeout(seconds * 1000, undefined, { ref: false })]);
    process.channel?.ref();
    await new Promise((flushed) => process.stdout.write('', flushed));
  },
};

export type Jobs = typeof jobs;

/** What a worker can call in its parent. */
export interface Parent {
  /** Any call shows that the worker has not hung. One with no value marks the start of a job. */
  progress(value?: unknown): void;
}

function finalState(body: PhysicsBody) {
  const { id, name = null, type, sleeping } = body;
  return {
    id,
    name,
    type,
    position: body.getPosition(),
    rotation: body.getRotation(),
    linearVelocity: body.getLinearVelocity(),
    angularVelocity: body.getAngularVelocity(),
    sleeping,
  };
}
