import { expect, it } from 'vitest';
import { probe } from './probe.js';

it("a character's move allocates nothing", async () => {
  const bytes = await probe('moves.mjs', [], ['--no-concurrent-recompilation', '--min-semi-space-size=16']);
  // One boxed number would be 16 bytes. The rest is the measuring itself.
  for (const level of ['terrain', 'turntable', 'tiles']) expect(bytes[level], level).toBeLessThan(8);
});

it('bulk states and a history allocate nothing for each body', async () => {
  const bytes = await probe('states.mjs', [], ['--no-concurrent-recompilation', '--min-semi-space-size=16']);
  for (const work of ['read', 'write', 'history']) expect(bytes[work], work).toBeLessThan(8);
});

it('a step boxes no more than a few numbers for each car', async () => {
  expect(await probe('cars.mjs', [], ['--no-concurrent-recompilation', '--min-semi-space-size=16'])).toBeLessThan(100);
});
