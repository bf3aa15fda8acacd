export { type GltfImport, type GltfOptions, importGltf } from './import-gltf.js';
