import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const packages = fileURLToPath(new URL('packages', import.meta.url));

/** What the Node tests and the browser tests share. */
export const shared = defineConfig({
  resolve: {
    // Tests read the source, so a stack trace points at the line to edit.
    alias: [
      { find: '#jolt-loaders', replacement: `${packages}/jolt/src/embedded.ts` },
      { find: /^@anyphys\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@anyphys\/([\w-]+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2/index.ts` },
    ],
  },
  test: { maxWorkers: '100%', testTimeout: 120_000, hookTimeout: 120_000 },
});

/** A test file belongs to the first project that matches it. `npm run check` runs all but the slow one. */
const PROJECTS = [
  {
    name: 'slow',
    include: [
      'packages/{jolt,physx,rapier,havok}/test/conformance*.test.ts',
      'packages/conformance/test/{faults,filter-bits,needs,switching}.test.ts',
      'packages/*/test/{fuzz,limits,load}.test.ts',
      'packages/cli/test/**/*.test.ts',
      'packages/bench/test/scenes.test.ts',
      'packages/character/test/{course,everywhere,keeping,playing}.test.ts',
      'packages/{vehicle,ragdoll,effects,decompose,net}/test/*.test.ts',
      'packages/gltf/test/{instances,scaled-copies}.test.ts',
      'packages/three/test/shapes.test.ts',
      'packages/react/test/*.test.{ts,tsx}',
      'packages/{jolt,physx}/test/{engine,scene}.test.ts',
      'test/{memory,model,online}/*.test.ts',
      'test/docs/examples.test.ts',
      'test/{hosts,save-and-continue}.test.ts',
    ],
  },
  { name: 'conformance', include: ['packages/*/test/conformance*.test.ts'] },
  // These read the manual, the API reports or the builds.
  {
    name: 'repository',
    include: ['test/**/*.test.ts', 'packages/core/test/files.test.ts'],
  },
  { name: 'unit', include: ['packages/*/test/**/*.test.ts'] },
];

export default defineConfig({
  ...shared,
  test: {
    ...shared.test,
    projects: PROJECTS.map((project, index) => ({
      extends: true,
      test: { ...project, exclude: PROJECTS.slice(0, index).flatMap(({ include }) => include) },
    })),
  },
});
