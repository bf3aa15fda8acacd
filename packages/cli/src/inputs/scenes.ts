import { existsSync } from 'node:fs';
import { type SceneInfo, standardScenes } from '@anyphys/bench';
import { about } from '../errors.js';
import { isModulePath } from '../loaders/modules.js';
import { sceneInfo } from '../loaders/scenes.js';
import { printAside } from '../terminal/print.js';
import { type WorkerOptions, withWorker } from '../workers/worker.js';

/** Checks a scene argument, and finds out what it needs. Warnings show here, and not each time a worker loads it. */
export async function describeScene(argument: string, options: WorkerOptions): Promise<SceneInfo> {
  const names = standardScenes.map(({ name }) => name);
  if (!names.includes(argument) && !/[./\\]/.test(argument) && !existsSync(argument)) {
    throw new Error(`unknown scene "${argument}": give a file, or one of ${names.join(', ')}`);
  }
  return about(argument, () =>
    isModulePath(argument)
      ? withWorker(options, (worker) => worker.call('describeScene', [argument]))
      : sceneInfo(argument, (line) => printAside(`${argument}: warning: ${line}`)),
  );
}
