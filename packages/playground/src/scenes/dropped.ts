import { messageOf } from '../errors.js';
import type { SceneSpec } from './spec.js';

const GLTF = /\.(glb|gltf)$/i;

/** Reads a scene file, a .glb, or a .gltf with the buffers that it names. Nothing leaves the browser. */
export async function readDropped(files: readonly File[]): Promise<SceneSpec> {
  const main = files.find(({ name }) => GLTF.test(name)) ?? files[0];
  const { name } = main;
  try {
    if (/\.[cm]?[jt]s$/i.test(name)) throw new Error('give a module to `anyphys view`, which can follow its imports');
    const bytes = await bytesOf(main);
    if (!GLTF.test(name)) return { kind: 'file', name, file: bytes };
    const { importGltf } = await import('@anyphys/gltf');
    const { file, warnings } = await importGltf(bytes, { readResource: (uri) => readBeside(files, uri) });
    return { kind: 'file', name, file, warnings };
  } catch (error) {
    throw new Error(`${name}: ${messageOf(error)}`, { cause: error });
  }
}

/** A browser tells only a dropped file's own name, so a URI's folders are passed over. */
async function readBeside(files: readonly File[], uri: string): Promise<Uint8Array> {
  const wanted = uri.slice(uri.lastIndexOf('/') + 1);
  const file = files.find(({ name }) => name === wanted);
  if (!file) throw new Error(`drop ${wanted} together with the .gltf`);
  return bytesOf(file);
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}
