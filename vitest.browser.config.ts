import { defineConfig } from 'vitest/config';
import base from './vitest.config.js';

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ['**/*.browser.ts'],
    // Without a GPU, one browser keeps every core busy.
    fileParallelism: false,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
