import { importGltf } from '@anyphys/gltf';

globalThis.countTriangles = async (bytes) => {
  const { file } = await importGltf(Uint8Array.from(bytes));
  return Object.values(file.shapes)[0].indices.length / 3;
};
