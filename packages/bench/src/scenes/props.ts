import { type PhysicsScene, type PhysicsShape, Shapes } from '@anyphys/core';
import { cos, sin } from '@anyphys/core/math';
import { decompose } from '@anyphys/decompose';
import { createFluid, explode } from '@anyphys/effects';
import { standardScene } from './define.js';
import { addFloor, grid, seededNoise } from './parts.js';
import type { BenchScene } from './types.js';

const BLAST_INTERVAL_STEPS = 300;

export const pool: BenchScene = standardScene({
  name: 'pool',
  description: '25 rafts, crates and balls in water, with a blast under them every five seconds',
  steps: 480,
  settings: { dimensions: 3 },
  requires: { shapes: ['sphere'], features: ['rotation'] },
  setup(scene: PhysicsScene) {
    addFloor(scene, 40);
    const water = { shape: Shapes.box(16, 2.5, 16), position: [0, 1.25, 0] };
    createFluid(scene, { ...water, density: 1000 });
    // So that it is drawn.
    scene.createBody({ ...water, shape: Shapes.box(15.9, 2.49, 15.9), type: 'static', sensor: true, collidesWith: 0 });
    for (const side of [-8.25, 8.25]) {
      scene.createBody({ type: 'static', shape: Shapes.box(17, 3, 0.5), position: [0, 1.5, side] });
      scene.createBody({ type: 'static', shape: Shapes.box(0.5, 3, 16), position: [side, 1.5, 0] });
    }
    const shapes = [Shapes.box(1.8, 0.4, 1.2), Shapes.box(0.8, 0.8, 0.8), Shapes.sphere(0.5)];
    const noise = seededNoise();
    for (const [index, [x, z]] of grid(5, 5, 2.5).entries()) {
      const position = [x, 5 + noise(), z];
      scene.createBody({ shape: shapes[index % 3], position, rotation: noise(), density: 450 + 200 * noise() });
    }
    return () => {
      if (scene.stepCount % BLAST_INTERVAL_STEPS !== BLAST_INTERVAL_STEPS - 1) return;
      explode(scene, { position: [0.5, 0.5, 0.3], radius: 5, impulse: 3500 });
    };
  },
});

let ring: Promise<PhysicsShape> | undefined;

export const rings: BenchScene = standardScene({
  name: 'rings',
  description: '12 rings, each a mesh cut into hulls, dropping over four posts',
  steps: 240,
  settings: { dimensions: 3 },
  requires: { shapes: ['convexMesh', 'compound', 'capsule'], features: ['rotation'] },
  async setup(scene: PhysicsScene): Promise<undefined> {
    ring ??= decompose(torus(0.7, 0.15), { maxHulls: 12, maxCorners: 16, resolution: 20_000 });
    const shape = await ring;
    addFloor(scene, 40);
    const noise = seededNoise();
    for (const [x, z] of grid(2, 2, 3)) {
      scene.createBody({ type: 'static', shape: Shapes.capsule(0.15, 2), position: [x, 1, z] });
      for (const y of [2.6, 3.4, 4.2]) {
        scene.createBody({ shape, position: [x + 0.15 * noise(), y, z], rotation: 0.25 * noise() });
      }
    }
  },
});

function torus(radius: number, thickness: number): PhysicsShape {
  const [around, across] = [24, 8];
  const [vertices, indices]: number[][] = [[], []];
  const at = (i: number, k: number) => (i % around) * across + (k % across);
  for (let i = 0; i < around; i++) {
    for (let k = 0; k < across; k++) {
      const [turn, roll] = [(2 * Math.PI * i) / around, (2 * Math.PI * k) / across];
      const reach = radius + thickness * cos(roll);
      vertices.push(reach * cos(turn), thickness * sin(roll), reach * sin(turn));
      indices.push(at(i, k), at(i, k + 1), at(i + 1, k), at(i + 1, k), at(i, k + 1), at(i + 1, k + 1));
    }
  }
  return Shapes.triangleMesh(vertices, indices);
}
