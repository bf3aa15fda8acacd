export { addToScene, loadScene } from './load.js';
export { saveScene } from './save.js';
export type { BodyJson, ColliderJson, JointJson, SceneFile, SceneSource, ShapeJson } from './types.js';
