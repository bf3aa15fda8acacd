import type { PhysicsSnapshot } from '@anyphys/core';
import { beforeAll, beforeEach, describe } from 'vitest';
import { bodies } from './cases/bodies.js';
import { platforms } from './cases/platforms.js';
import { walking } from './cases/walking.js';
import { walls } from './cases/walls.js';
import { wandering } from './cases/wandering.js';
import { BACKENDS, FRAMES, Rig } from './rig.js';

const SETUPS = BACKENDS.flatMap((backend) =>
  backend.capabilities.dimensions.flatMap((dimensions) => FRAMES.map((frame) => ({ backend, dimensions, frame }))),
);

for (const { backend, dimensions, frame } of SETUPS) {
  describe(`${backend.name} in ${dimensions}D, in ${frame}`, () => {
    const rig = new Rig();
    let empty: PhysicsSnapshot;

    beforeAll(async () => {
      await rig.load(backend, dimensions, frame);
      empty = rig.scene.snapshot();
      return () => rig.scene.dispose();
    });

    // Emptying a scene is much quicker than making one.
    beforeEach(() => {
      rig.scene.restore(empty);
    });

    for (const declare of [walking, walls, platforms, bodies, wandering]) declare(rig, dimensions);
  });
}
