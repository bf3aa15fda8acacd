import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { preview } from 'vite';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { entryPoints } from '../../scripts/workspaces.mjs';
import { useChromium } from '../browser/chromium.js';
import { pages, read, root } from './examples.js';

const site = join(root, 'site');
const newPage = useChromium();
beforeAll(() => promisify(execFile)(process.execPath, [join(root, 'scripts/site/build.mjs')]));

it('no page of the site has a broken link, or loads anything from elsewhere', () => {
  const files = readdirSync(site, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.html'));
  const texts = new Map(files.map((name) => [join(site, name), readFileSync(join(site, name), 'utf8')]));
  const problems = [...texts].flatMap(([file, text]) =>
    [...text.matchAll(/<(\w+) [^>]*?\b(?:href|src)="([^"#?]*)[^"#]*#?([^"]*)"/g)].flatMap(([, tag, path, anchor]) => {
      if (path.startsWith('data:') || tag === 'use') return [];
      if (/^\w+:|^\//.test(path)) return tag === 'a' && path.startsWith('https:') ? [] : `${file}: ${path}`;
      const target = path ? join(dirname(file), path.replace(/\/$/, '/index.html')) : file;
      const isThere = existsSync(target) && (!anchor || texts.get(target)?.includes(`id="${anchor}"`));
      return isThere ? [] : `${file}: ${path}#${anchor}`;
    }),
  );
  expect(files.length).toBeGreaterThan(pages.length + entryPoints.length);
  expect(problems).toEqual([]);
});

it('opened from the disk, it lists every page and package, and search finds both prose and names', async () => {
  const page = await newPage({ viewport: { width: 1280, height: 800 }, offline: true });
  await page.goto(pathToFileURL(join(site, 'index.html')).href);
  const titles = pages.slice(1).map((name) => /^# (.*)/.exec(read(name))?.[1].replaceAll('`', ''));
  const wanted = [...titles, ...entryPoints.map(({ path }) => `@anyphys/${path}`)];
  await expect
    .poll(() => page.locator('#tsd-nav-container a').allTextContents())
    .toEqual(expect.arrayContaining(wanted));

  const search = async (words: string, result: RegExp) => {
    await page.getByRole('button', { name: 'Search' }).click();
    await expect.poll(() => page.innerText('#tsd-search-status')).not.toContain('Preparing');
    await page.fill('#tsd-search-input', words);
    await page.getByRole('option').filter({ hasText: result }).first().click();
    await page.waitForLoadState();
  };
  await search('handbrake', /^Vehicles$/);
  await expect.poll(() => page.locator('h1').allInnerTexts()).toEqual(['Vehicles']);
  await search('applyImpulse', /PhysicsBody\.applyImpulse/);
  await page.getByText('Changes the velocity at once.').waitFor();
});

it("from a plain host's subfolder, on a phone, it leads to a working playground and back", async () => {
  const server = await preview({
    root,
    base: '/manual/',
    appType: 'mpa',
    configFile: false,
    build: { outDir: site },
    preview: { host: '127.0.0.1', port: 0 },
  });
  onTestFinished(() => server.close());
  const url = server.resolvedUrls?.local[0] as string;
  const page = await newPage({ viewport: { width: 390, height: 780 } });
  const strays: string[] = [];
  page.on(
    'request',
    (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(url) || strays.push(request.url()),
  );
  for (const name of ['index', 'documents/Choosing_a_backend', 'documents/Getting_started']) {
    await page.goto(`${url}${name}.html`);
    expect(await page.evaluate('document.documentElement.scrollWidth'), name).toBe(390);
  }
  await page.getByRole('link', { name: 'Menu' }).click();
  await page.getByRole('link', { name: 'Open the playground' }).click();
  await expect.poll(() => page.locator('.pane[data-status=running]').count()).toBe(2);

  await page.getByRole('link', { name: 'ball-pit' }).click();
  await expect.poll(async () => Number(await page.innerText('#steps'))).toBeGreaterThan(0);
  await page.getByRole('link', { name: 'Playground' }).click();
  await page.getByRole('link', { name: 'Manual' }).click();
  await page.waitForURL(url);
  expect(strays).toEqual([]);
});
