export { AabbTree } from './aabb-tree.js';
export { shapeBounds } from './bounds.js';
export { type Inset, insetsOf } from './inset.js';
export { prepareShape } from './part-tree.js';
export { closestPoint, isWithin, proximity } from './proximity.js';
export { castRay } from './ray.js';
export { CastHit, Proximity } from './results.js';
export { castShape } from './sweep.js';
