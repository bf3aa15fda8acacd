import { type PhysicsAPI, type PhysicsScene, type PhysicsSettings, Shapes } from '@anyphys/core';
import type { Context, Dimensions } from './case.js';

/** Calls `run` with a fresh context, and disposes the scenes it made however it ends. */
export async function withContext(
  backend: PhysicsAPI,
  dimensions: Dimensions,
  peers: readonly PhysicsAPI[],
  run: (context: Context) => Promise<void>,
): Promise<void> {
  const scenes: PhysicsScene[] = [];
  const adopt = (scene: PhysicsScene): PhysicsScene => {
    scenes.push(scene);
    return scene;
  };
  const createScene = async (settings?: PhysicsSettings): Promise<PhysicsScene> =>
    adopt(await backend.createScene({ dimensions, ...settings }));
  try {
    await run({
      backend,
      peers,
      dimensions,
      adopt,
      createScene,
      sceneWithoutGravity: (settings) => createScene({ gravity: [0, 0, 0], ...settings }),
      async sceneWithFloor(floor, settings) {
        const scene = await createScene(settings);
        const meter = scene.unitsPerMeter;
        const shape = Shapes.box(100 * meter, meter, 100 * meter);
        scene.createBody({ name: 'floor', type: 'static', shape, position: [0, -meter / 2, 0], ...floor });
        return scene;
      },
    });
  } finally {
    for (const scene of scenes) scene.dispose();
  }
}
