import { Shapes } from '@anyphys/core';
import { afterAll, expect, it } from 'vitest';
import { physx } from '../src/index.js';

afterAll(() => physx.shutdown());

it.each([12, 20, 26, 50])('five boxes bear one of %i times their mass that drops 1 m', async (mass) => {
  const scene = await physx.createScene();
  const shape = Shapes.box(1, 1, 1);
  scene.createBody({ type: 'static', shape: Shapes.box(100, 1, 100), position: [0, -0.5, 0] });
  for (let k = 0; k < 5; k++) scene.createBody({ shape, mass: 1, position: [0, k + 0.5, 0] });
  const load = scene.createBody({ shape, mass, position: [0.02, 6.5, 0] });
  for (let step = 0; step < 200; step++) scene.step();
  expect(load.getPosition().y).toBeCloseTo(5.5, 1);
  scene.dispose();
});
