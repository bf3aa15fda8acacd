import { type PhysicsScene, type PhysicsShape, Shapes } from '@anyphys/core';
import { standardScene } from './define.js';
import { grid } from './parts.js';
import type { BenchScene } from './types.js';

/** Rolling hills from y = 0 to 10, with two triangles to a cell. */
export function hills(columns: number, rows: number, cellSize: number): PhysicsShape {
  const vertices = grid(columns + 1, rows + 1, cellSize).flatMap(([x, z]) => [
    x,
    5 + 5 * Math.sin(x / 6) * Math.cos(z / 6),
    z,
  ]);
  const indices: number[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const near = row * (columns + 1) + column;
      const far = near + columns + 1;
      indices.push(near, far, near + 1, near + 1, far, far + 1);
    }
  }
  return Shapes.triangleMesh(vertices, indices);
}

export const convexVsMesh: BenchScene = standardScene({
  name: 'convex-vs-mesh',
  description: "484 mixed convex bodies dropped on 2,000 triangles (after Jolt's benchmark)",
  steps: 300,
  settings: { dimensions: 3 },
  setup(scene: PhysicsScene): undefined {
    const restitution = 0.6;
    scene.createBody({ name: 'terrain', type: 'static', shape: hills(40, 25, 4.5), restitution });
    const shapes = [
      Shapes.box(1, 1.5, 2),
      Shapes.sphere(0.5),
      Shapes.capsule(0.5, 1.5),
      Shapes.convexMesh([1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 0, -1, 0, 1, 0]),
    ];
    for (const [level, shape] of shapes.entries()) {
      for (const [x, z] of grid(11, 11, 7.5))
        scene.createBody({ shape, position: [x, 15 + 2 * level, z], restitution });
    }
  },
});
