export { defineBackend } from '../api/backends/define-backend.js';
export { Quaternion } from '../base/math/quaternion.js';
export { Transform } from '../base/math/transform.js';
export { Vector } from '../base/math/vector.js';
export { withRoom } from '../base/state/copy-state.js';
export { HeapImage, type HeapRange } from '../base/state/heap-image.js';
export { IdPool } from '../base/state/id-pool.js';
export { SlotSet } from '../base/state/slot-set.js';
export * from '../collision/driver/defs.js';
export type * from '../collision/driver/driver.js';
export type { BackendSpec } from '../collision/driver/spec.js';
export { allocatedBytes, HeapGauge, walkChunks } from './dlmalloc.js';
export { type CollisionBits, FilterBits } from './filter-bits.js';
export { copyPose, copyVelocity, readPose, readVec3, writeQuat, writeVec3 } from './floats.js';
export { type Replacement, withGlobals } from './globals.js';
export { type EngineHeap, heapRollback } from './heap.js';
export { heightfieldToMesh } from './heightfields.js';
export { ImpulseTable } from './impulses.js';
export { axesOf, disablesCollision, JointCounts } from './joints.js';
export { hasOneLock, immovableMoment, isPartlyLocked, lockedInertia } from './locks.js';
export { COMBINE_MODES, hasDefaultCombineRules, storedFriction } from './materials.js';
export { checkOptions, type OptionRule } from './options.js';
export { type SavedTables, type StateHooks, StateRegistry } from './state.js';
export {
  checkExportCount,
  compileWasm,
  nodeModule,
  nodeResolve,
  setInitialMemory,
  supportsSimd,
  toWasmFunction,
  type WasmSource,
} from './wasm.js';
