// pnpm lets a package import only what it declares, and links each one from a folder of its own.

import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { BACKEND_NAMES as BACKENDS } from '../backends.js';
import { useChromium } from '../browser/chromium.js';
import { bundlers } from './bundlers.js';
import { itHasEveryPackage } from './every-package.js';
import { copyGame, outside, pinned, run, tarballs } from './game.js';
import { itWorksIn } from './works.js';

const tools = join(outside, 'pnpm');

beforeAll(() => run(outside, 'npm', 'install', '--no-audit', '--no-fund', '--prefix', tools, 'pnpm@12'));

async function add(folder, packages) {
  // By default pnpm still hoists, which would hide an undeclared import.
  const options = ['--config.hoist=false', '--store-dir', join(tools, 'store')];
  await run(folder, join(tools, 'node_modules/.bin/pnpm'), 'add', ...options, ...packages);
}

async function installGame(template, name, packages) {
  const folder = copyGame(template, name);
  await add(folder, packages);
  return folder;
}

describe('a Node game', () => {
  let folder: string;
  beforeAll(async () => {
    folder = await installGame('node', 'pnpm-node', [...tarballs(), pinned('typescript')]);
  });

  itWorksIn(() => folder);
  itHasEveryPackage(() => folder, '@anyphys', add);
});

describe.each(['vite dev', 'vite build'])('a browser game under %s', (bundler) => {
  const openPage = useChromium();
  let server: { url: string; stop(): unknown };
  beforeAll(async () => {
    const packages = [...tarballs('core', 'conformance', ...BACKENDS), pinned('vite')];
    server = await bundlers[bundler](await installGame('browser', `pnpm ${bundler}`, packages));
    return server.stop;
  });

  it.each(BACKENDS)('a crate lands on %s', async (backend) => {
    const page = await openPage();
    await page.goto(server.url);
    await page.waitForFunction('globalThis.perform');
    const result = await page.evaluate((job) => globalThis.perform('page', job), { task: 'drop', backend });
    expect(result).toMatchObject({ height: expect.closeTo(0.5, 1) });
  });
});
