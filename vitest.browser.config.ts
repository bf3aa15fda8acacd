import { defineConfig } from 'vitest/config';
import { shared } from './vitest.config.js';

export default defineConfig({
  ...shared,
  test: {
    ...shared.test,
    include: ['**/*.browser.ts'],
    // Without a GPU, one browser keeps every core busy.
    fileParallelism: false,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
