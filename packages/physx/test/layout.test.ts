import { createRequire } from 'node:module';
import { compileWasm, Transform } from '@anyphys/core/driver';
import factory from 'physx-js-webidl';
import { expect, it } from 'vitest';
import * as layout from '../src/layout.js';
import { instantiate } from '../src/load.js';

const TRANSFORM_POSITION = 16;

// Compares each offset with the binding's own getters, on a block in which every word holds its offset.
it('PhysX keeps its data where layout.ts says', async () => {
  const wasm = createRequire(import.meta.url).resolve('physx-js-webidl/physx-js-webidl.wasm');
  const { binding, physics } = await instantiate(factory, await compileWasm(wasm));
  const { px } = binding;
  const block = binding.upload(Uint32Array.from({ length: 16 }, (_, word) => 4 * word));
  const points = px.PxArray_PxContactPairPoint_PxArray_PxContactPairPoint_1(2);
  const firstPoint = px.PxArray_PxContactPairPoint_get_1(points, 0);
  binding.f32[(firstPoint + layout.POINT_SEPARATION) >> 2] = layout.POINT_SEPARATION;
  const pose = new Transform();
  pose.position.x = 1;
  const actor = px.PxPhysics_createRigidDynamic_1(physics, binding.pose(pose));
  pose.position.x = 2;
  px.PxRigidBody_setCMassLocalPose_1(actor, binding.pose(pose));
  px.PxRigidDynamic_setWakeCounter_1(actor, 4);
  px.PxRigidDynamic_setLinearVelocity_2(actor, binding.vector(pose.position.set(5, 0, 0)), false);
  px.PxRigidDynamic_setAngularVelocity_2(actor, binding.vector(pose.position.set(6, 0, 0)), false);
  const desc = px.PxSceneDesc_PxSceneDesc_1(px.PxPhysics_getTolerancesScale_0(physics));
  px.PxSceneDesc_set_simulationEventCallback_1(desc, 7);
  const offsets = [
    [5, binding.f32[(actor + layout.LINEAR_VELOCITY) >> 2]],
    [6, binding.f32[(actor + layout.ANGULAR_VELOCITY) >> 2]],
    // The contact modifier follows the event listener.
    [7, binding.u32[((desc + layout.CONTACT_MODIFIERS) >> 2) - 1]],
    [3, binding.f32[(actor + layout.MASS_IN_WORLD + TRANSFORM_POSITION) >> 2]],
    [2, binding.f32[(actor + layout.MASS_IN_ACTOR + TRANSFORM_POSITION) >> 2]],
    [4, binding.f32[(actor + layout.WAKE_COUNTER) >> 2]],
    [layout.USER_DATA, px.PxActor_get_userData_0(block)],
    [layout.USER_DATA, px.PxShape_get_userData_0(block)],
    [4, px.PxContactPair_get_shapes_1(block, 1)],
    [layout.PAIR_SIZE, px.NativeArrayHelpers_getContactPairAt_2(block, 1) - block],
    [layout.PAIR_FLAGS, px.PxContactPair_get_flags_0(block) - block],
    [layout.PAIR_EVENTS, px.PxContactPair_get_events_0(block) - block],
    [layout.POINT_SIZE, px.PxArray_PxContactPairPoint_get_1(points, 1) - firstPoint],
    [0, px.PxContactPairPoint_get_position_0(block) - block],
    [layout.POINT_SEPARATION, px.PxContactPairPoint_get_separation_0(firstPoint)],
    [layout.POINT_NORMAL, px.PxContactPairPoint_get_normal_0(block) - block],
    [0, px.PxTransform_get_q_0(block) - block],
    [TRANSFORM_POSITION, px.PxTransform_get_p_0(block) - block],
  ];
  expect(offsets.map(([, actual]) => actual)).toEqual(offsets.map(([expected]) => expected));
  // The linker puts writable data after all constants, of which this name is one.
  expect(Buffer.from(binding.memory.buffer).indexOf('St9type_info')).toBeGreaterThan(layout.CONSTANTS_END);
});
