import { readFile } from 'node:fs/promises';
import { standardScenes } from '@anyphys/bench';
import { about, messageOf } from '../errors.js';
import { describeScene } from '../inputs/scenes.js';
import { readGltf } from '../loaders/gltf.js';
import { isModulePath } from '../loaders/modules.js';
import { bundleScene } from './bundle.js';
import { mediaType, type Resource } from './site.js';

/** A scene as the playground receives it. */
type ServedScene =
  | { kind: 'standard'; name: string }
  | { kind: 'module'; name: string; code: string }
  | { kind: 'file'; name: string; base64: string; warnings: string[] };

/** Tells the page what to open. The scene is checked now, and read again whenever the page loads. */
export async function launchResource(argument: string | undefined, listening: boolean): Promise<Resource> {
  // A module is not run here, since it may need a browser.
  if (argument !== undefined)
    await (isModulePath(argument) ? readScene(argument) : describeScene(argument, { timeout: 30 }));
  return {
    type: mediaType('launch.json'),
    async read() {
      try {
        return JSON.stringify({ listening, scene: argument && (await readScene(argument)) });
      } catch (error) {
        return JSON.stringify({ listening, error: messageOf(error) });
      }
    },
  };
}

function readScene(name: string): Promise<ServedScene> {
  return about(name, async (): Promise<ServedScene> => {
    if (standardScenes.some((scene) => scene.name === name)) return { kind: 'standard', name };
    if (isModulePath(name)) return { kind: 'module', name, code: await bundleScene(name) };
    if (!/\.(glb|gltf)$/i.test(name))
      return { kind: 'file', name, base64: await readFile(name, 'base64'), warnings: [] };
    const { file, warnings } = await readGltf(name);
    return { kind: 'file', name, base64: Buffer.from(JSON.stringify(file)).toString('base64'), warnings };
  });
}
