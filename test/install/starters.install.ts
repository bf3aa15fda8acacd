import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { root } from '../../scripts/workspaces.mjs';
import { useChromium } from '../browser/chromium.js';
import { bundlers, serve } from './bundlers.js';
import { npmInstall, outside, run, tarballs } from './game.js';

const VIEWPORT = { width: 320, height: 240 };
const ENGINE_LINE = /import \{ (\w+) as engine \} from '@anyphys\/\1';/;
const PATIENCE = { timeout: 60_000 };

/** An example with a manifest of its own stands alone. */
const starters = readdirSync(join(root, 'examples')).filter((name) =>
  existsSync(join(root, 'examples', name, 'package.json')),
);
const openPage = useChromium();

/** Opens a server's page, and fails the test on an error in its console. */
async function open(server) {
  onTestFinished(server.stop);
  const page = await openPage({ viewport: VIEWPORT });
  const errors = [];
  page.on(
    'console',
    (message) => message.type() === 'error' && !/favicon/.test(message.location().url) && errors.push(message.text()),
  );
  onTestFinished(() => expect(errors).toEqual([]));
  await page.goto(server.url);
  return page;
}

/** The boxes are orange. This gives how many such pixels are on screen, and how far down their middle is, from 0 to 1. */
async function findBoxes(page) {
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      let [pixels, rows] = [0, 0];
      for (let at = 0; at < data.length; at += 4) {
        if (data[at] < data[at + 2] + 80) continue;
        pixels++;
        rows += at / data.length;
      }
      return { pixels, depth: rows / pixels };
    },
    [...(await page.screenshot())],
  );
}

/** Waits until two screenshots in a row have the boxes in the same place, and low enough to be on the floor. */
async function boxesAtRest(page) {
  let boxes = { pixels: 0, depth: 0 };
  const isAtRest = async () => {
    const before = boxes;
    boxes = await findBoxes(page);
    return boxes.pixels > 100 && boxes.depth > 0.35 && boxes.depth === before.depth;
  };
  await expect.poll(isAtRest, { ...PATIENCE, interval: 300 }).toBe(true);
  return boxes;
}

it('there are three starters', () => {
  expect(starters).toEqual(expect.arrayContaining(['pixi', 'react', 'three']));
});

describe.each(starters)('the %s starter', (name) => {
  const folder = join(outside, `${name} starter`);
  const sources = () => readdirSync(join(folder, 'src')).map((file) => join(folder, 'src', file));
  const read = (file) => readFileSync(file, 'utf8');
  const hits = async (page) => Number(/Hits: (\d+)/.exec(await page.textContent('p'))?.[1]);

  beforeAll(async () => {
    cpSync(join(root, 'examples', name), folder, { recursive: true });
    await npmInstall(folder, tarballs());
  });

  it('builds, its boxes land, and a click drops another', async () => {
    await run(folder, 'npm', 'run', 'build');
    const page = await open(await serve(join(folder, 'dist')));
    await expect.poll(() => hits(page), PATIENCE).toBeGreaterThan(0);
    const [, engine] = ENGINE_LINE.exec(sources().map(read).join());
    expect(await page.textContent('p')).toContain(`Running on ${engine}.`);
    const { pixels } = await boxesAtRest(page);
    const before = await hits(page);
    await page.mouse.click(0.3 * VIEWPORT.width, 0.7 * VIEWPORT.height);
    await expect.poll(() => hits(page), PATIENCE).toBeGreaterThan(before);
    expect((await findBoxes(page)).pixels).toBeGreaterThan(1.1 * pixels);
  });

  it('runs on another engine with one line changed, under the dev server', async () => {
    const [file, ...others] = sources().filter((file) => ENGINE_LINE.test(read(file)));
    expect(others).toEqual([]);
    writeFileSync(file, read(file).replace(ENGINE_LINE, "import { havok as engine } from '@anyphys/havok';"));
    const page = await open(await bundlers['vite dev'](folder));
    await expect.poll(() => hits(page), PATIENCE).toBeGreaterThan(0);
    expect(await page.textContent('p')).toContain('Running on havok.');
  });

  if (name !== 'three') return;
  it("has what Getting started needs, and that page's box falls to the floor", async () => {
    const [, html] = /^```html\n(.*?)^```/ms.exec(read(join(root, 'docs/getting-started.md')));
    mkdirSync(join(folder, 'first'));
    writeFileSync(join(folder, 'first/index.html'), html);
    const server = await bundlers['vite dev'](folder);
    const page = await open({ ...server, url: `${server.url}first/` });
    // The camera is level, 2.5 m up and 8 m back, so a box on the floor is 14° below the middle of a 50° view.
    expect((await boxesAtRest(page)).depth).toBeCloseTo(0.77, 1);
  });
});
