import { Shapes } from '@anyphys/core';
import { expect, it } from 'vitest';
import { ENGINES } from '../backends.js';
import { BACKENDS, probe } from './probe.js';

it.each(BACKENDS)('%s refuses whatever is past a limit within a heap of 256 MB, and goes on', async (name) => {
  const { codes, speed } = await probe('oversize.mjs', [name], ['--max-old-space-size=256']);
  const { fileSize, fileNesting, fileValues, ...others } = codes;
  expect([fileSize, fileNesting, fileValues]).toEqual(Array(3).fill('invalid-file'));
  expect(Object.entries(others).filter(([, code]) => code !== 'capacity')).toEqual([]);
  expect(speed).toBeCloseTo(9.81, 1);
});

const runs = ENGINES.flatMap((backend) =>
  backend.capabilities.dimensions.map((dimensions) => ({ backend, dimensions })),
);

it.each(runs)('a full scene of packed boxes stays on the floor: $backend.name, $dimensions-D', async (run) => {
  const scene = await run.backend.createScene({ dimensions: run.dimensions });
  scene.createBody({ type: 'static', shape: Shapes.box(3000, 1, 3000), position: [0, -0.5] });
  const across = run.dimensions === 3 ? 44 : 1900;
  // Each box touches those beside it, and those across its edges and corners.
  const boxes = Array.from({ length: 5699 }, (_, index) => {
    const column = Math.floor(index / 3);
    const position = [(column % across) - across / 2, (index % 3) + 0.5, Math.floor(column / across)];
    return scene.createBody({ shape: Shapes.box(1, 1, 1), position, canSleep: false });
  });
  for (let step = 0; step < 20; step++) scene.step();
  // Unheld, a box would have fallen over half a metre by now.
  expect(Math.min(...boxes.map((box) => box.getPosition().y))).toBeGreaterThan(0.4);
  scene.dispose();
});
