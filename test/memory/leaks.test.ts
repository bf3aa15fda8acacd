import { describe, expect, it } from 'vitest';
import { BACKENDS, probe } from './probe.js';

/** Left to itself, glibc keeps tens of MB of freed blocks at random, which would look like a leak. */
const STEADY_MALLOC = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '65536' };

describe.each(['stepping', 'still'])('in a scene that is %s', (pace) => {
  it.each(BACKENDS)('%s stays level through 100,000 rounds', { timeout: 600_000 }, async (name) => {
    const { samples, events } = await probe('churn.mjs', [name, pace]);
    if (pace === 'stepping') expect(events).toBeGreaterThan(100_000);
    // The first quarter is the warm-up. Leaking the smallest object in each later round would add over 1 MB.
    const [warm, , , last] = samples;
    expect(last.engine - warm.engine).toBeLessThan(300_000);
    expect(last.script - warm.script).toBeLessThan(600_000);
  });
});

it.each(BACKENDS)('%s runs 32 scenes at once, and frees 300 disposed ones', { timeout: 600_000 }, async (name) => {
  const { speeds, live, samples } = await probe('scenes.mjs', [name], [], STEADY_MALLOC);
  expect(speeds.map(Math.round)).toEqual(Array.from({ length: 32 }, (_, index) => index + 1));
  expect(samples[2].instances).toBeLessThanOrEqual(Math.min(live.instances, 1));
  // The smallest wasm scene takes over 1 MB.
  expect((samples[2].rss - samples[0].rss) / 200).toBeLessThan(250_000);
});
