import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BACKENDS as backends } from '../backends.js';
import { play, WEIGHTS } from './game.js';

// `npm run fuzz` raises the count and drops the fixed seed.
const wantedCalls = Number(process.env.FUZZ_CALLS ?? 6000);
const firstSeed = Number(process.env.FUZZ_SEED ?? 1);

const turnName = fc.oneof(
  ...Object.entries(WEIGHTS).map(([name, weight]) => ({
    arbitrary: fc.constant(name),
    weight: Math.round(weight * 20),
  })),
);
const turn = fc.noShrink(fc.noBias(fc.tuple(turnName, fc.nat())));
const turns = fc.array(turn, { maxLength: 600, size: 'max' });

it.for(backends)(
  '$name keeps its promises through random calls',
  { timeout: 120_000 + wantedCalls * 20 },
  async (backend) => {
    const setUp = fc.record({
      dimensions: fc.constantFrom(...backend.capabilities.dimensions),
      scale: fc.constantFrom(1, 100),
      substeps: fc.constantFrom(1, 1, 2),
    });
    let calls = 0;
    const property = fc.asyncProperty(fc.noShrink(setUp), turns, async (settings, sequence) => {
      // Mostly itself, or a long run would test the other engines as much as this one.
      calls += await play(backend, [backend, backend, ...backends], settings, sequence);
    });
    for (let seed = firstSeed; calls < wantedCalls; seed++) {
      await fc.assert(property, { seed, numRuns: 10, unbiased: true, interruptAfterTimeLimit: 60_000 });
    }
    expect(calls).toBeGreaterThanOrEqual(wantedCalls);
  },
);
