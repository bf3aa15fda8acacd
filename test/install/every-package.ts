import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { umbrellaFields } from '../../scripts/umbrella/manifest.mjs';
import { entryPoints, exported, readManifest, root } from '../../scripts/workspaces.mjs';
import { npmInstall, run } from './game.js';

/** What a game brings itself, such as three and React, with their types, at the versions in the checkout. */
const peers = Object.keys(umbrellaFields().peerDependencies)
  .flatMap((name) => [name, `@types/${name}`])
  .filter((name) => existsSync(join(root, 'node_modules', name)))
  .map((name) => `${name}@${readManifest(join(root, 'node_modules', name)).version}`);

/** The names that each module exports, as Node finds them from a folder. */
async function exportsIn(folder, scope) {
  const script = `const names = {};
    for (const path of process.argv.slice(1)) names[path] = Object.keys(await import('${scope}/' + path));
    console.log(JSON.stringify(names));`;
  const paths = exported.filter(({ target }) => target.endsWith('.js')).map(({ path }) => path);
  return JSON.parse(await run(folder, process.execPath, '--input-type=module', '-e', script, ...paths));
}

/**
 * Checks all that the workspaces export, so a new package is covered without being named. It installs the peers, so it
 * goes after the tests that must pass without them.
 */
export function itHasEveryPackage(folder, scope, install = npmInstall) {
  describe('every package', () => {
    beforeAll(() => install(folder(), peers));

    it('has each file that it exports', async () => {
      const script = 'for (const path of process.argv.slice(1)) console.log(require.resolve(path));';
      const paths = exported.map(({ path }) => `${scope}/${path}`);
      const found = await run(folder(), process.execPath, '--input-type=commonjs', '-e', script, ...paths);
      expect(found.split('\n').filter((file) => file.startsWith(folder()))).toHaveLength(paths.length);
    });

    it('imports in Node, and exports what it does in the checkout', async () => {
      expect(await exportsIn(folder(), scope)).toEqual(await exportsIn(root, '@anyphys'));
    });

    it('has types', async () => {
      const lines = entryPoints.map(({ path }, index) => `export * as entry${index} from '${scope}/${path}';`);
      // Checking the declarations themselves would mostly check those of three and React, and slowly.
      const compilerOptions = { noEmit: true, skipLibCheck: true };
      writeFileSync(join(folder(), 'every.ts'), lines.join('\n'));
      writeFileSync(
        join(folder(), 'every.json'),
        JSON.stringify({ extends: './tsconfig.json', compilerOptions, files: ['every.ts'] }),
      );
      expect(await run(folder(), 'npx', '--no', '--', 'tsc', '-p', 'every.json')).toBe('');
    });
  });
}
