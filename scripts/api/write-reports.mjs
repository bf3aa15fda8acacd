import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../workspaces.mjs';
import { reports } from './report.mjs';

const folder = join(root, 'api');
const texts = reports();
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const [name, text] of texts) writeFileSync(join(folder, name), text);
