import { type PhysicsBody, type PhysicsScene, Shapes } from '@anyphys/core';
import { createRagdoll, humanoid } from '@anyphys/ragdoll';
import { standardScene } from './define.js';
import { addFloor, grid, seededNoise } from './parts.js';
import type { BenchScene } from './types.js';

export const tumbler2d: BenchScene = standardScene({
  name: 'tumbler-2d',
  description: "2,025 small boxes in a drum turned by a motor (Box2D's benchmark)",
  steps: 180,
  settings: { dimensions: 2 },
  requires: { joints: ['hinge'], features: ['rotation'] },
  setup(scene: PhysicsScene): undefined {
    const colliders = [-10, 10].flatMap((side) => [
      { shape: Shapes.box(1, 20), offset: [side, 0] },
      { shape: Shapes.box(20, 1), offset: [0, side] },
    ]);
    const drum = scene.createBody({ name: 'drum', colliders, density: 50, canSleep: false });
    scene.createJoint({ type: 'hinge', bodyB: drum, motor: { velocity: (25 * Math.PI) / 180, maxForce: 1e8 } });
    const shape = Shapes.box(0.25, 0.25);
    for (const position of grid(45, 45, 0.4)) scene.createBody({ shape, position });
  },
  isLost: ({ x, y }) => Math.hypot(x, y) > 10 * Math.SQRT2,
});

export const jointGrid2d: BenchScene = standardScene({
  name: 'joint-grid-2d',
  description: "A net of 10,000 discs and 19,800 hinges, hung from 7 of them (Box2D's benchmark)",
  steps: 40,
  settings: { dimensions: 2 },
  requires: { joints: ['hinge'], features: ['rotation'] },
  setup(scene: PhysicsScene): undefined {
    const side = 100;
    const disc = { shape: Shapes.circle(0.4), collidesWith: 0, canSleep: false };
    const discs: PhysicsBody[] = [];
    for (let index = 0; index < side * side; index++) {
      const [x, depth] = [index % side, Math.floor(index / side)];
      const isPinned = depth === 0 && Math.abs(x - side / 2) <= 3;
      const bodyB = scene.createBody({ ...disc, type: isPinned ? 'static' : 'dynamic', position: [x, -depth] });
      if (x > 0) scene.createJoint({ type: 'hinge', bodyA: discs[index - 1], bodyB, anchor: [x - 0.5, -depth] });
      if (depth > 0) scene.createJoint({ type: 'hinge', bodyA: discs[index - side], bodyB, anchor: [x, 0.5 - depth] });
      discs.push(bodyB);
    }
  },
});

export const ragdolls: BenchScene = standardScene({
  name: 'ragdolls',
  description: '36 ragdolls of 11 bodies each, falling into a pile',
  steps: 240,
  settings: { dimensions: 3 },
  requires: { joints: ['ball', 'hinge'], features: ['rotation'] },
  setup(scene: PhysicsScene): undefined {
    addFloor(scene, 60);
    const noise = seededNoise();
    for (let level = 0; level < 4; level++) {
      for (const [x, z] of grid(3, 3, 1)) {
        const position = [x + 0.1 * noise(), 0.5 + 2 * level, 0.9 * z + 0.15 * noise()];
        createRagdoll(scene, humanoid({ position, rotation: 0.2 * noise() }));
      }
    }
  },
});
