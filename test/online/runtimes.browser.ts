import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deserializeScene, serializeScene } from '@anyphys/core';
import { build as bundle, preview } from 'vite';
import { beforeAll, expect, it } from 'vitest';
import { BACKENDS } from '../backends.js';
import { useChromium } from '../browser/chromium.js';
import { useFirefox } from '../browser/firefox.js';
import { disposing } from './disposing.js';
import { build, play } from './everything.js';

const STEPS = 90;
const browsers = { Chromium: useChromium(), Firefox: useFirefox() };
let url = '';

beforeAll(async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'anyphys-runtimes-'));
  const input = fileURLToPath(new URL('page.ts', import.meta.url));
  // The page runs the build and Node the source, so the page takes the source's name for the release.
  const replacement = fileURLToPath(new URL('../../packages/core/src/base/release.ts', import.meta.url));
  const alias = [{ find: /^.*\/base\/release\.js$/, replacement }];
  const config = { configFile: false, logLevel: 'error', resolve: { alias } };
  await bundle({ ...config, build: { outDir, rolldownOptions: { input, output: { entryFileNames: 'page.js' } } } });
  writeFileSync(join(outDir, 'index.html'), '<!doctype html><script type="module" src="page.js"></script>');
  const server = await preview({ ...config, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  [url] = server.resolvedUrls.local;
  return async () => {
    await server.close();
    rmSync(outDir, { recursive: true });
  };
});

it.for(BACKENDS)('$name gives the same bits in Node, Chromium and Firefox, which join each other', async (backend) => {
  const pages = {};
  for (const [runtime, newPage] of Object.entries(browsers)) {
    pages[runtime] = await newPage();
    await pages[runtime].goto(url);
  }
  for (const dimensions of backend.capabilities.dimensions) {
    const turnIn = (page, steps, given) =>
      page.evaluate((turn) => globalThis.takeTurn(turn), { name: backend.name, dimensions, steps, given });
    const scene = disposing(await build(backend, dimensions));
    const opening = play(scene, STEPS);
    let bytes = Buffer.from(serializeScene(scene)).toString('base64');
    for (const [runtime, page] of Object.entries(pages)) {
      expect((await turnIn(page, STEPS)).lines, `${runtime} from the start`).toEqual(opening);
      const turn = await turnIn(page, 20, bytes);
      expect(turn.lines, `${runtime} joining late`).toEqual(play(scene, 20));
      bytes = turn.bytes;
    }
    const back = disposing(await deserializeScene(backend, Buffer.from(bytes, 'base64')));
    expect(play(back, 20), 'Node joining late').toEqual(play(scene, 20));
  }
});
