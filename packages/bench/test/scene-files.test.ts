import { nullBackend, type PhysicsBody, Shapes } from '@anyphys/core';
import { expect, it } from 'vitest';
import { sceneFromFile } from '../src/index.js';

it('opens a file with a character, though its caller has not imported that package', async () => {
  const body = { name: 'hero', type: 'kinematic', shape: Shapes.box(1, 2, 1) };
  const addOns = [{ type: 'anyphys/character', options: { collider: { $anyphys: 'collider', value: ['hero', 0] } } }];
  const file = { format: 'anyphys-scene', version: 2, bodies: [body], addOns };
  const { scene } = await (await sceneFromFile('saved', JSON.stringify(file))).open(nullBackend);
  expect(scene.bodies.map(({ name }: PhysicsBody) => name)).toEqual(['hero']);
  scene.dispose();
});
