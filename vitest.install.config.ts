import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/install/*.install.ts'],
    globalSetup: 'test/install/pack.ts',
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 900_000,
  },
});
