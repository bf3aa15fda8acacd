import { type PhysicsScene, Shapes } from '@anyphys/core';
import { GRAVITY, standardScene } from './define.js';
import { addFloor, grid, row } from './parts.js';
import type { BenchScene } from './types.js';

interface Pyramid {
  name: string;
  description: string;
  steps: number;
  dimensions: 2 | 3;
  layers: number;
  boxSize: number;
  /** The gap between layers at the start. */
  gap: number;
}

function pyramidScene({ dimensions, layers, boxSize, gap, ...info }: Pyramid): BenchScene {
  return standardScene({
    ...info,
    settings: { dimensions },
    requires: { features: ['rotation', 'friction'] },
    setup(scene: PhysicsScene): undefined {
      addFloor(scene, Math.max(100, 2 * layers * boxSize));
      const shape = Shapes.box(boxSize, boxSize, boxSize);
      for (let layer = 0; layer < layers; layer++) {
        const side = layers - layer;
        const y = boxSize / 2 + layer * (boxSize + gap);
        for (const [x, z] of grid(side, dimensions === 3 ? side : 1, boxSize)) {
          scene.createBody({ shape, position: [x, y, z], canSleep: false });
        }
      }
    },
    idealPosition({ x, y, z }, seconds) {
      const layer = Math.floor(y / (boxSize + gap));
      return { x, y: y - Math.min(layer * gap, (GRAVITY * seconds ** 2) / 2), z };
    },
  });
}

export const smallPyramid: BenchScene = pyramidScene({
  name: 'small-pyramid',
  description: '140 boxes in 7 layers, never asleep',
  steps: 120,
  dimensions: 3,
  layers: 7,
  boxSize: 1,
  gap: 0,
});

export const smallPyramid2d: BenchScene = pyramidScene({
  name: 'small-pyramid-2d',
  description: '136 boxes in 16 rows, never asleep',
  steps: 120,
  dimensions: 2,
  layers: 16,
  boxSize: 1,
  gap: 0,
});

export const pyramid: BenchScene = pyramidScene({
  name: 'pyramid',
  description: "1,240 boxes dropped into 15 layers, never asleep (Jolt's benchmark)",
  steps: 180,
  dimensions: 3,
  layers: 15,
  boxSize: 2,
  gap: 0.5,
});

export const pyramid2d: BenchScene = pyramidScene({
  name: 'pyramid-2d',
  description: "5,050 boxes in 100 rows, never asleep (Box2D's benchmark)",
  steps: 60,
  dimensions: 2,
  layers: 100,
  boxSize: 1,
  gap: 0,
});

export const balls: BenchScene = standardScene({
  name: 'balls',
  description: "8,000 spheres landing in 400 columns (Rapier's benchmark)",
  steps: 120,
  settings: { dimensions: 3 },
  setup(scene: PhysicsScene): undefined {
    const shape = Shapes.sphere(1);
    for (const [level, y] of row(20, 3).entries()) {
      const type = level === 0 ? 'static' : 'dynamic';
      for (const [x, z] of grid(20, 20, 3)) scene.createBody({ type, shape, position: [x, y + 30, z], density: 0.477 });
    }
  },
  // A column of spheres may rightly topple, and there is no floor to catch it.
  isLost: () => false,
});
