// Brings the root's package.json in line with the packages, after a change to their version, exports or dependencies.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest, root } from '../workspaces.mjs';
import { umbrellaFields } from './manifest.mjs';

const manifest = { ...readManifest(root), ...umbrellaFields() };
writeFileSync(join(root, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
