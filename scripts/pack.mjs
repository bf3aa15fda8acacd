// Writes a tarball of each built package into tarballs/, or into the folder given: `npm run tarballs -- ../game/vendor`.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { packages, root } from './workspaces.mjs';

const ownNames = new Set(packages.map(({ manifest }) => manifest.name));

/** pnpm looks for a dependency on the registry, even if the game has its tarball. It takes a peer from the game. */
function withOwnPackagesAsPeers(manifest) {
  const entries = Object.entries(manifest.dependencies ?? {});
  const own = Object.fromEntries(entries.filter(([name]) => ownNames.has(name)));
  return {
    ...manifest,
    dependencies: Object.fromEntries(entries.filter(([name]) => !ownNames.has(name))),
    peerDependencies: { ...own, ...manifest.peerDependencies },
  };
}

const [given] = process.argv.slice(2);
const destination = given ? resolve(process.env.INIT_CWD ?? '.', given) : join(root, 'tarballs');
mkdirSync(destination, { recursive: true });

const staging = mkdtempSync(join(tmpdir(), 'anyphys-pack-'));
for (const { name, folder, manifest } of packages) {
  cpSync(folder, join(staging, name), { recursive: true, filter: (path) => basename(path) !== 'node_modules' });
  writeFileSync(join(staging, name, 'package.json'), `${JSON.stringify(withOwnPackagesAsPeers(manifest), null, 2)}\n`);
}

const folders = packages.map(({ name }) => `./${name}`);
const { status } = spawnSync(`npm pack --ignore-scripts --loglevel=error ${folders.join(' ')}`, {
  cwd: staging,
  // Passed this way, a path needs no quoting for the shell.
  env: { ...process.env, npm_config_pack_destination: destination },
  stdio: 'inherit',
  shell: true,
});
rmSync(staging, { recursive: true });
if (status !== 0) process.exit(status ?? 1);
console.error(`Packed into ${destination}`);
