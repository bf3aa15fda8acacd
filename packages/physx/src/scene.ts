import type { Binding, Pointer } from './binding.js';
import { CONTACT_MODIFIERS } from './layout.js';

const TGS_SOLVER = 1;
const SINGLE_THREADED_BROAD_PHASE = 2;
const NEVER_UPDATE_QUERIES = 2;

const ACTIVE_ACTORS = 1 << 0;
const CCD = 1 << 1;
const PERSISTENT_MANIFOLDS = 1 << 6;
const NO_KINEMATICS_AMONG_ACTIVE = 1 << 12;
/** Otherwise gravity comes all at once, and a body at rest on a spring keeps a speed that stops it sleeping. */
const FORCES_IN_EVERY_ITERATION = 1 << 16;
const SCENE_FLAGS = ACTIVE_ACTORS | CCD | PERSISTENT_MANIFOLDS | NO_KINEMATICS_AMONG_ACTIVE | FORCES_IN_EVERY_ITERATION;

const OUT_OF_MEMORY = 16;
const ABORT = 64;

/** Blocks of 16 kB, taken as needed. This many fill the memory, so contacts are never dropped for want of one. */
const MAX_CONTACT_BLOCKS = 1 << 17;

/** Starts PhysX, which allocates nothing before this. */
export function createPhysics(binding: Binding): Pointer {
  const { px } = binding;
  // PhysX recovers from lesser errors, and would print them.
  const errors = binding.implement(px.PxErrorCallbackImpl_PxErrorCallbackImpl_0(), (at) => {
    if (binding.u32[at] & (OUT_OF_MEMORY | ABORT)) throw new Error(binding.readString(binding.u32[at + 1]));
    return 0;
  });
  const version = px.PxTopLevelFunctions_get_PHYSICS_VERSION_0(0);
  const allocator = px.PxDefaultAllocator_PxDefaultAllocator_0();
  const foundation = px.PxTopLevelFunctions_CreateFoundation_3(version, allocator, errors);
  return px.PxTopLevelFunctions_CreatePhysics_3(version, foundation, px.PxTolerancesScale_PxTolerancesScale_0());
}

export function createScene(binding: Binding, physics: Pointer, filterShader: Pointer, modifier: Pointer): Pointer {
  const { px } = binding;
  const desc = px.PxSceneDesc_PxSceneDesc_1(px.PxPhysics_getTolerancesScale_0(physics));
  px.PxSceneDesc_set_cpuDispatcher_1(desc, px.PxTopLevelFunctions_DefaultCpuDispatcherCreate_1(0));
  px.PxSceneDesc_set_solverType_1(desc, TGS_SOLVER);
  px.PxSceneDesc_set_broadPhaseType_1(desc, SINGLE_THREADED_BROAD_PHASE);
  px.PxSceneDesc_set_sceneQueryUpdateMode_1(desc, NEVER_UPDATE_QUERIES);
  px.PxSceneDesc_set_maxNbContactDataBlocks_1(desc, MAX_CONTACT_BLOCKS);
  px.PxSceneDesc_set_flags_1(desc, binding.words(SCENE_FLAGS));
  px.PxTopLevelFunctions_setupPassThroughFilterShader_2(desc, filterShader);
  const modifiers = (desc + CONTACT_MODIFIERS) >> 2;
  binding.u32.fill(modifier, modifiers, modifiers + 2);
  return px.PxPhysics_createScene_1(physics, desc);
}
