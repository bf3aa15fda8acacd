import { expect, it } from 'vitest';
import { BACKENDS, probe } from './probe.js';

it.each(BACKENDS)('new scenes on %s do not each set off a full collection', async (name) => {
  expect((await probe('rooms.mjs', [name])).collections).toBeLessThanOrEqual(8);
});

it("Jolt's shared memory is collected, though V8 does not count it", async () => {
  // Each of the 16 scenes touches over 30 MB.
  expect((await probe('rooms.mjs', ['jolt', 'levels'])).mostLeftOver).toBeLessThan(250e6);
});
