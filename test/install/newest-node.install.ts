// The other tests run on the Node that started them. These run on the newest long-term line.
import { delimiter, join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { BACKEND_NAMES } from '../backends.js';
import { copyGame, env, outside, pinned, run, runWith, tarballs } from './game.js';
import { itWorksIn } from './works.js';

const MAJOR = 26;

/** NEWEST_NODE names the folder of that Node's programs. Without it, micromamba installs one from conda-forge. */
const { NEWEST_NODE } = process.env;
const prefix = join(outside, 'newest-node');
const shell = { ...env, PATH: [NEWEST_NODE ?? join(prefix, 'bin'), env.PATH].join(delimiter) };
const runNewest = runWith(shell);

let folder: string;
beforeAll(async () => {
  if (!NEWEST_NODE)
    await run(outside, 'micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', `nodejs=${MAJOR}`);
  folder = copyGame('node', 'newest-node-game');
  const packages = [...tarballs(), pinned('typescript')];
  await runNewest(
    folder,
    'npm',
    'install',
    '--no-audit',
    '--no-fund',
    '--prefer-offline',
    '--engine-strict',
    ...packages,
  );
});

it(`the game's shell has Node ${MAJOR}`, async () => {
  expect(await runNewest(folder, 'npx', '--no', '-c', 'node --version')).toMatch(new RegExp(`^v${MAJOR}\\.`));
});

itWorksIn(() => folder, shell);

it('anyphys passes a topic of the conformance suite on every backend, with no warning from Node', async () => {
  const strict = runWith({ ...shell, NODE_OPTIONS: '--throw-deprecation' });
  const { backends } = JSON.parse(
    await strict(folder, 'node_modules/.bin/anyphys', 'conformance', '--topics', 'loading', '--json'),
  );
  expect(backends).toMatchObject(BACKEND_NAMES.map(() => ({ failed: 0 })));
});
