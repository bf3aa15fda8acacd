// The adapter writes in place, so Box2D's own getters must read back what a game asked for.
import { Shapes } from '@anyphys/core';
import { describe, expect, it } from 'vitest';
import { createBox2d3 } from '../src/index.js';

describe.each(['simd', 'plain'] as const)('the %s build', (build) => {
  async function setUp() {
    const scene = await createBox2d3({ build }).createScene({ gravity: [1, -2] });
    const b2 = scene.native();
    const [id, out] = [b2.malloc(8), b2.malloc(64)];
    const idOf = (handle) => {
      const { index1, generation } = scene.native(handle);
      new Int32Array(b2.memory.buffer, id, 2).set([index1, generation << 16]);
      return id;
    };
    const struct = (name, subject, count) => {
      b2[name](out, subject);
      return [...new Float32Array(b2.memory.buffer, out, count)];
    };
    return { scene, b2, idOf, struct };
  }

  it("keeps the world's settings where layout.ts says", async () => {
    const { scene, b2, struct } = await setUp();
    scene.createBody({ shape: Shapes.box(1, 1), restitution: 1 });
    scene.step();
    expect(struct('b2World_GetGravity', b2.worldId, 2)).toEqual([1, -2]);
    expect(b2.b2World_GetMaximumLinearSpeed(b2.worldId)).toBe(500);
    expect(b2.b2World_GetAwakeBodyCount(b2.worldId)).toBe(1);
  });

  it("keeps a body's fields where layout.ts says", async () => {
    const { scene, b2, idOf, struct } = await setUp();
    scene.createBody({ shape: Shapes.box(1, 1), position: [9, 9] }).dispose();
    const body = scene.createBody({
      colliders: [{ shape: Shapes.box(6, 6), offset: [0.5, 0] }],
      position: [3, 4],
      mass: 2,
      gravityScale: 3,
      canSleep: false,
      linearVelocity: [5, 6],
      angularVelocity: 7,
    });
    const id = idOf(body);
    expect(b2.b2Body_IsValid(id)).toBe(1);
    expect(struct('b2Body_GetTransform', id, 4)).toEqual([3, 4, 1, 0]);
    expect(struct('b2Body_GetMassData', id, 4)).toEqual([2, 0.5, 0, 12]);
    expect(struct('b2Body_GetWorldCenterOfMass', id, 2)).toEqual([3.5, 4]);
    expect(struct('b2Body_GetLinearVelocity', id, 2)).toEqual([5, 6]);
    const values = ['GetAngularVelocity', 'GetGravityScale', 'IsSleepEnabled'].map((name) => b2[`b2Body_${name}`](id));
    expect(values).toEqual([7, 3, 0]);
  });

  it.each([
    ['hinge', 'Revolute', 'Torque'],
    ['slider', 'Prismatic', 'Force'],
  ])("keeps a %s's fields where layout.ts says", async (type, kind, load) => {
    const { scene, b2, idOf } = await setUp();
    const bodyB = scene.createBody({ shape: Shapes.box(1, 1) });
    const joint = scene.createJoint({ type, bodyB, limits: { min: -1, max: 1 }, motor: { velocity: 3, maxForce: 4 } });
    const id = idOf(joint);
    const names = ['IsLimitEnabled', 'IsMotorEnabled', 'IsSpringEnabled', 'GetLowerLimit', 'GetUpperLimit'];
    const values = [...names, 'GetMotorSpeed', `GetMaxMotor${load}`].map((name) => b2[`b2${kind}Joint_${name}`](id));
    expect([b2.b2Joint_IsValid(id), ...values]).toEqual([1, 1, 1, 0, -1, 1, 3, 4]);
  });

  it("keeps a wheel's fields where layout.ts says", async () => {
    const { scene, b2, idOf } = await setUp();
    const bodyB = scene.createBody({ shape: Shapes.box(1, 1) });
    const id = idOf(scene.createJoint({ type: 'wheel', bodyB, limits: { min: -1, max: 2 } }));
    const names = ['IsLimitEnabled', 'IsMotorEnabled', 'IsSpringEnabled', 'GetLowerLimit', 'GetUpperLimit'];
    expect(names.map((name) => b2[`b2WheelJoint_${name}`](id))).toEqual([1, 0, 1, -1, 2]);
  });
});
