export { AabbTree } from './aabb-tree.js';
export { shapeBounds } from './bounds.js';
export { childOf, triangleOf } from './features.js';
export { type Inset, insetsOf } from './inset.js';
export { prepareShape } from './part-tree.js';
export { closestPart, closestPoint, isWithin, proximity } from './proximity.js';
export { castRay } from './ray.js';
export { CastHit, Proximity } from './results.js';
export { castShape } from './sweep.js';
