// Every test, with the whole conformance suite in each place that otherwise runs a part of it.
import { spawnSync } from 'node:child_process';

const { status } = spawnSync('npm test && npm run test:browser && npm run test:install', {
  env: { ...process.env, ANYPHYS_MATRIX: '1' },
  stdio: 'inherit',
  shell: true,
});
process.exit(status ?? 1);
