// Copies each package's build to dist/<name>, where `@anyphys/core` becomes `anyphys/core`: the umbrella's own export.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exported, packages, root } from '../workspaces.mjs';
import { placeOf } from './manifest.mjs';

const dist = join(root, 'dist');
rmSync(dist, { recursive: true, force: true });

for (const { name, folder } of packages) {
  cpSync(join(folder, 'dist'), join(dist, name), { recursive: true, filter: (path) => !path.endsWith('.tsbuildinfo') });
}
for (const entry of exported) cpSync(join(entry.owner.folder, entry.target), join(root, placeOf(entry)));

// Comments and messages are renamed too, so that they name what the user can import.
for (const name of readdirSync(dist, { recursive: true }).filter((name) => /\.(js|d\.ts)$/.test(name))) {
  const text = readFileSync(join(dist, name), 'utf8');
  const renamed = text.replace(/@anyphys\/(?:[\w-]+\/(?=package\.json))?/g, 'anyphys/');
  if (renamed !== text) writeFileSync(join(dist, name), renamed);
}
