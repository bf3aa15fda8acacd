// Byte offsets in the structs that are read for every body or contact, where a call per field would cost too much.
import { Transform } from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';

/** In a PxActor and in a PxShape. */
export const USER_DATA = 12;

/** In a PxRigidDynamic: its centre of mass as a PxTransform in the world, and then in the actor's frame. */
export const MASS_IN_WORLD = 80;
export const MASS_IN_ACTOR = 112;
export const LINEAR_VELOCITY = 144;
export const ANGULAR_VELOCITY = 160;
/** Above 0 only in a body that is awake. */
export const WAKE_COUNTER = 220;

/** A PxContactPair starts with its two shapes. */
export const PAIR_SIZE = 44;
export const PAIR_FLAGS = 32;
export const PAIR_EVENTS = 34;

/** A PxContactPairPoint starts with its position. */
export const POINT_SIZE = 48;
export const POINT_SEPARATION = 12;
export const POINT_NORMAL = 16;
export const POINT_IMPULSE = 32;

// The binding has no getters for the rest. The conformance cases on combine rules test them.
/** In a PxSceneDesc: the contact modifier, and then the one for CCD. */
export const CONTACT_MODIFIERS = 52;
/** In the table of a PxSimulationEventCallback's virtual methods. */
export const ON_WAKE = 4;

/** A PxContactModifyPair has two shapes, and later the count and address of its points. */
export const MODIFY_PAIR_SIZE = 80;
export const MODIFY_PAIR_SHAPES = 8;
export const MODIFY_PAIR_POINTS = 72;
/** A PxModifiableContact. Its frictions are the static and then the dynamic one. */
export const MODIFY_POINT_SIZE = 64;
export const MODIFY_POINT_RESTITUTION = 44;
export const MODIFY_POINT_FRICTIONS = 56;
/** A pair's points come after one PxContactPatch for each. */
export const PATCH_SIZE = 64;
export const PATCH_FLAGS = 48;

const TRANSFORM_POSITION = 16;

/** Compares each offset with the binding's own getters, on a block in which every word holds its offset. */
export function checkLayout(binding: Binding, physics: Pointer): void {
  const { px } = binding;
  const block = binding.upload(Uint32Array.from({ length: 16 }, (_, word) => 4 * word));
  const points = px.PxArray_PxContactPairPoint_PxArray_PxContactPairPoint_1(2);
  const firstPoint = px.PxArray_PxContactPairPoint_get_1(points, 0);
  binding.f32[(firstPoint + POINT_SEPARATION) >> 2] = POINT_SEPARATION;
  const pose = new Transform();
  pose.position.x = 1;
  const actor = px.PxPhysics_createRigidDynamic_1(physics, binding.pose(pose));
  pose.position.x = 2;
  px.PxRigidBody_setCMassLocalPose_1(actor, binding.pose(pose));
  px.PxRigidDynamic_setWakeCounter_1(actor, 4);
  const offsets = [
    [3, binding.f32[(actor + MASS_IN_WORLD + TRANSFORM_POSITION) >> 2]],
    [2, binding.f32[(actor + MASS_IN_ACTOR + TRANSFORM_POSITION) >> 2]],
    [4, binding.f32[(actor + WAKE_COUNTER) >> 2]],
    [USER_DATA, px.PxActor_get_userData_0(block)],
    [USER_DATA, px.PxShape_get_userData_0(block)],
    [4, px.PxContactPair_get_shapes_1(block, 1)],
    [PAIR_SIZE, px.NativeArrayHelpers_getContactPairAt_2(block, 1) - block],
    [PAIR_FLAGS, px.PxContactPair_get_flags_0(block) - block],
    [PAIR_EVENTS, px.PxContactPair_get_events_0(block) - block],
    [POINT_SIZE, px.PxArray_PxContactPairPoint_get_1(points, 1) - firstPoint],
    [0, px.PxContactPairPoint_get_position_0(block) - block],
    [POINT_SEPARATION, px.PxContactPairPoint_get_separation_0(firstPoint)],
    [POINT_NORMAL, px.PxContactPairPoint_get_normal_0(block) - block],
    [0, px.PxTransform_get_q_0(block) - block],
    [TRANSFORM_POSITION, px.PxTransform_get_p_0(block) - block],
  ];
  px.PxArray_PxContactPairPoint___destroy___0(points);
  px.PxBase_release_0(actor);
  binding.free(block);
  if (offsets.some(([expected, actual]) => actual !== expected)) {
    throw new Error('its structs are not laid out like those of physx-js-webidl 2.7.3');
  }
}
