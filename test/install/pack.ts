import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/workspaces.mjs';

/** Packs once for all the tests, into a folder outside the checkout that also holds their games. */
export default function pack({ provide }) {
  const outside = realpathSync(mkdtempSync(join(tmpdir(), 'anyphys-install-')));
  execFileSync(process.execPath, [join(root, 'scripts/pack.mjs'), join(outside, 'tarballs')], { stdio: 'pipe' });
  provide('outside', outside);
  return () => rmSync(outside, { recursive: true, force: true });
}
