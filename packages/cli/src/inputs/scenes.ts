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
import { printAside } from '../terminal/print.js';
import { type WorkerOptions, withWorker } from '../workers/worker.js';
import { type OnWarning, sceneFromGltf } from './gltf.js';
import { importFresh, isModulePath } from './modules.js';

/** Readers of data files, by extension. A file with any other extension is read as a scene file. */
const readers: Record<string, (path: string, onWarning?: OnWarning) => Promise<BenchScene>> = {
  '.json': async (path) => sceneFromFile(path, await readFile(path)),
  '.gltf': sceneFromGltf,
  '.glb': sceneFromGltf,
};

/** The scene that an argument names. Its name is that argument. This runs a module's code, so call it in a worker. */
export async function loadSceneArgument(argument: string, onWarning?: OnWarning): Promise<BenchScene> {
  const standard = standardScenes.find(({ name }) => name === argument);
  if (standard) return standard;
  if (isModulePath(argument)) {
    return sceneFromModule(argument, async () => (await importFresh(argument)) as unknown as SceneModule);
  }
  return (readers[extname(argument).toLowerCase()] ?? readers['.json'])(argument, onWarning);
}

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

export async function sceneInfo(argument: string, onWarning?: OnWarning): Promise<SceneInfo> {
  const { name, description, steps, requires } = await loadSceneArgument(argument, onWarning);
  return { name, description, steps, requires };
}
