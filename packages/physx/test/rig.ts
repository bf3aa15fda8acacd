import { Shapes } from '@anyphys/core';
import { onTestFinished } from 'vitest';
import { physx } from '../src/index.js';

export async function createScene(settings, backend = physx) {
  const scene = await backend.createScene({ gravity: [0, -10, 0], ...settings });
  onTestFinished(() => scene.dispose());
  return scene;
}

export function addFloor(scene, width = 100) {
  return scene.createBody({ type: 'static', shape: Shapes.box(width, 1, width), position: [0, -0.5, 0] });
}

export function run(scene, steps) {
  for (let step = 0; step < steps; step++) scene.step();
}
