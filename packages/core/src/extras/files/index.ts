export { addToScene, loadScene } from './load.js';
export { saveScene } from './save.js';
export type * from './types.js';
