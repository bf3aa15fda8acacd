// npm runs `prepare` when a game installs this repository, and also after any `npm install` in a clone, which needs no
// umbrella. Only in the first case was the command typed somewhere else.
import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { root } from '../workspaces.mjs';

const typedIn = realpathSync(process.env.INIT_CWD ?? root);
if (!(typedIn + sep).startsWith(root + sep)) {
  await import('../build.mjs');
  await import('./assemble.mjs');
}
