// Writes a tarball of each built package into tarballs/, or into the folder given: `npm run tarballs -- ../game/vendor`.
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { packages, root } from './workspaces.mjs';

const [given] = process.argv.slice(2);
const destination = given ? resolve(process.env.INIT_CWD ?? '.', given) : join(root, 'tarballs');
mkdirSync(destination, { recursive: true });

const workspaces = packages.map(({ manifest }) => `--workspace=${manifest.name}`);
const { status } = spawnSync(`npm pack --ignore-scripts --loglevel=error ${workspaces.join(' ')}`, {
  cwd: root,
  // Passed this way, a path needs no quoting for the shell.
  env: { ...process.env, npm_config_pack_destination: destination },
  stdio: 'inherit',
  shell: true,
});
if (status !== 0) process.exit(status ?? 1);
console.error(`Packed into ${destination}`);
