import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import {
  type BenchScene,
  type SceneInfo,
  type SceneModule,
  sceneFromFile,
  sceneFromModule,
  standardScenes,
} from '@anyphys/bench';
import { about } from '../errors.js';
import { type WorkerOptions, withWorker } from '../workers/worker.js';
import { importFresh, isModulePath } from './modules.js';

/** Readers of data files, by extension. A file with any other extension is read as a scene file. */
const readers: Record<string, (path: string) => Promise<BenchScene>> = {
  '.json': async (path) => sceneFromFile(path, await readFile(path)),
};

/** The scene that an argument names. Its name is that argument. This runs a module's code, so call it in a worker. */
export async function loadSceneArgument(argument: string): Promise<BenchScene> {
  const standard = standardScenes.find(({ name }) => name === argument);
  if (standard) return standard;
  if (isModulePath(argument)) {
    return sceneFromModule(argument, async () => (await importFresh(argument)) as unknown as SceneModule);
  }
  return (readers[extname(argument).toLowerCase()] ?? readers['.json'])(argument);
}

/** Checks a scene argument, and finds out what it needs. */
export async function describeScene(argument: string, options: WorkerOptions): Promise<SceneInfo> {
  const names = standardScenes.map(({ name }) => name);
  if (!names.includes(argument) && !/[./\\]/.test(argument) && !existsSync(argument)) {
    throw new Error(`unknown scene "${argument}": give a file, or one of ${names.join(', ')}`);
  }
  return about(argument, () =>
    isModulePath(argument)
      ? withWorker(options, (worker) => worker.call('describeScene', [argument]))
      : sceneInfo(argument),
  );
}

export async function sceneInfo(argument: string): Promise<SceneInfo> {
  const { name, description, steps, requires } = await loadSceneArgument(argument);
  return { name, description, steps, requires };
}
