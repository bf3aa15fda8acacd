import { type PhysicsBody, type PhysicsScene, Shapes } from '@anyphys/core';
import { CUBE } from './shapes.js';

/** Drops twelve boxes on the floor, through a sensor and into the path of a kinematic ram. Returns the boxes. */
export function fillArena(scene: PhysicsScene): PhysicsBody[] {
  scene.createBody({ type: 'static', shape: Shapes.box(6, 1, 6), position: [0, 2], sensor: true });
  scene.createBody({ name: 'ram', type: 'kinematic', shape: CUBE, position: [-5, 0.6], linearVelocity: [1, 0] });
  return Array.from({ length: 12 }, (_, i) =>
    scene.createBody({ shape: CUBE, position: [Math.sin(i * 2.4), 1 + 1.3 * i, Math.cos(i * 1.7) / 2] }),
  );
}
