// Compresses a test file with the real encoders.
import { Logger, WebIO } from '@gltf-transform/core';
import { EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { Gltf } from './build.js';

export const METHODS = ['Draco', 'meshopt'];

/** The copy keeps its meshes and nodes, in order, but loses its physics. */
export async function compress(gltf: Gltf, method: string): Promise<Gltf> {
  await MeshoptEncoder.ready;
  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression, EXTMeshGPUInstancing])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });
  const document = await io.readBinary(new Uint8Array(gltf.glb()));
  document.createExtension(method === 'Draco' ? KHRDracoMeshCompression : EXTMeshoptCompression).setRequired(true);
  const { json, resources } = await io.writeJSON(document, { format: 'GLB' });
  const copy = new Gltf();
  Object.assign(copy.json, json);
  copy.binary = Buffer.from(Object.values(resources)[0]);
  return copy;
}
