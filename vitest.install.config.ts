import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/install/*.install.ts'],
    globalSetup: 'test/install/pack.ts',
    // A test mostly waits for one process, so two can run at once.
    maxWorkers: 2,
    testTimeout: 600_000,
    hookTimeout: 900_000,
  },
});
