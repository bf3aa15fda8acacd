import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import HavokPhysics, { type HP_BodyId, type HP_ShapeId } from '@babylonjs/havok';
import { FLOOR_WIDTH, FRICTION, GRAVITY, isStatic, LINK_SPACING, TIMESTEP, type World } from './world.js';

/** There is one build. */
export async function openHavok(): Promise<World<HP_BodyId>> {
  const file = createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm');
  const hk = await HavokPhysics({ wasmBinary: new Uint8Array(readFileSync(file)).buffer });
  const [, world] = hk.HP_World_Create();
  hk.HP_World_SetGravity(world, [0, GRAVITY, 0]);
  hk.HP_World_SetIdealStepTime(world, TIMESTEP);
  const box = (width: number): HP_ShapeId => hk.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], [width, 1, width])[1];
  const [floor, cube, ball] = [box(FLOOR_WIDTH), box(1), hk.HP_Shape_CreateSphere([0, 0, 0], 0.5)[1]];
  const { GEOMETRIC_MEAN, MAXIMUM } = hk.MaterialCombine;
  for (const shape of [floor, cube, ball]) {
    hk.HP_Shape_SetMaterial(shape, [FRICTION, FRICTION, 0, GEOMETRIC_MEAN, MAXIMUM]);
    hk.HP_Shape_SetDensity(shape, 1);
  }
  const [, hits] = hk.HP_QueryCollector_Create(1);
  const { LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_Y, ANGULAR_Z } = hk.ConstraintAxis;

  return {
    add({ x, y, z, kind, round }) {
      const shape = kind === 'floor' ? floor : round ? ball : cube;
      const [, body] = hk.HP_Body_Create();
      hk.HP_Body_SetShape(body, shape);
      hk.HP_Body_SetPosition(body, [x, y, z]);
      hk.HP_Body_SetMotionType(body, isStatic(kind) ? hk.MotionType.STATIC : hk.MotionType.DYNAMIC);
      if (!isStatic(kind)) {
        hk.HP_Body_SetMassProperties(body, hk.HP_Shape_BuildMassProperties(shape)[1]);
        hk.HP_Body_SetAngularDamping(body, 0);
      }
      hk.HP_World_AddBody(world, body, kind === 'asleep');
      if (kind === 'sleepless') hk.HP_Body_SetActivationControl(body, hk.ActivationControl.ALWAYS_ACTIVE);
      return body;
    },
    hinge(left, right) {
      const [, joint] = hk.HP_Constraint_Create();
      hk.HP_Constraint_SetParentBody(joint, left);
      hk.HP_Constraint_SetChildBody(joint, right);
      hk.HP_Constraint_SetAnchorInParent(joint, [LINK_SPACING / 2, 0, 0], [0, 0, 1], [1, 0, 0]);
      hk.HP_Constraint_SetAnchorInChild(joint, [-LINK_SPACING / 2, 0, 0], [0, 0, 1], [1, 0, 0]);
      for (const axis of [LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_Y, ANGULAR_Z]) {
        hk.HP_Constraint_SetAxisMode(joint, axis, hk.ConstraintAxisLimitMode.LOCKED);
      }
      hk.HP_Constraint_SetCollisionsEnabled(joint, 0);
      hk.HP_Constraint_SetEnabled(joint, 1);
    },
    remove(body) {
      hk.HP_World_RemoveBody(world, body);
      hk.HP_Body_Release(body);
    },
    step: () => void hk.HP_World_Step(world, TIMESTEP),
    readPoses(list, out) {
      let at = 0;
      for (const body of list) {
        const [position, rotation] = hk.HP_Body_GetQTransform(body)[1];
        for (let axis = 0; axis < 3; axis++) out[at++] = position[axis];
        for (let axis = 0; axis < 4; axis++) out[at++] = rotation[axis];
      }
    },
    castRay(rays, at, reach) {
      const [x, y, z] = [rays[at], rays[at + 1], rays[at + 2]];
      const end: [number, number, number] = [
        x + rays[at + 3] * reach,
        y + rays[at + 4] * reach,
        z + rays[at + 5] * reach,
      ];
      hk.HP_World_CastRayWithCollector(world, hits, [[x, y, z], end, [-1, -1], false, [0n]]);
      if (hk.HP_QueryCollector_GetNumHits(hits)[1] === 0) return Infinity;
      return hk.HP_QueryCollector_GetCastRayResult(hits, 0)[1][0] * reach;
    },
  };
}
