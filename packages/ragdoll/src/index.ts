export { type HumanoidOptions, humanoid } from './humanoid.js';
export { createRagdoll, listRagdolls } from './ragdoll.js';
export type { BoneDesc, Ragdoll, RagdollDesc, RagdollPose } from './types.js';
