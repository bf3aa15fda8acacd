import { arcade } from '@anyphys/arcade';
import type { PhysicsSnapshot } from '@anyphys/core';
import { beforeAll, beforeEach, describe } from 'vitest';
import { dropping } from './cases/dropping.js';
import { events } from './cases/events.js';
import { jumping } from './cases/jumping.js';
import { riding } from './cases/riding.js';
import { sizes } from './cases/sizes.js';
import { surfaces } from './cases/surfaces.js';
import { weighing } from './cases/weighing.js';
import { BACKENDS, FRAMES, Rig } from './rig.js';

/** Each engine and dimension has both shapes and both frames, paired the other way round from the one before. */
const SETUPS = [...BACKENDS, arcade]
  .flatMap((backend) => backend.capabilities.dimensions.map((dimensions) => ({ backend, dimensions })))
  .flatMap((setup, i) => FRAMES.map((frame, k) => ({ ...setup, frame, isBox: (i + (i >> 1) + k) % 2 === 1 })));

for (const { backend, dimensions, frame, isBox } of SETUPS) {
  const { shapes, joints } = backend.capabilities;
  const rig = new Rig();
  rig.figure = isBox || !shapes.includes('capsule') ? 'box' : 'capsule';

  describe(`a ${rig.figure} on ${backend.name} in ${dimensions}D, in ${frame}`, () => {
    let empty: PhysicsSnapshot;

    beforeAll(async () => {
      await rig.load(backend, dimensions, frame);
      empty = rig.scene.snapshot();
      return () => rig.scene.dispose();
    });

    beforeEach(() => {
      rig.scene.restore(empty);
    });

    for (const declare of [jumping, riding, dropping, sizes, events]) declare(rig);
    surfaces(rig, dimensions, shapes.includes('convexMesh'));
    weighing(rig, joints.length > 0);
  });
}
