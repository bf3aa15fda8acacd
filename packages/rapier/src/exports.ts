// The functions that Rapier's wasm exports. Each method of a raw class is one, named `<class>_<method>`, which takes
// the object's address first. Objects are passed as addresses, and JS values as the references of imports.ts.
import type { EventQueue, ImpulseJointSet, TempContactManifold, World } from '@dimforge/rapier3d-compat';

type Lowered<Values extends unknown[]> = { [I in keyof Values]: Values[I] extends boolean ? boolean : number };

type Methods<Name extends string, Class> = {
  [Method in keyof Class & string as `raw${Name}_${Method}`]: Class[Method] extends (...values: infer Values) => unknown
    ? (self: number, ...values: Lowered<Values>) => number
    : never;
};

type Functions<Name extends string> = Record<Name, (...values: (number | boolean)[]) => number>;

/** What a step takes after gravity, in order. */
export const STEP_INPUTS = [
  'integrationparameters',
  'islandmanager',
  'broadphase',
  'narrowphase',
  'rigidbodyset',
  'colliderset',
  'softbodyset',
  'impulsejointset',
  'multibodyjointset',
  'ccdsolver',
] as const;

export type Exports = { memory: WebAssembly.Memory } & Methods<'rigidbodyset', World['bodies']['raw']> &
  Methods<'colliderset', Omit<World['colliders']['raw'], 'createCollider'>> &
  Methods<'impulsejointset', ImpulseJointSet['raw']> &
  Methods<'narrowphase', World['narrowPhase']['raw']> &
  Methods<'contactmanifold', TempContactManifold['raw']> &
  Methods<'eventqueue', EventQueue['raw']> &
  Functions<
    | `raw${(typeof STEP_INPUTS)[number] | 'physicspipeline' | 'eventqueue' | 'vector'}_new`
    | `rawshape_${'cuboid' | 'ball' | 'capsule' | 'cylinder' | 'convexHull' | 'convexMesh' | 'trimesh' | 'heightfield'}`
    | `rawintegrationparameters_set_${'dt' | 'numSolverIterations' | 'numInternalPgsIterations' | 'contact_natural_frequency'}`
    | `rawcontactpair_${'numContactManifolds' | 'contactManifold' | 'collider1'}`
    | `rawgenericjoint_${'generic' | 'rope'}`
    | `__wbg_raw${'impulsejointset' | 'shape' | 'genericjoint' | 'contactpair' | 'contactmanifold' | 'collidershapecasthit'}_free`
    | 'rawrotation_identity'
    | 'reserve_memory'
    | 'rawcollidershapecasthit_getComponents'
    | 'rawcolliderset_createCollider'
    | 'rawphysicspipeline_stepWithEvents'
    | '__wbindgen_add_to_stack_pointer'
    // The allocator: size, alignment.
    | '__wbindgen_export3'
  >;
