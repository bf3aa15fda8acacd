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

export async function sceneInfo(argument: string, onWarning?: OnWarning): Promise<SceneInfo> {
  const { name, description, steps, requires } = await loadSceneArgument(argument, onWarning);
  return { name, description, steps, requires };
}
