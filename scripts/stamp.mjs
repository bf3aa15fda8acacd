// Writes the release's name into the built core, for `scene.fingerprint`.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packages } from './workspaces.mjs';

export function stampRelease() {
  const hash = createHash('sha256');
  for (const { folder } of packages) {
    const files = readdirSync(join(folder, 'src'), { recursive: true }).filter((file) => file.endsWith('.ts'));
    // The same on Windows, whatever its slashes and line ends.
    for (const file of files.map((name) => name.replaceAll('\\', '/')).sort())
      hash.update(readFileSync(join(folder, 'src', file), 'utf8').replaceAll('\r', ''));
  }
  const { folder, manifest } = packages.find(({ name }) => name === 'core');
  const path = join(folder, 'dist/base/release.js');
  const release = `${manifest.version}+${hash.digest('hex').slice(0, 8)}`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(/(?<=RELEASE = ').*(?=')/, release));
}
