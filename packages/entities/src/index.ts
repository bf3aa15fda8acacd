export { EntityPhysics } from './entity-physics.js';
export type { EntityBodyDesc, EntityListener, EntityState, TransformAccess } from './types.js';
