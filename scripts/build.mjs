// Installs what is missing and builds what changed, so a fresh clone needs only Node.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);

function modifiedAt(path) {
  return statSync(new URL(path, root), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** Quiet unless the command fails. */
function run(label, command) {
  console.error(label);
  const { status, stdout, stderr } = spawnSync(command, {
    cwd: fileURLToPath(root),
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
    encoding: 'utf8',
    shell: true,
  });
  if (status === 0) return;
  console.error(stdout + stderr);
  process.exit(status ?? 1);
}

if (modifiedAt('node_modules/.package-lock.json') < modifiedAt('package-lock.json')) {
  run('Installing…', 'npm ci --include=dev --no-audit --no-fund');
}
run('Building…', 'npx turbo run build --output-logs=errors-only');
