// What games do besides stacking boxes.
import { type PhysicsBody, type PhysicsScene, Shapes } from '@anyphys/core';
import { standardScene } from './define.js';
import { addFloor, grid, seededNoise } from './parts.js';
import { hills } from './terrain.js';
import type { BenchScene } from './types.js';

export const rays: BenchScene = standardScene({
  name: 'rays',
  description: '1,000 rays a frame at 225 rolling balls; the core casts them, the same way for every backend',
  steps: 180,
  settings: { dimensions: 3 },
  setup(scene: PhysicsScene): () => void {
    scene.createBody({ name: 'terrain', type: 'static', shape: hills(32, 32, 3) });
    const shape = Shapes.sphere(0.8);
    for (const [x, z] of grid(15, 15, 4)) scene.createBody({ shape, position: [x, 12, z] });
    const noise = seededNoise();
    const fan = Float32Array.from(grid(40, 25, 1.5).flatMap(([x, z]) => [x, 20, z, noise() / 2, -1, noise() / 2]));
    const distances = new Float32Array(fan.length / 6);
    return () => scene.queries.castRays(fan, distances);
  },
});

export const sensors: BenchScene = standardScene({
  name: 'sensors',
  description: '200 balls crossing 1,000 sensors; the core finds the overlaps, the same way for every backend',
  steps: 300,
  settings: { dimensions: 3 },
  setup(scene: PhysicsScene): undefined {
    addFloor(scene, 200);
    const zone = Shapes.box(1.5, 1.5, 1.5);
    for (const [x, z] of grid(40, 25, 2.5)) {
      scene.createBody({ type: 'static', shape: zone, position: [x, 0.75, z], sensor: true, userData: { visits: 0 } });
    }
    const shape = Shapes.sphere(0.5);
    const noise = seededNoise();
    for (const [x, z] of grid(20, 10, 4)) {
      scene.createBody({ shape, position: [x, 0.5, z], linearVelocity: [5 * noise(), 0, 5 * noise()] });
    }
    scene.on('triggerEnter', ({ bodyA }) => {
      (bodyA.userData as { visits: number }).visits++;
    });
  },
});

export const spawning: BenchScene = standardScene({
  name: 'spawning',
  description: 'A fountain of 600 bodies, with 10 made and 10 disposed in every frame',
  steps: 240,
  settings: { dimensions: 3 },
  setup(scene: PhysicsScene): () => void {
    addFloor(scene, 100);
    const shapes = [Shapes.box(0.4, 0.4, 0.4), Shapes.sphere(0.2)];
    const nozzles = grid(5, 2, 5);
    const noise = seededNoise();
    const ring: PhysicsBody[] = [];
    let made = 0;
    return () => {
      for (const [x, z] of nozzles) {
        const slot = made++ % 600;
        ring[slot]?.dispose();
        ring[slot] = scene.createBody({
          shape: shapes[slot % 2],
          position: [x + 2 * noise(), 2 + noise(), z + 2 * noise()],
          linearVelocity: [3 * noise(), 1, 3 * noise()],
        });
      }
    };
  },
});

export const sleepingWorld: BenchScene = standardScene({
  name: 'sleeping-world',
  description: '10,000 sleeping crates, and 50 balls that stay awake beside them',
  steps: 300,
  settings: { dimensions: 3 },
  requires: { features: ['sleeping'] },
  setup(scene: PhysicsScene): undefined {
    addFloor(scene, 260);
    const crate = Shapes.box(1, 1, 1);
    for (const [x, z] of grid(100, 100, 2)) scene.createBody({ shape: crate, position: [x, 0.5, z], sleeping: true });
    const shape = Shapes.sphere(0.5);
    for (const [x, z] of grid(25, 2, 3)) {
      scene.createBody({ shape, position: [x, 3, 110 + z], linearVelocity: [2, 0, 0], canSleep: false });
    }
  },
});
