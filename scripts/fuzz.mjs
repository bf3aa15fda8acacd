// The model-based tests at length. FUZZ_SEED repeats an earlier run, and FUZZ_CALLS changes its length.
import { spawnSync } from 'node:child_process';

const { FUZZ_CALLS = '1000000', FUZZ_SEED = String(Math.floor(Math.random() * 1e9)) } = process.env;
console.log(`FUZZ_SEED=${FUZZ_SEED} FUZZ_CALLS=${FUZZ_CALLS}`);
const { status } = spawnSync(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', 'test/model', ...process.argv.slice(2)],
  {
    env: { ...process.env, FUZZ_CALLS, FUZZ_SEED },
    stdio: 'inherit',
  },
);
process.exit(status ?? 1);
