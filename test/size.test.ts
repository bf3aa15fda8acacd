import { expect, it } from 'vitest';
import { gameSize } from '../benchmarks/src/measuring/game-size.js';
import { BACKEND_NAMES } from './backends.js';

const MAX_BYTES = 94_000;

it.each(BACKEND_NAMES)(
  `a game of one box on %s is under ${MAX_BYTES} bytes gzipped, beside the engine`,
  async (backend) => {
    const bytes = await gameSize(backend);
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThan(MAX_BYTES);
  },
);
