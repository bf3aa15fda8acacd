import { Shapes } from '@anyphys/core';
import { expect, it } from 'vitest';
import { CONSTANTS_END } from '../src/layout.js';
import { CUBE, createScene, run } from './rig.js';

const closeTo = (values) => values.map((value) => expect.closeTo(value, 4));

it("reads from memory what Havok's own getters give", async () => {
  const scene = await createScene();
  // An offset centre and unequal moments make the body's frame differ from that of its motion.
  const colliders = [{ shape: CUBE }, { shape: Shapes.box(0.2, 2, 0.5), offset: [1, 0.5, -0.3] }];
  const rotation = [0.36, 0, 0.48, 0.8];
  const body = scene.createBody({
    colliders,
    rotation,
    linearVelocity: [1, 2, 3],
    angularVelocity: [0.01, 0.02, -0.01],
  });
  const sleeper = scene.createBody({ shape: CUBE, position: [20, 0, 0], sleeping: true });
  run(scene, 5);
  const { havok, id } = scene.native(body);
  const [position, quaternion] = havok.HP_Body_GetQTransform(id)[1];
  expect(Object.values(body.getPosition())).toEqual(closeTo(position));
  expect(Object.values(body.getRotation())).toEqual(closeTo(quaternion));
  expect(Object.values(body.getLinearVelocity())).toEqual(closeTo(havok.HP_Body_GetLinearVelocity(id)[1]));
  expect(Object.values(body.getAngularVelocity())).toEqual(closeTo(havok.HP_Body_GetAngularVelocity(id)[1]));
  const states = [body, sleeper].map((each) => havok.HP_Body_GetActivationState(scene.native(each).id)[1]);
  expect(states).toEqual([havok.ActivationState.ACTIVE, havok.ActivationState.INACTIVE]);
  expect([body.sleeping, sleeper.sleeping]).toEqual([false, true]);
});

it('gives a thin box its exact size, though it pares its rounding', async () => {
  const scene = await createScene();
  const { havok, id } = scene.native(scene.createBody({ shape: Shapes.box(0.02, 1, 0.1) }));
  const identity = [
    [0, 0, 0],
    [0, 0, 0, 1],
  ];
  expect(havok.HP_Shape_GetBoundingBox(havok.HP_Body_GetShape(id)[1], identity)[1][1]).toEqual(
    closeTo([0.01, 0.5, 0.05]),
  );
});

it('leaves only constants out of a snapshot', async () => {
  const { havok } = (await createScene()).native();
  // The linker puts writable data after all constants, of which this name is one.
  expect(Buffer.from(havok.HEAPU8.buffer).indexOf('St9type_info')).toBeGreaterThan(CONSTANTS_END);
});
