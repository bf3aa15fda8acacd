import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll } from 'vitest';
import { root } from '../../scripts/workspaces.mjs';
import { itHasEveryPackage } from './every-package.js';
import { installGame, outside, pinned, run } from './game.js';
import { itWorksIn } from './works.js';

/** A repository of the checkout as it stands, so that changes are tested before they are committed. */
async function commitWorkingTree() {
  const repository = join(outside, 'repository');
  const files = await run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter((file) => file && existsSync(join(root, file)))) {
    cpSync(join(root, file), join(repository, file));
  }
  const author = ['-c', 'user.name=anyphys', '-c', 'user.email=anyphys@example.com'];
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', ...author, 'commit', '--no-gpg-sign', '--message', 'The working tree');
  return repository;
}

let folder: string;
beforeAll(async () => {
  const url = `git+${pathToFileURL(await commitWorkingTree())}`;
  folder = await installGame('node', 'git', [url, pinned('typescript')]);
  for (const file of ['game.ts', 'level.js'].map((name) => join(folder, name))) {
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll("'@anyphys/", "'anyphys/"));
  }
});

itWorksIn(() => folder);
itHasEveryPackage(() => folder, 'anyphys');
