// Installing, and running Turborepo's tasks. This imports no package, so a fresh clone needs only Node.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);

function modifiedAt(path) {
  return statSync(new URL(path, root), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** Quiet unless the command fails, which ends this process too. */
function run(label, command) {
  console.error(label);
  const { status, stdout, stderr } = spawnSync(command, {
    cwd: fileURLToPath(root),
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
    encoding: 'utf8',
    maxBuffer: Infinity,
    shell: true,
  });
  if (status === 0) return;
  console.error(stdout + stderr);
  process.exit(status ?? 1);
}

export function installIfNeeded() {
  if (modifiedAt('node_modules/.package-lock.json') < modifiedAt('package-lock.json')) {
    run('Installing…', 'npm ci --include=dev --no-audit --no-fund');
  }
}

/** Runs tasks of turbo.json side by side. One whose inputs are unchanged since it last passed is skipped. */
export function runTasks(label, ...tasks) {
  run(label, `npx turbo run ${tasks.join(' ')} --continue=dependencies-successful --output-logs=errors-only`);
}
