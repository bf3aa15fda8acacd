import { Shapes } from '@anyphys/core';
import { onTestFinished } from 'vitest';
import { havok } from '../src/index.js';

export const CUBE = Shapes.box(1, 1, 1);

export async function createScene(settings?) {
  const scene = await havok.createScene({ gravity: [0, -10, 0], ...settings });
  onTestFinished(() => scene.dispose());
  return scene;
}

export function addFloor(scene, desc?) {
  return scene.createBody({ type: 'static', shape: Shapes.box(1000, 1, 1000), position: [0, -0.5, 0], ...desc });
}

export function run(scene, steps) {
  for (let step = 0; step < steps; step++) scene.step();
}
