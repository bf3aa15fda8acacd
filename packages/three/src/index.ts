export { InstancedBodies } from './instanced-bodies.js';
export { PhysicsLines } from './physics-lines.js';
export { type PointerLike, pick, pointerRay, type ViewportLike } from './picking.js';
export { type GeometryOptions, shapeFromGeometry } from './shapes.js';
export { ragdollFromSkeleton, type SkeletonOptions, type SkeletonRagdoll } from './skeleton-ragdoll.js';
export { object3DTransforms } from './transforms.js';
