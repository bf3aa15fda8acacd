import { type PhysicsAPI, type PhysicsScene, type PhysicsSettings, Shapes } from '@anyphys/core';
import { onTestFinished } from 'vitest';

export const cube = Shapes.box(1, 1, 1);

export async function emptyScene(backend: PhysicsAPI, settings?: PhysicsSettings) {
  const scene = await backend.createScene(settings);
  onTestFinished(() => scene.dispose());
  return scene;
}

export async function sceneWithFloor(backend: PhysicsAPI, settings?: PhysicsSettings) {
  const scene = await emptyScene(backend, settings);
  scene.createBody({ type: 'static', shape: Shapes.box(1000, 1, 1000), position: [0, -0.5, 0] });
  return scene;
}

/** Columns of ten cubes, a hundred to a row. */
export function pile(scene: PhysicsScene, count: number) {
  return Array.from({ length: count }, (_, i) =>
    scene.createBody({
      shape: cube,
      position: [2 * (Math.floor(i / 10) % 100), 0.5 + (i % 10), 2 * Math.floor(i / 1000)],
      canSleep: false,
    }),
  );
}

export function run(scene: PhysicsScene, steps: number) {
  for (let i = 0; i < steps; i++) scene.step();
}
