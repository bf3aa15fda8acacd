import { createTrial, type Trial } from '@anyphys/bench';
import { play, withScene } from '@anyphys/bench/internal';
import type { ConformanceReport, ConformanceResult } from '@anyphys/conformance';
import type { PhysicsBody } from '@anyphys/core';
import { backendInfo, homesOf, loadBackendArgument } from '../inputs/backends.js';
import { loadSceneArgument, sceneInfo } from '../inputs/scenes.js';
import { downloadSize } from './download-size.js';

type Report<T> = (progress: T) => Promise<void>;

let trial: Trial;

/** What a worker can be asked to do. Each job first gets a way to report its progress. */
export const jobs = {
  describeScene: (_: Report<never>, scene: string) => sceneInfo(scene),
  describeBackend: (_: Report<never>, backend: string) => backendInfo(backend),

  async load(_: Report<never>, backend: string, scene: string, shouldWeigh: boolean) {
    const weigh = (files: readonly string[]): number | null =>
      shouldWeigh ? downloadSize(files, homesOf(backend)) : null;
    trial = createTrial(await loadBackendArgument(backend), await loadSceneArgument(scene), weigh);
    return trial.load();
  },
  warmUp: (report: Report<number>, steps: number) => trial.warmUp(steps, report),
  time: (report: Report<number>, steps: number) => trial.time(steps, report),

  async run(report: Report<number>, backend: string, scene: string, seconds: number) {
    return withScene(await loadBackendArgument(backend), await loadSceneArgument(scene), async (live) => {
      const steps = Math.round(seconds / live.scene.timestep);
      await play(live, steps, report);
      return { steps, bodies: live.scene.bodies.map(finalState) };
    });
  },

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
};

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
